"""The two engines, each an object with its own options, and which of them a call asks for."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol, get_args

from kakuro_cp import dfs
from kakuro_cp.cpsat.build import encode, require_same_encoding
from kakuro_cp.cpsat.encoding import PLAIN, TABLES, Encoding
from kakuro_cp.cpsat.loading import load_ortools
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.patches import free_with
from kakuro_cp.dfs.tracing import Listener, Tracer
from kakuro_cp.errors import (
    OptionError,
    require_choice,
    require_function,
    require_range,
    require_type,
)
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.stats import Stats

if TYPE_CHECKING:
    from kakuro_cp.cpsat.search import CpSatSearch

EngineName = Literal["cpsat", "dfs"]
EngineChoice = Literal["auto", EngineName]
SearchName = Literal["adaptive", "reading", "shuffled"]
ENGINES: tuple[EngineChoice, ...] = get_args(EngineChoice)
SEARCHES: tuple[SearchName, ...] = get_args(SearchName)


class Search(Protocol):
    """An engine at work on one puzzle. A solution is one digit for each white cell."""

    def first(self) -> list[int] | None: ...
    def smallest(self) -> list[int] | None: ...
    def solutions(self) -> Iterator[list[int]]: ...
    def counters(self) -> Stats: ...


@dataclass(frozen=True)
class CpSat:
    """OR-Tools' CP-SAT, on an encoding of the puzzle or on a `model` that the user has built.

    `effort` limits its deterministic time, which measures its work whatever the load.
    """

    name: ClassVar[EngineName] = "cpsat"
    encoding: Encoding = TABLES
    params: Mapping[str, object] = field(default_factory=dict)
    workers: int | None = None
    seed: int = 0
    log: Callable[[str], object] | None = None
    model: Model | None = None
    effort: float = math.inf

    @property
    def preset(self) -> str:
        """The name of its parameters. `plain` is the textbook baseline, so it gets the defaults."""
        return str(self.params.get("preset", "default" if self.encoding == PLAIN else "lean"))

    def load(self) -> None:
        """Do the imports and check the parameters, so that no timing includes that."""
        load_ortools()
        if self.params:
            from kakuro_cp.cpsat.parameters import parameters

            parameters(self.preset, None, 0, self.params)

    def start(self, puzzle: Puzzle, budget: Budget) -> "CpSatSearch":
        """Build the model, and return CP-SAT's search of it."""
        from kakuro_cp.cpsat.parameters import limit_effort, parameters
        from kakuro_cp.cpsat.search import CpSatSearch

        model = self.build(puzzle, budget)
        has_strategy = len(model.proto.search_strategy) > 0
        chosen = parameters(self.preset, self.workers, self.seed, self.params, has_strategy)
        if self.effort < math.inf:
            limit_effort(chosen, self.effort)
        return CpSatSearch(model, budget, chosen, self.log)

    def build(self, puzzle: Puzzle, budget: Budget) -> Model:
        built = self.model.copy() if self.model else encode(puzzle, self.encoding, budget)
        free_with(built, built.model)
        return built


@dataclass(frozen=True)
class Dfs:
    """The native depth-first search.

    `off` names the pieces of the adaptive search to do without. If it `consults_cpsat`, it hands
    CP-SAT any part of the grid on which it stalls.
    """

    name: ClassVar[EngineName] = "dfs"
    search: SearchName = "adaptive"
    seed: int = 0
    off: frozenset[str] = frozenset()
    trace: Listener | None = None
    consults_cpsat: bool = False

    def load(self) -> None:
        """Build the tables, so that no timing includes that."""
        dfs.shared_tables()

    def start(self, puzzle: Puzzle, budget: Budget) -> Search:
        if self.consults_cpsat:
            return portfolio(puzzle, budget, self.seed)
        tracer = None if self.trace is None else Tracer(puzzle, self.trace)
        if self.search == "adaptive":
            return dfs.Adaptive(puzzle, budget, self.seed, off=self.off, tracer=tracer)
        shuffle = self.seed if self.search == "shuffled" else None
        return dfs.FixedOrder(puzzle, budget, shuffle, tracer)


Engine = CpSat | Dfs


def new_cpsat(
    subject: Puzzle | Model | None,
    encoding: Encoding = TABLES,
    params: Mapping[str, object] | None = None,
    workers: int | None = None,
    seed: int = 0,
    log: Callable[[str], object] | None = None,
) -> CpSat:
    """CP-SAT with a caller's options, which are checked. For a `Model`, it solves that model."""
    require_type("params", params, Mapping | None, "a dict from names to values")
    require_function("log", log)
    if workers is not None:
        workers = require_range("workers", workers, 1, 10_000)
    named = {str(name): value for name, value in (params or {}).items()}
    engine = CpSat(encoding, named, workers, require_range("the seed", seed, 0), log)
    if not isinstance(subject, Model):
        return engine
    require_same_encoding(subject, encoding)
    return replace(engine, encoding=subject.encoding, model=subject)


def new_dfs(search: SearchName, seed: int, trace: Listener | None = None) -> Dfs:
    """The DFS with a caller's options, which are checked."""
    require_choice("search", search, SEARCHES)
    require_function("trace", trace)
    return Dfs(search, require_range("the seed", seed, 0), trace=trace)


def puzzle_of(subject: Puzzle | Model) -> Puzzle:
    if isinstance(subject, Model):
        return subject.puzzle
    require_puzzle(subject)
    return subject


def chosen_engine(
    asked: EngineChoice, cpsat: CpSat, dfs: Dfs, cross_check: bool = False, is_traced: bool = False
) -> EngineChoice:
    """The engine that is to answer, so that what is asked for is what runs.

    `auto` remains only if no option needs one engine. An option that would change the question, or
    that a user may believe to have been tested, is refused if its engine is not to run.
    """
    require_choice("engine", asked, ENGINES)
    needs_dfs = dfs.search != "adaptive" or is_traced
    if cpsat.model and (asked == "dfs" or needs_dfs or cross_check):
        raise OptionError("the DFS cannot see a model's constraints, so only CP-SAT can answer")
    if asked == "cpsat" and is_traced:
        raise OptionError("only the DFS can be traced, and the engine is cpsat")
    if asked == "auto" and needs_dfs:
        asked = "dfs"
    elif asked == "auto" and (cpsat.model or cpsat.encoding.is_own):
        asked = "cpsat"
    if asked == "dfs" and not cross_check:
        only = "only the DFS would run" + (", as its search or trace asks" if needs_dfs else "")
        if cpsat.encoding.is_own:
            raise OptionError(f"the encoding {cpsat.encoding.name} is for CP-SAT, but {only}")
        if cpsat.params:
            raise OptionError(f"CP-SAT parameters were given, but {only}")
    return asked
