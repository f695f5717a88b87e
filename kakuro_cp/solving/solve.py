"""Engine choice: CP-SAT first, the DFS as its fallback, and each as the other's check."""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Event
from time import perf_counter

from kakuro_cp.budget import Budget, start_thread
from kakuro_cp.cpsat.build import EncodingName, has_memory_to_try
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import DependencyError, OptionError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Engine, Result
from kakuro_cp.rules import evident_contradiction, verified_grid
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

FALLBACK_SECONDS = 0.25
_POLL_SECONDS = 0.1
# Past this, just building the model outlasts the wait for the DFS, and takes far more memory.
_MOST_CELLS_FOR_CPSAT_FIRST = 5000
_DFS_HEAD_START_SECONDS = 30.0


def solve(
    puzzle: Puzzle | Model,
    *,
    engine: EngineChoice = "auto",
    encoding: EncodingName = "tables",
    search: SearchName = "adaptive",
    smallest: bool = False,
    cross_check: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    seed: int = 0,
    params: Mapping[str, object] | None = None,
    log: Callable[[str], None] | None = None,
    cancel: Event | None = None,
) -> Result:
    """Find one solution, or prove that there is none.

    `smallest` asks for the first solution in reading order. `time_limit` is in seconds, and
    covers building and search. `workers`, `params` and `log`, which receives each line of its
    log, go to CP-SAT. `cross_check` runs both engines, and raises `VerificationError` if they
    disagree. A `Model`, with whatever was added to it, is solved by CP-SAT alone. Setting `cancel`
    has the effect of the time limit.
    """
    settings = Settings(encoding, search, workers, seed, params, log)
    puzzle, engine, settings = unwrap(puzzle, engine, settings)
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
        answer = _race(puzzle, settings, budget, goal, notes)
        seconds = perf_counter() - started
    else:
        answer = attempt(puzzle, alone, settings, budget, goal)

    status, grid, reason = answer.status, None, None
    if status == "solved":
        grid = verified_grid(puzzle, answer.solutions[0], answer.engine)
    elif reason := evident_contradiction(puzzle):
        status = "unsolvable"
    elif answer.gave_up:
        notes.append(f"CP-SAT {GAVE_UP}")
    stats = answer.stats(seconds)
    return Result(puzzle, status, grid, answer.engine, stats, reason, tuple(notes), answers)


def _race(
    puzzle: Puzzle, settings: Settings, budget: Budget, goal: Goal, notes: list[str]
) -> Attempt:
    """CP-SAT, joined by the DFS if it is slow. The first verdict stops the other engine."""
    if len(puzzle.cells) > _MOST_CELLS_FOR_CPSAT_FIRST:
        head_start = budget.share(at_most=_DFS_HEAD_START_SECONDS)
        if (early := attempt(puzzle, "dfs", settings, head_start, goal)).finished:
            notes.append("the grid is too large for CP-SAT to go first; the DFS fallback answered")
            return early
    cpsat_budget, dfs_budget = budget.share(), budget.share()
    cpsat_ended = threading.Event()
    fallback: list[Attempt] = []
    # A short limit must not end before the DFS has had its turn.
    delay = min(FALLBACK_SECONDS, budget.remaining / 2)

    def join_in() -> None:
        # Short of memory, the DFS gets another go once CP-SAT's is freed.
        with suppress(MemoryError):
            if not cpsat_ended.wait(delay):
                fallback.append(attempt(puzzle, "dfs", settings, dfs_budget, goal))
                if fallback[0].finished:
                    cpsat_budget.cancel()

    helper = threading.Thread(target=join_in, name="DFS", daemon=True)
    answer = None
    try:
        with suppress(MemoryError):
            start_thread(helper)
            answer = attempt(puzzle, "cpsat", settings, cpsat_budget, goal)
        cpsat_ended.set()
        if answer and answer.finished:
            return answer
        while helper.is_alive():
            helper.join(_POLL_SECONDS)
    finally:
        cpsat_ended.set()
        dfs_budget.cancel()
    # CP-SAT can also give up early, on a limit among the user's parameters.
    second = fallback[0] if fallback else attempt(puzzle, "dfs", settings, budget, goal)
    if answer and not second.finished:
        return answer
    cause = "ran out of memory"
    if answer:
        cause = f"had no verdict after {min(delay, answer.stats().seconds):.2g} s"
    notes.append(
        f"CP-SAT {cause}; the DFS fallback {'answered' if second.finished else 'took over'}"
    )
    return second
