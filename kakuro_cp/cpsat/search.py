"""Puts questions about one model to `CpSolver`."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from time import perf_counter
from typing import cast

from ortools.sat.python import cp_model

from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.parameters import ENUMERATE, IN_ORDER
from kakuro_cp.cpsat.worker import Worker
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.stats import Stats

# A new thread would add half to the time of a published puzzle. So a model with up to this many
# variables and table rows first gets a moment in the calling thread, which is too short for anyone
# to miss Ctrl-C. A larger one would not stop so promptly.
_MOST_IN_CALLING_THREAD = 4000
_SECONDS_IN_CALLING_THREAD = 0.05
_OPTIMAL_GAP = 1e-4


class CpSatSearch:
    """Answers one question, and may change the model and the parameters to do so.

    A method raises `TimeLimitError` if it reaches no verdict.
    """

    def __init__(
        self,
        model: Model,
        budget: Budget,
        parameters: cp_model.SatParameters,
        log: Callable[[str], object] | None = None,
    ) -> None:
        self._model = model
        self._budget = budget
        self._parameters = parameters
        self._log = log
        self._response = cp_model.CpSolverResponse()
        self._seconds = 0.0

    def counters(self) -> Stats:
        response, proto = self._response, self._model.proto
        branching = self._parameters.search_branching
        return Stats(
            search_seconds=self._seconds,
            branches=response.num_branches,
            conflicts=response.num_conflicts,
            restarts=response.num_restarts,
            variables=len(proto.variables),
            constraints=len(proto.constraints),
            table_rows=self._model.table_rows,
            effort=response.deterministic_time,
            workers=self._parameters.num_workers,
            branching=None if branching == cp_model.AUTOMATIC_SEARCH else branching.name,
            integers=response.num_integers,
            booleans=response.num_booleans,
        )

    def first(self) -> list[int] | None:
        """A solution, or the best one if the model has an objective. None if there is none."""
        if not self._is_decided_here():
            list(self._solve_in_worker())
            self._require_verdict()
        if self._response.status == cp_model.INFEASIBLE:
            return None
        values = list(self._response.solution)
        return [values[variable.index] for variable in self._model.cells.values()]

    def smallest(self) -> list[int] | None:
        """The first solution in reading order."""
        model = self._model.model
        self._model.drop_preferences()
        # The search in reading order runs without presolve, and CP-SAT can then abort the process
        # if there is no solution. So a normal search, which is not logged, first finds one.
        log, self._log = self._log, None
        if self.first() is None:
            return None
        self._log = log
        model.proto.search_strategy.clear()
        cells = self._model.cells.values()
        model.add_decision_strategy(cells, cp_model.CHOOSE_FIRST, cp_model.SELECT_MIN_VALUE)
        self._parameters.merge_text_format(IN_ORDER)
        return self.first()

    def solutions(self) -> Iterator[list[int]]:
        """Yield each grid once.

        If the cells do not determine some other variable, CP-SAT reports the same grid for each of
        its values. At the first repeat, the search starts again without the grids found so far.
        """
        self._model.drop_preferences()
        self._parameters.merge_text_format(ENUMERATE)
        while True:
            seen: dict[bytes, None] = {}
            with closing(self._solve_in_worker(is_listing=True)) as found:
                for digits in found:
                    # An unsound encoding can give any number, which the caller then rejects.
                    grid = bytes(digit % 256 for digit in digits)
                    if grid in seen:
                        break
                    seen[grid] = None
                    yield digits
                else:
                    self._require_verdict()
                    return
            # The stopped search may still be reading its model, so the new rules go into a copy.
            self._model = self._model.copy()
            for grid in seen:
                self._model.forbid(grid)

    def presolved(self) -> list[list[int]] | None:
        """Each cell's digits after presolve alone, or None if that refutes the model.

        Presolve is told to keep every solution, which can weaken it.
        """
        self._parameters.stop_after_presolve = True
        self._parameters.fill_tightened_domains_in_response = True
        self._parameters.keep_all_feasible_solutions_in_presolve = True
        list(self._solve_in_worker())
        if self._response.status == cp_model.INFEASIBLE:
            return None
        variables = list(self._response.tightened_variables)
        if len(variables) < len(self._model.proto.variables):
            raise self._budget.error()
        domains = (
            cp_model.Domain.from_flat_intervals(list(variables[cell.index].domain))
            for cell in self._model.cells.values()
        )
        return [list(filter(domain.contains, range(1, 10))) for domain in domains]

    def _is_decided_here(self) -> bool:
        """Give a small model a moment in the calling thread.

        If that is not enough, the search starts again in a worker. Only the search that gave the
        verdict is timed, so this shortcut never makes CP-SAT look slower than it is.
        """
        size = len(self._model.proto.variables) + self._model.table_rows
        if self._log or size > _MOST_IN_CALLING_THREAD:
            return False
        started = perf_counter()
        solver = self._new_solver(min(_SECONDS_IN_CALLING_THREAD, self._budget.remaining))
        solver.solve(self._model.model)
        self._response = solver.response_proto
        if self._has_verdict():
            self._seconds += perf_counter() - started
        return self._has_verdict()

    def _solve_in_worker(self, is_listing: bool = False) -> Generator[list[int], None, None]:
        started = perf_counter()
        solver = self._new_solver(self._budget.remaining)
        listed = list(self._model.cells.values()) if is_listing else None
        try:
            yield from Worker(solver, self._model.model, listed).run(self._budget)
        finally:
            self._seconds += perf_counter() - started
            # A solver that has not returned yet has no response.
            with suppress(RuntimeError):
                self._response = solver.response_proto

    def _new_solver(self, seconds: float) -> cp_model.CpSolver:
        self._budget.check()
        solver = cp_model.CpSolver()
        solver.parameters.copy_from(self._parameters)
        solver.parameters.max_time_in_seconds = min(self._parameters.max_time_in_seconds, seconds)
        solver.parameters.log_search_progress = self._log is not None
        solver.log_callback = cast(Callable[[str], None] | None, self._log)
        return solver

    def _has_verdict(self) -> bool:
        """Whether the search ran to its end. `FEASIBLE` means that a limit stopped it."""
        response = self._response
        if response.status != cp_model.OPTIMAL:
            return bool(response.status == cp_model.INFEASIBLE)
        # If the parameters allow a gap, CP-SAT says OPTIMAL before it has reached the optimum.
        # Otherwise its word stands, since the bound of a floating-point objective can be far off.
        allowed = self._parameters
        allows_a_gap = allowed.relative_gap_limit > 0 or allowed.absolute_gap_limit > _OPTIMAL_GAP
        gap = abs(response.objective_value - response.best_objective_bound)
        return not allows_a_gap or gap <= _OPTIMAL_GAP

    def _require_verdict(self) -> None:
        if self._response.status == cp_model.MODEL_INVALID:
            fault = self._response.solution_info
            raise OptionError(f"CP-SAT refuses this model or these settings: {fault}")
        if not self._has_verdict():
            raise self._budget.error()
