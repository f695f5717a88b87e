"""All solutions: how many, and one after another."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from threading import Event

from kakuro_cp import dfs
from kakuro_cp.cells import Grid
from kakuro_cp.cpsat.encoding import EncodingChoice, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import TimeLimitError, require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, isolate
from kakuro_cp.puzzle.rules import verified_grid
from kakuro_cp.solving.attempt import (
    EngineChoice,
    SearchName,
    Settings,
    build_solver,
    load_engine,
    unwrap,
)
from kakuro_cp.solving.result import Engine
from kakuro_cp.verdicts import WarnsIfNegative
from kakuro_cp.wording.records import Record

_USUAL = Settings()


@dataclass(frozen=True, slots=True)
class Count(WarnsIfNegative):
    """The number of solutions if `exact`; otherwise there are at least this many."""

    count: int
    exact: bool
    engine: Engine
    timed_out: bool = field(default=False, compare=False, repr=False)

    def to_dict(self) -> Record:
        """The record that `count --json` prints, without the file's name (`source`)."""
        status = "solved" if self.count else "unsolvable"
        is_unknown = self.timed_out or not (self.count or self.exact)
        return {
            "status": "unknown" if is_unknown else status,
            "count": self.count,
            "exact": self.exact,
        }

    def _negative(self) -> str | None:
        return None if self.count else "its count is 0"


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
    settings = Settings(encoding_of(encoding), search, seed=seed)
    puzzle, chosen, settings = _prepare(puzzle, engine, settings)
    solver = build_solver(puzzle, chosen, settings, Budget(time_limit, cancel))
    author = settings.author(chosen)
    return (verified_grid(puzzle, digits, author) for digits in solver.solutions())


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
    settings = Settings(encoding_of(encoding), search, seed=seed)
    puzzle, chosen, settings = _prepare(puzzle, engine, settings)
    return count_within(puzzle, Budget(time_limit, cancel), limit, chosen, settings, on_bound)


def count_within(
    puzzle: Puzzle,
    budget: Budget,
    limit: int | None,
    chosen: Engine = "dfs",
    settings: Settings = _USUAL,
    on_bound: Callable[[int], None] | None = None,
) -> Count:
    if chosen == "dfs" and settings.search == "adaptive":
        bounds = dfs.Adaptive(puzzle, budget, settings.seed).lower_bounds()
    else:
        bounds = _lower_bounds(puzzle, chosen, settings, budget)
    found = 0
    try:
        for found in bounds:
            if on_bound:
                on_bound(found)
            if limit is not None and found >= limit:
                return Count(limit, False, chosen)
    except TimeLimitError:
        return Count(found, False, chosen, timed_out=True)
    return Count(found, True, chosen)


def _prepare(
    subject: Puzzle | Model, engine: EngineChoice, settings: Settings
) -> tuple[Puzzle, Engine, Settings]:
    puzzle, engine, settings = unwrap(subject, engine, settings)
    chosen: Engine = "cpsat" if engine == "cpsat" else "dfs"
    load_engine(chosen, settings)
    return puzzle, chosen, settings


def _lower_bounds(
    puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget
) -> Iterator[int]:
    """Yield rising lower bounds on the count, by listing each part's solutions with this engine."""
    # Parts that share no run can usually be counted alone, but a user's own constraints may tie
    # them together.
    is_whole = settings.model or settings.encoding.is_own
    parts = [puzzle] if is_whole else [isolate(puzzle, r) for r in connected_parts(puzzle)]
    product = 1
    if len(parts) != 1:
        # One unsolvable part makes the count 0, so there is no bound until each has a solution.
        if any(build_solver(part, engine, settings, budget).first() is None for part in parts):
            return
        yield product
    for part in parts:
        others = product
        solver = build_solver(part, engine, settings, budget)
        for number, digits in enumerate(solver.solutions(), 1):
            verified_grid(part, digits, settings.author(engine))
            product = others * number
            yield product
