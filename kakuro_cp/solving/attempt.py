"""One timed run of one engine, and the settings that select it."""

import math
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from time import perf_counter, process_time
from typing import Literal, NamedTuple, Protocol, get_args

from kakuro_cp import dfs
from kakuro_cp.counters import Counters
from kakuro_cp.cpsat.build import encode, load_ortools, require_same_encoding
from kakuro_cp.cpsat.encoding import PLAIN, TABLES, Encoding
from kakuro_cp.cpsat.model import Model
from kakuro_cp.dfs.tracing import Listener, Tracer
from kakuro_cp.errors import OptionError, TimeLimitError, require_choice, require_range
from kakuro_cp.limits.budget import Budget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.solving.result import Engine, Stats, Status

EngineChoice = Literal["auto", "cpsat", "dfs"]
SearchName = Literal["adaptive", "reading", "shuffled"]
ENGINES: tuple[EngineChoice, ...] = get_args(EngineChoice)
SEARCHES: tuple[SearchName, ...] = get_args(SearchName)

GAVE_UP = "stopped without a verdict, as its parameters asked"
# CP-SAT can stop a little before its time limit. But if the time that is left is more than this
# share of the time that it searched, one of the user's parameters must have stopped it.
_EARLY = 0.5

Goal = Literal["first", "smallest", "two"]


class Settings(NamedTuple):
    """How to run an engine.

    `effort` limits CP-SAT's deterministic time, which measures its work whatever the load. With
    `on_cpmodel`, a built-in encoding is built and solved just as a user's own would be.
    """

    encoding: Encoding = TABLES
    search: str = "adaptive"
    workers: int | None = None
    seed: int = 0
    params: Mapping[str, object] | None = None
    log: Callable[[str], object] | None = None
    off: frozenset[str] = frozenset()
    model: Model | None = None
    consults_cpsat: bool = False
    trace: Listener | None = None
    effort: float = math.inf
    on_cpmodel: bool = False

    @property
    def preset(self) -> str:
        """The name of CP-SAT's parameters.

        `plain` is the textbook baseline, so it gets the defaults.
        """
        usual = "default" if self.encoding == PLAIN else "lean"
        return str((self.params or {}).get("preset", usual))

    @property
    def uses_cpmodel(self) -> bool:
        return self.on_cpmodel or self.encoding.is_own

    def author(self, engine: Engine) -> str:
        """Who is to blame if this engine's grid breaks the rules, as the subject of a sentence."""
        if engine == "cpsat" and self.encoding.is_own:
            return f"the encoding {self.encoding.name} is wrong: it"
        return engine

    def checked(self) -> "Settings":
        require_choice("search", self.search, SEARCHES)
        seed, workers = require_range("the seed", self.seed, 0), self.workers
        if workers is not None:
            workers = require_range("workers", workers, 1, 10_000)
        return self._replace(seed=seed, workers=workers)


def unwrap(
    subject: Puzzle | Model, engine: EngineChoice, settings: Settings
) -> tuple[Puzzle, EngineChoice, Settings]:
    """Check a question's arguments.

    For a `Model`, return its puzzle, with the model in the settings.
    """
    require_choice("engine", engine, ENGINES)
    settings = settings.checked()
    if not isinstance(subject, Model):
        require_puzzle(subject)
        # The user is trying out their own encoding, so the DFS must not answer in its place.
        return (
            subject,
            "cpsat" if engine == "auto" and settings.encoding.is_own else engine,
            settings,
        )
    if engine == "dfs" or settings.search != "adaptive":
        raise OptionError("the DFS cannot see a model's constraints, so only CP-SAT can answer")
    require_same_encoding(subject, settings.encoding)
    return (
        subject.puzzle,
        "cpsat",
        settings._replace(encoding=Encoding(subject.encoding), model=subject),
    )


class Solver(Protocol):
    """What every engine answers, with one digit per white cell."""

    def first(self) -> list[int] | None: ...
    def smallest(self) -> list[int] | None: ...
    def solutions(self) -> Iterator[list[int]]: ...
    def counters(self) -> Counters: ...


class Attempt(NamedTuple):
    """An engine's answer, not yet verified.

    `finished` says that the engine reached a verdict. If it did not, `gave_up` says that the user's
    parameters stopped CP-SAT before the time limit.
    """

    engine: Engine
    finished: bool
    solutions: list[list[int]]
    build_seconds: float
    search_seconds: float
    counters: Counters
    cpu_seconds: float | None = None
    gave_up: bool = False

    @property
    def status(self) -> Status:
        if not self.finished:
            return "unknown"
        return "solved" if self.solutions else "unsolvable"

    def stats(self, seconds: float | None = None) -> Stats:
        total = self.build_seconds + self.search_seconds if seconds is None else seconds
        return Stats(total, self.build_seconds, self.search_seconds, **self.counters._asdict())


def load_engine(engine: Engine, settings: Settings) -> None:
    """Do the imports, build the tables and check the parameters, so that no timing includes it."""
    if engine == "dfs":
        dfs.shared_tables()
        return
    load_ortools(settings.uses_cpmodel)
    if settings.params:
        from kakuro_cp.cpsat.parameters import parameters

        parameters(settings.preset, None, 0, settings.params)


def build_solver(puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget) -> Solver:
    if engine == "dfs":
        if settings.search == "adaptive" and settings.consults_cpsat:
            return portfolio(puzzle, budget, settings.seed)
        tracer = None if settings.trace is None else Tracer(puzzle, settings.trace)
        if settings.search == "adaptive":
            return dfs.Adaptive(puzzle, budget, settings.seed, off=settings.off, tracer=tracer)
        seed = settings.seed if settings.search == "shuffled" else None
        return dfs.FixedOrder(puzzle, budget, seed, tracer)
    from kakuro_cp.cpsat.engine import CpSat
    from kakuro_cp.cpsat.parameters import limit_effort, parameters

    chosen = parameters(settings.preset, settings.workers, settings.seed, settings.params or {})
    if settings.effort < math.inf:
        limit_effort(chosen, settings.effort)
    if settings.model:
        return CpSat(settings.model.copy(), budget, chosen, settings.log)
    model = encode(puzzle, settings.encoding, budget, on_cpmodel=settings.on_cpmodel)
    return CpSat(model, budget, chosen, settings.log, is_built_in=not settings.uses_cpmodel)


def attempt(
    puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget, goal: Goal = "first"
) -> Attempt:
    answer = _timed(puzzle, engine, settings, budget, goal)
    if engine == "dfs" or not settings.params:
        return answer
    if not answer.finished:
        had_time = budget.remaining > _EARLY * answer.search_seconds
        return answer._replace(gave_up=had_time and settings.effort == math.inf)
    wanted = 2 if goal == "two" else 1
    proves_itself = goal != "smallest" and len(answer.solutions) == wanted
    return answer if proves_itself else _confirmed(answer, puzzle, settings, budget, goal)


def _confirmed(
    answer: Attempt, puzzle: Puzzle, settings: Settings, budget: Budget, goal: Goal
) -> Attempt:
    """Search again without the user's unusual parameters, and raise if the verdict then differs.

    A solution can be checked against the rules, but "no solution", "none smaller" and "no other"
    cannot.
    """
    from kakuro_cp.cpsat.parameters import TRUSTED

    params = settings.params or {}
    if not (doubted := [name for name in params if name not in TRUSTED]):
        return answer
    trusted = {name: params[name] for name in params if name in TRUSTED}
    again = _timed(puzzle, "cpsat", settings._replace(params=trusted, log=None), budget, goal)
    if again.finished and again.solutions != answer.solutions:
        raise OptionError(f"CP-SAT's verdict is wrong with this setting of {', '.join(doubted)}")
    return answer._replace(finished=again.finished)


def _timed(
    puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget, goal: Goal
) -> Attempt:
    solver = None
    found: list[list[int]] = []
    finished = False
    cpu = process_time()
    started = built = perf_counter()
    try:
        solver = build_solver(puzzle, engine, settings, budget)
        built = perf_counter()
        if goal == "two":
            found.extend(islice(solver.solutions(), 2))
        elif (digits := solver.first() if goal == "first" else solver.smallest()) is not None:
            found.append(digits)
        finished = True
    except (TimeLimitError, WorkLimitError):
        pass
    ended = perf_counter()
    cpu = process_time() - cpu
    if solver is None:
        return Attempt(engine, False, found, ended - started, 0.0, Counters(), cpu)
    return Attempt(engine, finished, found, built - started, ended - built, solver.counters(), cpu)
