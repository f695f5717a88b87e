"""Runs CP-SAT in a thread of its own, so that Ctrl-C, a deadline or `cancel` need not wait for it.

Python hears no signal while compiled code runs, and CP-SAT can take seconds to heed a request to
stop on a large model.
"""

import queue
import threading
from collections.abc import Generator, Sequence
from contextlib import suppress

from ortools.sat.python import cp_model

from kakuro_cp.limits.budget import Budget
from kakuro_cp.limits.memory import start_thread

_POLL_SECONDS = 0.02
_REQUESTS_TO_STOP = 5
_BUFFERED_SOLUTIONS = 64

# The thread sends a solution's digits, an exception, or None when the solver has returned.
_Message = list[int] | Exception | None


class Worker(cp_model.CpSolverSolutionCallback):
    """One call of `solver.solve`. If there are `listed` variables, it relays each solution."""

    def __init__(
        self,
        solver: cp_model.CpSolver,
        model: cp_model.CpModel,
        listed: Sequence[cp_model.IntVar] | None = None,
    ) -> None:
        super().__init__()
        self._solver, self._model, self._listed = solver, model, listed
        self._messages: queue.Queue[_Message] = queue.Queue(_BUFFERED_SOLUTIONS)
        self._is_stopped = False

    def run(self, budget: Budget) -> Generator[list[int], None, None]:
        """Yield the solutions as they come, and end with the solver."""
        # The thread must not be a daemon: the process aborts if Python exits under a running
        # solver. Left unsaid, it would be one whenever the calling thread is.
        thread = threading.Thread(target=self._solve, name="CP-SAT", daemon=False)
        try:
            start_thread(thread)
            while (message := self._receive(budget)) is not None:
                if isinstance(message, Exception):
                    raise message
                yield message
                budget.check()
        finally:
            self._stop(thread)

    def on_solution_callback(self) -> None:
        self._send(list(map(self.value, self._listed or ())))

    def _solve(self) -> None:
        try:
            throw_once()
            if not self._is_stopped:
                self._solver.solve(self._model, None if self._listed is None else self)
            self._send(None)
        except Exception as error:
            self._send(error)

    def _send(self, message: _Message) -> None:
        """Pass a message to the calling thread, and wait while its queue is full.

        If the caller has stopped reading or the program is ending, the search is stopped instead.
        """
        while not self._is_stopped:
            with suppress(queue.Full):
                self._messages.put(message, timeout=_POLL_SECONDS)
                return
            self._is_stopped |= not threading.main_thread().is_alive()
        self._solver.stop_search()

    def _receive(self, budget: Budget) -> _Message:
        while True:
            with suppress(queue.Empty):
                return self._messages.get(timeout=_POLL_SECONDS)
            budget.check()

    def _stop(self, thread: threading.Thread) -> None:
        """Ask CP-SAT to stop, and wait briefly. On a huge model, the thread ends some time later.

        The request is repeated, because one that comes before the search has started is lost.
        """
        self._is_stopped = True
        for _ in range(_REQUESTS_TO_STOP):
            self._solver.stop_search()
            if thread.is_alive() and thread is not threading.current_thread():
                thread.join(_POLL_SECONDS)


def throw_once() -> None:
    """Make this thread throw one harmless C++ exception.

    A thread's first C++ exception allocates memory. If that exception were the one for running out
    of memory, the process would abort.
    """
    # Indexing an empty field throws the exception. The proto must be kept in a variable, because
    # its fields do not keep it alive.
    empty = cp_model.CpModelProto()
    with suppress(IndexError):
        empty.variables[0]
