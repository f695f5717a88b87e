"""Engine choice: CP-SAT first, the DFS as its fallback, and each as the other's check."""

from collections.abc import Callable, Mapping
from threading import Event
from time import perf_counter

from kakuro_cp.cpsat.build import has_memory_to_try
from kakuro_cp.cpsat.encoding import EncodingChoice, encoding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.dfs.tracing import Listener
from kakuro_cp.errors import DependencyError, OptionError
from kakuro_cp.limits.budget import Budget, WorkBudget
from kakuro_cp.propagation.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.rules import evident_contradiction, verified_grid
from kakuro_cp.solving.attempt import (
    GAVE_UP,
    Attempt,
    EngineChoice,
    Goal,
    SearchName,
    Settings,
    attempt,
    load_engine,
    unwrap,
)
from kakuro_cp.solving.cross_check import cross_checked
from kakuro_cp.solving.narration import with_log
from kakuro_cp.solving.result import Engine, Result

# The first turn of each engine is counted in work, so that the machine's load cannot change who
# answers. CP-SAT's turn is in units of its deterministic time. Published puzzles need about a tenth
# of this turn. `CLASSIC_TURN` is for the DFS in a fixed order, and is in the units of `WorkBudget`.
CPSAT_TURN = 0.05
CLASSIC_TURN = 250
# A grid with more candidates than this goes straight to the DFS. CP-SAT's presolve alone would take
# over 0.3 s, and its deterministic time hardly counts presolve.
_MOST_CANDIDATES_FOR_CPSAT_FIRST = 10_000


def solve(
    puzzle: Puzzle | Model,
    *,
    engine: EngineChoice = "auto",
    encoding: EncodingChoice = "tables",
    search: SearchName = "adaptive",
    smallest: bool = False,
    cross_check: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    params: Mapping[str, object] | None = None,
    log: Callable[[str], object] | None = None,
    cancel: Event | None = None,
    trace: Listener | None = None,
) -> Result:
    """Find one solution, or prove that there is none.

    `smallest` asks for the first solution in reading order. `time_limit` is in seconds, and
    covers building and search. `workers` and `params` go to CP-SAT. `log` receives each line of
    its log or, with the engine `dfs`, each event in words. `trace` selects the DFS, and receives
    each event as a dict until it returns False.

    `encoding` is only for CP-SAT, and may be your own function or file, as for `build_model`. With
    that, or with a `Model` in place of the puzzle, `auto` never falls back on the DFS.
    `cross_check` runs both engines, and raises `VerificationError` if they disagree. Setting
    `cancel` has the effect of the time limit.
    """
    settings = Settings(encoding_of(encoding), search, workers, seed, params, log)
    if trace is not None and engine == "auto" and not isinstance(puzzle, Model):
        engine = "dfs"
    puzzle, engine, settings = unwrap(puzzle, engine, settings)
    if trace is not None:
        if engine == "cpsat":
            raise OptionError("only the DFS can be traced, and the engine is CP-SAT")
        if not callable(trace):
            raise OptionError(f"trace must be a function, not {type(trace).__name__}")
    if engine == "dfs":
        settings = settings._replace(trace=with_log(trace, None if cross_check else log))
    if settings.model and cross_check:
        raise OptionError("the DFS cannot see a model's constraints, so it cannot cross-check")
    if engine == "dfs" and params and not cross_check:
        raise OptionError("CP-SAT parameters were given, but the engine is dfs")
    goal: Goal = "smallest" if smallest else "first"
    notes: list[str] = []
    if engine == "auto" and not cross_check and not has_memory_to_try():
        notes.append("there is too little memory for CP-SAT; falling back on the DFS")
        engine = "dfs"
    if engine != "dfs" or cross_check:
        try:
            load_engine("cpsat", settings)
        except DependencyError as error:
            if engine != "auto" or cross_check:
                raise
            notes.append(f"{error}; falling back on the DFS")
            engine = "dfs"
    if engine != "cpsat" or cross_check:
        load_engine("dfs", settings)

    budget = Budget(time_limit, cancel)
    alone: Engine = "dfs" if engine == "dfs" else "cpsat"
    seconds = answers = None
    started = perf_counter()
    if cross_check:
        answer, answers, notes = cross_checked(puzzle, alone, settings, budget, goal)
        seconds = perf_counter() - started
    elif engine == "auto":
        answer = _cpsat_then_dfs(puzzle, settings, budget, goal, notes)
        seconds = perf_counter() - started
    else:
        answer = attempt(puzzle, alone, settings, budget, goal)

    status, grid, reason = answer.status, None, None
    if status == "solved":
        grid = verified_grid(puzzle, answer.solutions[0], settings.author(answer.engine))
    elif not budget.is_cancelled and (reason := evident_contradiction(puzzle)):
        status = "unsolvable"
    elif answer.gave_up:
        notes.append(f"CP-SAT {GAVE_UP}")
    stats = answer.stats(seconds)
    return Result(puzzle, status, grid, answer.engine, stats, reason, tuple(notes), answers)


def _cpsat_then_dfs(
    puzzle: Puzzle, settings: Settings, budget: Budget, goal: Goal, notes: list[str]
) -> Attempt:
    """CP-SAT has a short turn. Then the DFS takes over, and consults it again if it stalls."""
    fallback = settings._replace(consults_cpsat=True)
    if settings.search == "adaptive" and _is_too_large_for_cpsat(puzzle):
        notes.append("the grid is too large for CP-SAT to go first; the DFS fallback took over")
        return attempt(puzzle, "dfs", fallback, budget, goal)
    effort, turns = CPSAT_TURN, CLASSIC_TURN
    while True:
        try:
            # A short time limit must not end before the DFS has had its turn.
            first = attempt(
                puzzle, "cpsat", settings._replace(effort=effort), budget.share(0.5), goal
            )
        except MemoryError:
            notes.append("CP-SAT ran out of memory; the DFS fallback took over")
            return attempt(puzzle, "dfs", settings, budget, goal)
        if first.finished:
            return first
        # A classic search may never end, so it and CP-SAT take ever longer turns.
        turn = budget if settings.search == "adaptive" else WorkBudget(budget, turns)
        second = attempt(puzzle, "dfs", fallback, turn, goal)
        if second.finished:
            waited = first.stats().seconds
            notes.append(f"CP-SAT had no verdict after {waited:.2g} s; the DFS fallback answered")
            return second
        if not budget.remaining:
            return first
        effort, turns = 2 * effort, 2 * turns


def _is_too_large_for_cpsat(puzzle: Puzzle) -> bool:
    if 9 * len(puzzle.cells) <= _MOST_CANDIDATES_FOR_CPSAT_FIRST:
        return False
    candidates = sum(mask.bit_count() for mask in narrowed_domains(puzzle))
    return candidates > _MOST_CANDIDATES_FOR_CPSAT_FIRST
