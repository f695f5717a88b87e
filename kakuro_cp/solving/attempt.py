"""One timed run of one engine, and the settings that select it."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from time import perf_counter
from typing import Literal, NamedTuple, Protocol

from kakuro_cp import dfs
from kakuro_cp.budget import Budget
from kakuro_cp.cpsat.build import ENCODINGS, encode, load_ortools
from kakuro_cp.errors import TimeLimitError, require_choice, require_range
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Counters, Engine, Stats, Status

ENGINES = ("auto", "cpsat", "dfs")
SEARCHES = ("adaptive", "reading", "shuffled")

Goal = Literal["first", "smallest", "two"]


class Settings(NamedTuple):
    encoding: str = "tables"
    search: str = "adaptive"
    workers: int | None = None
    seed: int = 0
    params: Mapping[str, object] | None = None
    log: Callable[[str], None] | None = None

    def checked(self) -> "Settings":
        require_choice("encoding", self.encoding, ENCODINGS)
        require_choice("search", self.search, SEARCHES)
        seed, workers = require_range("the seed", self.seed, 0), self.workers
        if workers is not None:
            workers = require_range("workers", workers, 1, 10_000)
        return self._replace(seed=seed, workers=workers)


class Solver(Protocol):
    """What every engine answers, with one digit per white cell."""

    def first(self) -> list[int] | None: ...
    def smallest(self) -> list[int] | None: ...
    def solutions(self) -> Iterator[list[int]]: ...
    def counters(self) -> Counters: ...


class Attempt(NamedTuple):
    """An engine's answer, not yet verified. It is `finished` unless time ran out."""

    engine: Engine
    finished: bool
    solutions: list[list[int]]
    build_seconds: float
    search_seconds: float
    counters: Counters

    @property
    def status(self) -> Status:
        if not self.finished:
            return "unknown"
        return "solved" if self.solutions else "unsolvable"

    def stats(self, seconds: float | None = None) -> Stats:
        total = self.build_seconds + self.search_seconds if seconds is None else seconds
        return Stats(total, self.build_seconds, self.search_seconds, **self.counters._asdict())


def load_engine(engine: Engine) -> None:
    """Do the imports and build the tables, so that no timing includes them."""
    if engine == "cpsat":
        load_ortools()
    else:
        dfs.shared_tables()


def build_solver(puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget) -> Solver:
    if engine == "dfs":
        if settings.search == "adaptive":
            return dfs.Adaptive(puzzle, budget, settings.seed)
        seed = settings.seed if settings.search == "shuffled" else None
        return dfs.FixedOrder(puzzle, budget, seed)
    from kakuro_cp.cpsat.engine import CpSat
    from kakuro_cp.cpsat.parameters import parameters

    chosen = parameters(settings.encoding, settings.workers, settings.seed, settings.params or {})
    return CpSat(encode(puzzle, settings.encoding, budget), budget, chosen, settings.log)


def attempt(
    puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget, goal: Goal = "first"
) -> Attempt:
    solver = None
    found: list[list[int]] = []
    finished = False
    started = built = perf_counter()
    try:
        solver = build_solver(puzzle, engine, settings, budget)
        built = perf_counter()
        if goal == "two":
            found.extend(islice(solver.solutions(), 2))
        elif (digits := solver.first() if goal == "first" else solver.smallest()) is not None:
            found.append(digits)
        finished = True
    except TimeLimitError:
        pass
    ended = perf_counter()
    if solver is None:
        return Attempt(engine, False, found, ended - started, 0.0, Counters())
    return Attempt(engine, finished, found, built - started, ended - built, solver.counters())
