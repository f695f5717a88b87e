"""All solutions: how many, and one after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from threading import Event

from kakuro_cp.cells import Grid
from kakuro_cp.cpsat.encoding import EncodingChoice, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError, require_function, require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, grid_of
from kakuro_cp.puzzle.parts import connected_parts, isolate
from kakuro_cp.solving.attempt import Attempt, Goal, attempt
from kakuro_cp.solving.claims import claim_of, unconfirmed_note
from kakuro_cp.solving.confirm import by_the_rules, confirmed, require_right
from kakuro_cp.solving.engines import (
    CpSat,
    Dfs,
    Engine,
    EngineChoice,
    EngineName,
    SearchName,
    chosen_engine,
    new_cpsat,
    new_dfs,
    puzzle_of,
)
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record


@dataclass(frozen=True, slots=True)
class Count(YesOrNo):
    """The number of solutions if `exact`; otherwise there are at least this many.

    `notes` says so if CP-SAT's count could not be confirmed. It is true if there is a solution.
    """

    count: int
    exact: bool
    engine: EngineName
    timed_out: bool = False
    notes: tuple[str, ...] = ()

    def to_dict(self) -> Record:
        """The record that `count --json` prints, without the file's name (`source`)."""
        status = "solved" if self.count else "unsolvable"
        return {
            "status": "unknown" if self.timed_out else status,
            "count": self.count,
            "exact": self.exact,
        }

    def _is_yes(self) -> bool | None:
        return self.count > 0 if self.count or self.exact else None


def solutions(
    puzzle: Puzzle | Model,
    *,
    engine: EngineChoice = "auto",
    encoding: EncodingChoice = "tables",
    search: SearchName = "adaptive",
    time_limit: float | None = None,
    seed: int = 0,
    cancel: Event | None = None,
) -> Iterator[Grid]:
    """Every solution once, verified. Raises `TimeLimitError` rather than end early.

    `auto` is the DFS here, which enumerates far faster and in constant memory, unless
    the puzzle is a `Model` or the encoding is your own.
    """
    solver = counting_engine(puzzle, engine, encoding, search, seed)
    return Counter(solver, Budget(time_limit, cancel)).solutions(puzzle_of(puzzle))


def count(
    puzzle: Puzzle | Model,
    *,
    limit: int | None = None,
    engine: EngineChoice = "auto",
    encoding: EncodingChoice = "tables",
    search: SearchName = "adaptive",
    time_limit: float | None = None,
    seed: int = 0,
    cancel: Event | None = None,
    on_bound: Callable[[int], None] | None = None,
) -> Count:
    """Count solutions, multiplying over independent parts, and stop on reaching `limit`.

    `on_bound` is called with each new lower bound on the count.
    """
    if limit is not None:
        limit = require_range("the limit", limit, 1)
    require_function("on_bound", on_bound)
    solver = counting_engine(puzzle, engine, encoding, search, seed)
    counter = Counter(solver, Budget(time_limit, cancel))
    return counter.count(counter.lower_bounds(puzzle_of(puzzle)), limit, on_bound)


def counting_engine(
    puzzle: Puzzle | Model,
    engine: EngineChoice,
    encoding: EncodingChoice,
    search: SearchName,
    seed: int = 0,
) -> Engine:
    cpsat, dfs = new_cpsat(puzzle, encoding_of(encoding), seed=seed), new_dfs(search, seed)
    solver = cpsat if chosen_engine(engine, cpsat, dfs) == "cpsat" else dfs
    solver.load()
    return solver


class Counter:
    """Lists or counts solutions with one engine, and confirms CP-SAT's "no more"."""

    def __init__(self, engine: Engine, budget: Budget) -> None:
        self._engine = engine
        self._budget = budget
        self._notes: dict[str, None] = {}

    def count(
        self,
        lower_bounds: Iterator[int],
        limit: int | None,
        on_bound: Callable[[int], None] | None = None,
    ) -> Count:
        found, name = 0, self._engine.name
        try:
            for found in lower_bounds:
                if on_bound:
                    on_bound(found)
                if limit is not None and found >= limit:
                    return Count(limit, False, name)
        except TimeLimitError:
            return Count(found, False, name, timed_out=True)
        return Count(found, True, name, notes=tuple(self._notes))

    def solutions(self, puzzle: Puzzle) -> Iterator[Grid]:
        search = self._engine.start(puzzle, self._budget)
        listed = []
        for digits in search.solutions():
            require_right(by_the_rules(Attempt("solved", [digits]), puzzle), self._engine, puzzle)
            if isinstance(self._engine, CpSat):
                listed.append(bytes(digits))
            yield grid_of(puzzle, digits)
        self._confirm(Attempt("solved", listed, search.counters()), puzzle, "all")

    def lower_bounds(self, puzzle: Puzzle) -> Iterator[int]:
        """Yield rising lower bounds on the count. The last is exact, and none at all means 0."""
        engine = self._engine
        if isinstance(engine, Dfs) and engine.search == "adaptive":
            yield from Adaptive(puzzle, self._budget, engine.seed).lower_bounds()
            return
        # Parts that share no run can usually be counted alone, but a user's own constraints may tie
        # them together.
        is_whole = isinstance(engine, CpSat) and (engine.model or engine.encoding.is_own)
        parts = [puzzle] if is_whole else [isolate(puzzle, r) for r in connected_parts(puzzle)]
        product = 1
        if len(parts) != 1:
            # One unsolvable part makes the count 0, so there is no bound until each has a solution.
            if not all(map(self._is_solvable, parts)):
                return
            yield product
        for part in parts:
            others = product
            for number, _ in enumerate(self.solutions(part), 1):
                product = others * number
                yield product

    def _is_solvable(self, part: Puzzle) -> bool:
        answer = attempt(self._engine, part, self._budget, "first")
        if not answer.is_decided:
            raise self._budget.error()
        self._confirm(answer, part, "first")
        return answer.status == "solved"

    def _confirm(self, answer: Attempt, puzzle: Puzzle, goal: Goal) -> None:
        answer = confirmed(answer, self._engine, puzzle, self._budget, goal)
        require_right(answer, self._engine, puzzle)
        if answer.is_unconfirmed and (claim := claim_of(answer, goal)):
            self._notes[unconfirmed_note(claim)] = None
