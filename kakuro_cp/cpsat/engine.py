"""Puts questions to CP-SAT, in such a way that Ctrl-C, a deadline or `cancel` can stop it.

CP-SAT can take seconds to heed a request to stop on a large model, so it usually runs in a worker
thread that can be left behind. A small model is solved in the calling thread, which is quicker.
"""

import queue
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from typing import cast

from kakuro_cp.counters import Counters
from kakuro_cp.cpsat import native
from kakuro_cp.cpsat import parameters as presets
from kakuro_cp.cpsat.additions import forbid, search_in_reading_order
from kakuro_cp.cpsat.interrupts import run_until_signal
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.limits.memory import start_thread

_POLL_SECONDS = 0.02
_STOP_GRACE_SECONDS = 0.1
_BUFFERED_SOLUTIONS = 64
_OPTIMAL_GAP = 1e-4
# With up to this many variables and table rows, a built-in model stops within `_STOP_GRACE_SECONDS`
# of being asked to, so it needs no worker thread.
_MOST_IN_CALLING_THREAD = 4000

# The worker thread sends a solution's digits, CP-SAT's final response, or an exception.
_Message = list[int] | native.CpSolverResponse | Exception


class _Relay(native.SolutionCallback):
    def __init__(self, cells: Sequence[int], send: Callable[[_Message], None]) -> None:
        super().__init__()
        self._cells = cells
        self._send = send

    def OnSolutionCallback(self) -> None:
        self._send(list(map(self.SolutionIntegerValue, self._cells)))


class CpSat:
    """One question put to CP-SAT. A method raises `TimeLimitError` if it reaches no verdict.

    `is_built_in` says that a built-in encoding made the model, and that the user added nothing.
    Only such a model is known to stop promptly when it is small, so no other is solved in the
    calling thread.
    """

    def __init__(
        self,
        model: Model,
        budget: Budget,
        parameters: native.SatParameters,
        log: Callable[[str], object] | None = None,
        is_built_in: bool = False,
    ) -> None:
        self._model = model
        self._cells = model.indices_of_cells()
        self._is_built_in = is_built_in
        self._budget = budget
        self._parameters = parameters
        self._log = log
        self._solver = native.SolveWrapper()
        self._messages: queue.Queue[_Message] = queue.Queue(_BUFFERED_SOLUTIONS)
        self._stopped = False
        self._response = native.CpSolverResponse()
        if log is not None:
            parameters.log_search_progress = True
            self._solver.add_log_callback(cast(Callable[[str], None], log))

    def counters(self) -> Counters:
        return Counters(
            branches=self._response.num_branches,
            conflicts=self._response.num_conflicts,
            restarts=self._response.num_restarts,
            variables=len(self._model.proto.variables),
            constraints=len(self._model.proto.constraints),
            table_rows=self._model.table_rows,
        )

    def first(self) -> list[int] | None:
        if not (self._may_block() and self._solved_here()):
            list(self._run())
        if self._response.status.name == "INFEASIBLE":
            return None
        proto = self._model.proto
        is_optimising = proto.has_objective() or proto.has_floating_point_objective()
        # If the parameters set a gap limit, CP-SAT says OPTIMAL before it has reached the optimum.
        gap = abs(self._response.objective_value - self._response.best_objective_bound)
        if is_optimising and (self._response.status.name == "FEASIBLE" or gap > _OPTIMAL_GAP):
            raise TimeLimitError("the time limit was reached")
        values = list(self._response.solution)
        return [values[index] for index in self._cells]

    def smallest(self) -> list[int] | None:
        self._drop_preferences()
        # The search in reading order runs without presolve, and CP-SAT can then abort the process
        # if there is no solution. So a normal search first proves that there is one.
        usual = native.SatParameters()
        usual.copy_from(self._parameters)
        usual.log_search_progress = False
        proof = CpSat(self._model, self._budget, usual, is_built_in=self._is_built_in)
        if proof.first() is None:
            self._response = proof._response
            return None
        search_in_reading_order(self._model)
        self._parameters.merge_text_format(presets.IN_ORDER)
        return self.first()

    def solutions(self) -> Iterator[list[int]]:
        self._drop_preferences()
        self._parameters.merge_text_format(presets.ENUMERATE)
        return self._distinct()

    def presolved(self) -> list[list[int]] | None:
        """Each cell's digits after presolve alone, or None if that refutes the model.

        Presolve is told to keep every solution, which can weaken it.
        """
        self._parameters.stop_after_presolve = True
        self._parameters.fill_tightened_domains_in_response = True
        self._parameters.keep_all_feasible_solutions_in_presolve = True
        with suppress(TimeLimitError):
            list(self._run())
        if self._response.status.name == "INFEASIBLE":
            return None
        variables = list(self._response.tightened_variables)
        if len(variables) < len(self._model.proto.variables):
            raise TimeLimitError("the time limit was reached")
        ends = (list(variables[index].domain) for index in self._cells)
        return [
            [
                digit
                for low, high in zip(each[::2], each[1::2], strict=True)
                for digit in range(max(low, 1), min(high, 9) + 1)
            ]
            for each in ends
        ]

    def _drop_preferences(self) -> None:
        """Remove any objective, hints and search strategies. They hide or reorder solutions."""
        proto = self._model.proto
        proto.clear_objective()
        proto.clear_floating_point_objective()
        proto.clear_solution_hint()
        proto.search_strategy.clear()

    def _distinct(self) -> Iterator[list[int]]:
        """Yield each grid once.

        If the cells do not determine some other variable, CP-SAT reports the same grid for each of
        its values. At the first repeat, the search starts again without the grids found so far.
        """
        while True:
            search = CpSat(self._model, self._budget, self._parameters, self._log)
            seen: dict[bytes, None] = {}
            try:
                with closing(search._enumerate()) as found:
                    for digits in found:
                        # An unsound encoding can give any number, which the caller then rejects.
                        grid = bytes(digit % 256 for digit in digits)
                        if grid in seen:
                            break
                        seen[grid] = None
                        yield digits
                    else:
                        return
            finally:
                self._response = search._response
            # The stopped search may still be reading its model, so the new rules go into a copy.
            self._model = self._model.copy()
            for grid in seen:
                forbid(self._model, list(grid))

    def _enumerate(self) -> Generator[list[int], None, None]:
        relay = _Relay(self._cells, self._send)
        self._solver.add_solution_callback(relay)
        with closing(self._run()) as found:
            yield from found
        if self._response.status.name == "FEASIBLE":
            raise TimeLimitError("the time limit was reached")

    def _may_block(self) -> bool:
        """Whether to solve in this thread: a small built-in model, no log and no cancelling."""
        size = self._model.encoded[0] + self._model.table_rows
        is_small = self._is_built_in and size <= _MOST_IN_CALLING_THREAD
        return is_small and self._log is None and not self._budget.is_cancellable

    def _solved_here(self) -> bool:
        """Solve in the calling thread. False if the search has to be made again in a worker.

        That happens if a signal stopped the search and its handler then let the program go on, or
        if an event loop already listens for signals, so that Ctrl-C could not stop the search.
        """
        self._prepare()
        if run_until_signal(self._solve, self._solver.stop_search):
            self._require_verdict()
            return True
        self._solver = native.SolveWrapper()
        return False

    def _prepare(self) -> None:
        self._budget.check()
        limit = min(self._parameters.max_time_in_seconds, self._budget.remaining)
        self._parameters.max_time_in_seconds = limit
        self._solver.set_parameters(self._parameters)

    def _run(self) -> Generator[list[int], None, None]:
        """Solve in a worker thread, and yield the solutions that a relay sends on the way."""
        self._prepare()
        # The thread must not be a daemon: the process aborts if Python exits under a running
        # solver.
        worker = threading.Thread(target=self._work, name="CP-SAT")
        try:
            start_thread(worker)
            while isinstance(message := self._receive(), list):
                yield message
                # While solutions keep coming, `_receive` never waits, and so never looks at
                # `cancel`.
                if self._budget.is_cancelled:
                    self._budget.check()
        except BaseException:
            self._stop(worker)
            raise
        if isinstance(message, Exception):
            raise message
        self._require_verdict()

    def _require_verdict(self) -> None:
        if self._response.status.name == "MODEL_INVALID":
            fault = self._response.solution_info
            raise OptionError(f"CP-SAT refuses this model or these settings: {fault}")
        if self._response.status.name == "UNKNOWN":
            raise TimeLimitError("the time limit was reached")

    def _solve(self) -> None:
        native.prepare_thread()
        self._response = self._solver.solve(self._model.proto)  # type: ignore[no-untyped-call]

    def _work(self) -> None:
        try:
            self._solve()
            self._send(self._response)
        except Exception as error:
            self._send(error)

    def _send(self, message: _Message) -> None:
        """Pass a message to the calling thread, and wait while its queue is full.

        If the caller has stopped reading or the program is ending, the search is stopped instead.
        """
        while not self._stopped:
            with suppress(queue.Full):
                self._messages.put(message, timeout=_POLL_SECONDS)
                return
            self._stopped |= not threading.main_thread().is_alive()
        self._solver.stop_search()

    def _receive(self) -> _Message:
        while True:
            with suppress(queue.Empty):
                return self._messages.get(timeout=_POLL_SECONDS)
            self._budget.check()

    def _stop(self, worker: threading.Thread) -> None:
        """Ask CP-SAT to stop, and wait briefly.

        On a huge model, the worker may end some time later.
        """
        self._stopped = True
        self._solver.stop_search()
        if worker.is_alive() and worker is not threading.current_thread():
            worker.join(_STOP_GRACE_SECONDS)
