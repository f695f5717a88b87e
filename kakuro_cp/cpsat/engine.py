"""Runs CP-SAT in a thread, so that Ctrl-C, a deadline or another engine can stop it."""

import queue
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress

from kakuro_cp.budget import Budget, start_thread
from kakuro_cp.cpsat import native
from kakuro_cp.cpsat import parameters as presets
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.writer import forbid, search_in_reading_order
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.result import Counters

_POLL_SECONDS = 0.02
_STOP_GRACE_SECONDS = 0.1
_BUFFERED_SOLUTIONS = 64
_OPTIMAL_GAP = 1e-4

# A solution on the way, the final response, or what went wrong.
_Message = list[int] | native.CpSolverResponse | Exception


class _Relay(native.SolutionCallback):
    def __init__(self, cells: int, send: Callable[[_Message], None]) -> None:
        super().__init__()
        self._cells = range(cells)
        self._send = send

    def OnSolutionCallback(self) -> None:
        self._send(list(map(self.SolutionIntegerValue, self._cells)))


class CpSat:
    """One question put to CP-SAT. Each method raises `TimeLimitError` without a verdict."""

    def __init__(
        self,
        model: Model,
        budget: Budget,
        parameters: native.SatParameters,
        log: Callable[[str], None] | None = None,
    ) -> None:
        self._model = model
        self._cells = len(model.puzzle.cells)
        self._budget = budget
        self._parameters = parameters
        self._log = log
        self._solver = native.SolveWrapper()
        self._messages: queue.Queue[_Message] = queue.Queue(_BUFFERED_SOLUTIONS)
        self._stopped = False
        self._response = native.CpSolverResponse()
        if log is not None:
            parameters.log_search_progress = True
            self._solver.add_log_callback(log)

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
        list(self._run())
        if self._response.status.name == "INFEASIBLE":
            return None
        proto = self._model.proto
        is_optimising = proto.has_objective() or proto.has_floating_point_objective()
        # A gap limit among the parameters gives OPTIMAL short of the optimum.
        gap = abs(self._response.objective_value - self._response.best_objective_bound)
        if is_optimising and (self._response.status.name == "FEASIBLE" or gap > _OPTIMAL_GAP):
            raise TimeLimitError("the time limit was reached")
        return list(self._response.solution)[: self._cells]

    def smallest(self) -> list[int] | None:
        self._drop_preferences()
        # Without presolve, CP-SAT can abort the process on tables that have no solution.
        usual = native.SatParameters()
        usual.copy_from(self._parameters)
        usual.log_search_progress = False
        proof = CpSat(self._model, self._budget, usual)
        if proof.first() is None:
            self._response = proof._response
            return None
        search_in_reading_order(self._model)
        self._parameters.merge_text_format(presets.IN_ORDER)
        return self.first()

    def solutions(self) -> Iterator[list[int]]:
        self._drop_preferences()
        self._parameters.merge_text_format(presets.ENUMERATE)
        encoded_variables, _ = self._model.encoded
        is_extended = len(self._model.proto.variables) > encoded_variables
        return self._distinct() if is_extended else self._enumerate()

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
        variables = list(self._response.tightened_variables)[: self._cells]
        if len(variables) < self._cells:
            raise TimeLimitError("the time limit was reached")
        ends = (list(variable.domain) for variable in variables)
        return [
            [
                digit
                for low, high in zip(each[::2], each[1::2], strict=True)
                for digit in range(low, high + 1)
            ]
            for each in ends
        ]

    def _drop_preferences(self) -> None:
        """An extended model may prefer some solutions, which must not change the others' order."""
        proto = self._model.proto
        proto.clear_objective()
        proto.clear_floating_point_objective()
        proto.clear_solution_hint()
        proto.search_strategy.clear()

    def _distinct(self) -> Iterator[list[int]]:
        """The user's variables may be free, and repeat a grid without end.

        So at the first repeat, the search starts again without the grids that it has found.
        """
        while True:
            search = CpSat(self._model, self._budget, self._parameters, self._log)
            seen: dict[bytes, None] = {}
            with closing(search._enumerate()) as found:
                for digits in found:
                    if bytes(digits) in seen:
                        break
                    seen[bytes(digits)] = None
                    yield digits
                else:
                    return
            # The search that was stopped may still be reading its model.
            self._model = self._model.copy()
            for grid in seen:
                forbid(self._model, dict(enumerate(grid)))

    def _enumerate(self) -> Generator[list[int], None, None]:
        relay = _Relay(self._cells, self._send)
        self._solver.add_solution_callback(relay)
        with closing(self._run()) as found:
            yield from found
        if self._response.status.name == "FEASIBLE":
            raise TimeLimitError("the time limit was reached")

    def _run(self) -> Generator[list[int], None, None]:
        self._budget.check()
        limit = min(self._parameters.max_time_in_seconds, self._budget.remaining)
        self._parameters.max_time_in_seconds = limit
        self._solver.set_parameters(self._parameters)
        # Not a daemon: the process aborts if Python shuts down under a running solver.
        worker = threading.Thread(target=self._solve, name="CP-SAT")
        try:
            start_thread(worker)
            while isinstance(message := self._receive(), list):
                yield message
                # A steady stream of solutions leaves no wait in which to notice this.
                if self._budget.is_cancelled:
                    self._budget.check()
        except BaseException:
            self._stop(worker)
            raise
        if isinstance(message, Exception):
            raise message
        if message.status.name == "MODEL_INVALID":
            raise OptionError(
                f"CP-SAT refuses this model or these settings: {message.solution_info}"
            )
        if message.status.name == "UNKNOWN":
            raise TimeLimitError("the time limit was reached")

    def _solve(self) -> None:
        try:
            native.prepare_thread()
            self._send(self._solver.solve(self._model.proto))  # type: ignore[no-untyped-call]
        except Exception as error:
            self._send(error)

    def _send(self, message: _Message) -> None:
        """Wait for the reader, unless it has left: a half-read iterator must not block exit."""
        if isinstance(message, native.CpSolverResponse):
            self._response = message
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
        """The request holds even before the solve starts. A huge model may end a little later."""
        self._stopped = True
        self._solver.stop_search()
        if worker.is_alive() and worker is not threading.current_thread():
            worker.join(_STOP_GRACE_SECONDS)
