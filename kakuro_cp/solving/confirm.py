"""Confirms what an engine has said: a solution by the rules, and CP-SAT's claims by the DFS."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError, VerificationError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, grid_of
from kakuro_cp.puzzle.rules import first_fault, verified_grid
from kakuro_cp.solving.attempt import Attempt, Fault, Goal, attempt
from kakuro_cp.solving.claims import Claim, claim_of, judge, refuted
from kakuro_cp.solving.engines import CpSat, Engine
from kakuro_cp.solving.portfolio import TURNS_PER_EFFORT

# The DFS gets as much work as CP-SAT spent. CP-SAT hardly counts the work of its presolve, so that
# is taken to be this many turns, and one more for each so many cells.
_LEAST_TURNS, _CELLS_PER_TURN = 50, 20
# What it costs to ask CP-SAT whether a model allows one grid.
_TURNS_TO_ASK = 5
# Each of the DFS's helpers has a copy of the grid. On a larger one, they would double the memory.
_MOST_CELLS_WITH_HELPERS = 10_000


def confirmed(
    answer: Attempt, engine: Engine, puzzle: Puzzle, budget: Budget, goal: Goal
) -> Attempt:
    """The engine's answer after its checks. If it fails one, its status is `wrong`."""
    answer = by_the_rules(answer, puzzle)
    if not isinstance(engine, CpSat) or not (claim := claim_of(answer, goal)):
        return answer
    turns = _LEAST_TURNS + len(puzzle.cells) / _CELLS_PER_TURN
    work = WorkBudget(budget, turns + TURNS_PER_EFFORT * answer.stats.effort)
    solutions = _solutions_by_dfs(puzzle, claim, work)
    if engine.model:
        # A model that the user has built may have extra rules, which rightly forbid a solution.
        solutions = _allowed(filter(claim.denies, solutions), engine, puzzle, budget, work)
    ruling, missed = judge(claim, solutions)
    if ruling == "refuted":
        is_allowed = bool(engine.model) or _is_allowed(missed, engine, puzzle, budget)
        return refuted(answer, claim, missed, _blame(engine, is_allowed))
    if ruling == "unconfirmed":
        return _without_unusual_parameters(answer, claim, engine, puzzle, budget, goal)
    return answer


def is_unique(puzzle: Puzzle, solution: Sequence[int] | None, budget: Budget) -> bool | None:
    """Whether the puzzle has only one solution, or None unless a short search settles that.

    Starting from a known `solution`, even a large grid's second one is found at once.
    """
    work = WorkBudget(budget, _LEAST_TURNS + len(puzzle.cells) / _CELLS_PER_TURN)
    off = frozenset(["helpers"] if len(puzzle.cells) > _MOST_CELLS_WITH_HELPERS else [])
    # Nobody has asked this question, so it must never cost the answer to the one that was asked.
    with suppress(WorkLimitError, TimeLimitError, MemoryError):
        found = Adaptive(puzzle, work, off=off, near=list(solution or ())).count_to_two()
        return found == 1 if found else None
    return None


def by_the_rules(answer: Attempt, puzzle: Puzzle) -> Attempt:
    """The answer, ruled `wrong` if one of its solutions breaks a rule or is given twice."""
    for digits in answer.solutions:
        if broken := first_fault(puzzle, digits):
            runs = ([digits[cell] for cell in run.indices] for run in puzzle.runs)
            has_repeat = any(len(set(held)) < len(held) for held in runs)
            symptom = "repeated digit" if has_repeat else "wrong digit"
            return ruled_wrong(answer, symptom, broken, answer_text(grid_of(puzzle, digits)))
    if len(answer.solutions) == 2 and answer.solutions[0] == answer.solutions[1]:
        return ruled_wrong(answer, "same solution", "it returned the same solution twice")
    return answer


def _solutions_by_dfs(puzzle: Puzzle, claim: Claim, budget: Budget) -> Iterator[list[int]]:
    """Yield the solutions that may refute the claim, each checked against the rules."""
    if claim.is_smallest:
        least = Adaptive(puzzle, budget).smallest()
        if least is None or bytes(least) > min(claim.found):
            raise VerificationError("the engines disagree: the DFS misses CP-SAT's solution")
        if not claim.denies(least):
            return
        yield least
    for digits in Adaptive(puzzle, budget).solutions():
        verified_grid(puzzle, digits, "the DFS")
        yield digits


def _allowed(
    solutions: Iterable[list[int]], engine: CpSat, puzzle: Puzzle, budget: Budget, work: Budget
) -> Iterator[list[int]]:
    for digits in solutions:
        if (is_allowed := _is_allowed(digits, engine, puzzle, budget)) is None:
            raise WorkLimitError
        if is_allowed:
            yield digits
        work.spend(_TURNS_TO_ASK)


def ruled_wrong(answer: Attempt, symptom: str, why: str, output: str | None = None) -> Attempt:
    fault = Fault(symptom, f"gave a wrong answer: {why}", output)
    return answer._replace(status="wrong", fault=fault)


def require_right(answer: Attempt, engine: Engine, puzzle: Puzzle) -> None:
    """Raise `VerificationError` if the answer was ruled `wrong`."""
    if answer.status == "wrong" and (fault := answer.fault):
        name = "the DFS"
        if isinstance(engine, CpSat):
            name = f"CP-SAT on the encoding {engine.encoding.name}"
            if engine.encoding.is_own and fault.missed is None:
                name = f"the encoding {engine.encoding.name} is wrong: it"
        missed = "" if fault.missed is None else answer_text(grid_of(puzzle, fault.missed))
        raise VerificationError(f"{name} {fault.text}", missed)


def blame_for(missed: Sequence[int], engine: CpSat, puzzle: Puzzle, budget: Budget) -> str:
    """Who is at fault that CP-SAT has missed this solution: the encoding or the solver."""
    return _blame(engine, _is_allowed(missed, engine, puzzle, budget))


def _is_allowed(
    digits: Sequence[int], engine: CpSat, puzzle: Puzzle, budget: Budget
) -> bool | None:
    """Whether CP-SAT solves the model with its cells fixed to these digits. None is no verdict."""
    with suppress(TimeLimitError):
        model = engine.build(puzzle, budget)
        model.fix(digits)
        model.drop_preferences()
        return CpSat(model=model).start(puzzle, budget).first() is not None
    return None


def _blame(engine: CpSat, is_allowed: bool | None) -> str:
    if is_allowed is None:
        return "it missed this solution, and no time was left to find out why"
    if is_allowed:
        settings = f", with this setting of {', '.join(engine.params)}" if engine.params else ""
        return f"CP-SAT missed a solution that your model allows{settings}"
    return f"{'your' if engine.encoding.is_own else 'the'} encoding forbids this solution"


def _without_unusual_parameters(
    answer: Attempt, claim: Claim, engine: CpSat, puzzle: Puzzle, budget: Budget, goal: Goal
) -> Attempt:
    """Let a claim stand that the DFS could not confirm, unless it may rest on a parameter.

    Some of CP-SAT's hundreds of parameters make it lose solutions. So if the user has set any that
    are not known to be safe, it must reach the same verdict without them.
    """
    from kakuro_cp.cpsat.parameters import TRUSTED

    trusted = {name: value for name, value in engine.params.items() if name in TRUSTED}
    if trusted != engine.params:
        again = attempt(replace(engine, params=trusted, log=None), puzzle, budget, goal)
        if not by_the_rules(again, puzzle).is_decided:
            return answer._replace(status="unknown", solutions=())
        ruling, missed = judge(claim, again.solutions, are_all=False)
        if ruling == "refuted":
            return refuted(answer, claim, missed, _blame(engine, is_allowed=True))
    return answer._replace(is_unconfirmed=True)
