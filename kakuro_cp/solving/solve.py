"""From a puzzle to its verdict.

1. `engines` turns the options into two objects, `CpSat` and `Dfs`, and says which was asked for.
   Under `auto`, this module gives CP-SAT a short turn and then falls back on the DFS, which may
   still put a hard part of the grid to CP-SAT (`portfolio`).
2. `attempt` runs one of them. For CP-SAT, that is `cpsat/build.py` and then `cpsat/search.py`.
3. `confirmed` checks a solution against the rules, and puts whatever else CP-SAT says to the DFS.
4. The record of that run becomes the `Result`.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from threading import Event
from typing import NamedTuple

from kakuro_cp.cpsat.encoding import EncodingChoice, encoding_of
from kakuro_cp.cpsat.loading import load_ortools
from kakuro_cp.cpsat.model import Model
from kakuro_cp.dfs.tracing import Listener
from kakuro_cp.errors import DependencyError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.propagation.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle, grid_of
from kakuro_cp.puzzle.rules import evident_contradiction
from kakuro_cp.solving.attempt import GAVE_UP, Attempt, Goal, Status, attempt
from kakuro_cp.solving.claims import claim_of, unconfirmed_note
from kakuro_cp.solving.confirm import confirmed, is_unique, require_right
from kakuro_cp.solving.cross_check import cross_checked
from kakuro_cp.solving.engines import (
    CpSat,
    Dfs,
    Engine,
    EngineChoice,
    SearchName,
    chosen_engine,
    new_cpsat,
    new_dfs,
    puzzle_of,
)
from kakuro_cp.solving.narration import with_log
from kakuro_cp.solving.result import EngineAnswer, Result

# Under `auto`, CP-SAT's turn is limited in its deterministic time, so that the machine's load
# cannot change who answers. Published puzzles need about a tenth of this.
CPSAT_TURN = 0.05
# A grid with more candidates than this goes straight to the DFS. CP-SAT's presolve alone would take
# over 0.3 s, and its deterministic time hardly counts presolve.
_MOST_CANDIDATES_FOR_CPSAT_FIRST = 10_000


class Plan(NamedTuple):
    """How to solve any number of puzzles. The `choice` is that of `chosen_engine`."""

    choice: EngineChoice
    cpsat: CpSat
    dfs: Dfs
    smallest: bool
    cross_check: bool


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

    `smallest` asks for the first solution in reading order. `time_limit` is in seconds, and setting
    `cancel` has the same effect. `log` receives each line of CP-SAT's log, or each of the DFS's
    events in words. `cross_check` runs both engines in full.

    `encoding`, `workers` and `params` are for CP-SAT. Your own encoding selects it, and so does a
    `Model` in place of the puzzle. `search` and `trace` select the DFS, and `trace` receives each
    event as a dict until it returns False.

    Raises `VerificationError` if an engine or an encoding is shown to be wrong.
    """
    cpsat = new_cpsat(puzzle, encoding_of(encoding), params, workers, seed, log)
    dfs = new_dfs(search, seed, trace)
    choice = chosen_engine(engine, cpsat, dfs, cross_check, trace is not None)
    plan = Plan(choice, cpsat, dfs, smallest, cross_check)
    return carry_out(plan, puzzle_of(puzzle), time_limit, cancel)


def carry_out(
    plan: Plan, puzzle: Puzzle, time_limit: float | None, cancel: Event | None = None
) -> Result:
    choice, cpsat, dfs, smallest, cross_check = plan
    goal: Goal = "smallest" if smallest else "first"
    notes: list[str] = []
    each_engine = None
    if choice == "dfs" and cpsat.log and not cross_check:
        dfs = replace(dfs, trace=with_log(dfs.trace, cpsat.log))
    solver: Engine = dfs if choice == "dfs" else cpsat
    why_not_cpsat = None
    if choice == "auto" and not cross_check:
        why_not_cpsat = _why_not_cpsat(cpsat, puzzle)
    if not why_not_cpsat:
        for each in (cpsat, dfs) if cross_check else (solver,):
            each.load()

    budget = Budget(time_limit, cancel)
    if cross_check:
        solver, answer, each_engine = cross_checked(cpsat, dfs, solver, puzzle, budget, goal, notes)
    elif why_not_cpsat:
        notes.append(f"{why_not_cpsat}; the DFS fallback took over")
        solver, answer = _fallback(replace(dfs, consults_cpsat=True), puzzle, budget, goal)
    elif choice == "auto":
        solver, answer = _cpsat_then_dfs(cpsat, dfs, puzzle, budget, goal, notes)
    else:
        answer = confirmed(attempt(solver, puzzle, budget, goal), solver, puzzle, budget, goal)
    require_right(answer, solver, puzzle)
    return _result(answer, solver, puzzle, budget, goal, notes, each_engine)


def _why_not_cpsat(cpsat: CpSat, puzzle: Puzzle) -> str | None:
    """Why CP-SAT cannot have the first turn under `auto`, or None if it can."""
    is_too_large = 9 * len(puzzle.cells) > _MOST_CANDIDATES_FOR_CPSAT_FIRST and (
        sum(map(int.bit_count, narrowed_domains(puzzle))) > _MOST_CANDIDATES_FOR_CPSAT_FIRST
    )
    try:
        # Loading also checks the parameters, so that a mistyped one never goes unnoticed.
        if cpsat.params or not is_too_large:
            load_ortools(is_optional=True)
            cpsat.load()
    except DependencyError as error:
        return str(error)
    except MemoryError:
        return "there is too little memory for CP-SAT"
    return "the grid is too large for CP-SAT to go first" if is_too_large else None


def _cpsat_then_dfs(
    cpsat: CpSat, dfs: Dfs, puzzle: Puzzle, budget: Budget, goal: Goal, notes: list[str]
) -> tuple[Engine, Attempt]:
    """CP-SAT has a short turn. If that gives no confirmed verdict, the DFS takes over."""
    cpsat = replace(cpsat, effort=CPSAT_TURN)
    try:
        # A short time limit must not end before the DFS has had its turn.
        first = attempt(cpsat, puzzle, budget.share(0.5), goal)
        first = confirmed(first, cpsat, puzzle, budget, goal)
        why = f"CP-SAT had no verdict after {first.stats.seconds:.2g} s"
    except MemoryError:
        first, why = Attempt(), "CP-SAT ran out of memory"
    is_refuted = False
    if first.fault and first.fault.missed is not None:
        is_refuted, why = True, f"CP-SAT wrongly said that {first.fault.output}"
    elif first.status != "unknown":
        return cpsat, first
    dfs, second = _fallback(replace(dfs, consults_cpsat=not is_refuted), puzzle, budget, goal)
    if second.is_decided:
        notes.append(f"{why}; the DFS fallback answered")
    stats = replace(second.stats, seconds=first.stats.seconds + second.stats.seconds)
    return dfs, second._replace(stats=stats)


def _fallback(dfs: Dfs, puzzle: Puzzle, budget: Budget, goal: Goal) -> tuple[Dfs, Attempt]:
    """The DFS answers in place of CP-SAT, so no second engine is left to confirm its claim."""
    dfs.load()
    answer = confirmed(attempt(dfs, puzzle, budget, goal), dfs, puzzle, budget, goal)
    return dfs, answer._replace(is_unconfirmed=claim_of(answer, goal) is not None)


def _result(
    answer: Attempt,
    solver: Engine,
    puzzle: Puzzle,
    budget: Budget,
    goal: Goal,
    notes: list[str],
    cross_check: tuple[EngineAnswer, ...] | None,
) -> Result:
    status: Status = "unsolvable" if answer.is_decided else "unknown"
    grid = unique = reason = None
    if answer.status == "solved":
        status, grid = "solved", grid_of(puzzle, answer.solutions[0])
        unique = _is_the_only_one(answer, solver, puzzle, budget)
    elif not budget.is_cancelled and (reason := evident_contradiction(puzzle)):
        status = "unsolvable"
    if answer.is_unconfirmed and not reason and (claim := claim_of(answer, goal)):
        notes.append(unconfirmed_note(claim))
    gave_up = status == "unknown" and answer.fault == GAVE_UP
    if gave_up:
        notes.append(f"CP-SAT {GAVE_UP.text}")
    return Result(
        puzzle,
        status,
        grid,
        unique,
        solver.name,
        answer.stats,
        reason,
        tuple(notes),
        cross_check,
        gave_up,
    )


def _is_the_only_one(
    answer: Attempt, solver: Engine, puzzle: Puzzle, budget: Budget
) -> bool | None:
    if isinstance(solver, Dfs):
        # If the DFS has not had to guess, its propagation has ruled out every other digit.
        return answer.stats.nodes == 0 or is_unique(puzzle, answer.solutions[0], budget)
    # A model's extra rules may forbid the puzzle's other solutions.
    unique = is_unique(puzzle, answer.solutions[0], budget)
    return (unique or None) if solver.model else unique
