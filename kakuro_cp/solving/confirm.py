"""Confirms what an engine has said: a solution by the rules, and anything else by the DFS.

"No solution", "none smaller", "no other" and a count are *claims*: each says that some solutions do
not exist. The rules cannot check a claim, so the DFS looks for a solution that refutes it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError, VerificationError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, grid_of
from kakuro_cp.puzzle.rules import first_fault, verified_grid
from kakuro_cp.solving.attempt import Attempt, Fault, Goal, Solutions, attempt
from kakuro_cp.solving.engines import CpSat, Engine
from kakuro_cp.solving.portfolio import TURNS_PER_EFFORT

# The DFS gets as much work as CP-SAT spent. CP-SAT hardly counts the work of its presolve, so that
# is taken to be this many turns, and one more for each so many cells.
_LEAST_TURNS, _CELLS_PER_TURN = 50, 20
# What it costs to ask CP-SAT whether a model allows one grid.
_TURNS_TO_ASK = 5


def confirmed(
    answer: Attempt, engine: Engine, puzzle: Puzzle, budget: Budget, goal: Goal
) -> Attempt:
    """The engine's answer after its checks. If it fails one, its status is `wrong`."""
    answer = by_the_rules(answer, puzzle)
    if not isinstance(engine, CpSat) or not makes_a_claim(answer, goal):
        return answer
    turns = _LEAST_TURNS + len(puzzle.cells) / _CELLS_PER_TURN
    work = WorkBudget(budget, turns + TURNS_PER_EFFORT * answer.stats.effort)
    try:
        for missed in missed_solutions(puzzle, answer.solutions, goal, work):
            is_allowed = _is_allowed(missed, engine, puzzle, budget)
            # A model that the user has built may have extra rules, which rightly forbid it.
            if is_allowed or not engine.model:
                return refuted(answer, goal, missed, _blame(engine, is_allowed))
            if is_allowed is None:
                raise WorkLimitError
            work.spend(_TURNS_TO_ASK)
    except (WorkLimitError, TimeLimitError):
        return _without_unusual_parameters(answer, engine, puzzle, budget, goal)
    return answer


def is_unique(puzzle: Puzzle, solution: Sequence[int] | None, budget: Budget) -> bool | None:
    """Whether the puzzle has only one solution, or None unless a short search settles that.

    Starting from a known `solution`, even a large grid's second one is found at once.
    """
    work = WorkBudget(budget, _LEAST_TURNS + len(puzzle.cells) / _CELLS_PER_TURN)
    with suppress(WorkLimitError, TimeLimitError):
        found = Adaptive(puzzle, work, near=list(solution or ())).count_to_two()
        return found == 1 if found else None
    return None


def by_the_rules(answer: Attempt, puzzle: Puzzle) -> Attempt:
    """The answer, ruled `wrong` if one of its solutions breaks a rule or is given twice."""
    for digits in answer.solutions:
        if broken := first_fault(puzzle, digits):
            runs = ([digits[cell] for cell in run.indices] for run in puzzle.runs)
            has_repeat = any(len(set(held)) < len(held) for held in runs)
            symptom = "repeated digit" if has_repeat else "wrong digit"
            return ruled_wrong(answer, symptom, broken, _as_text(puzzle, digits))
    if len(answer.solutions) == 2 and answer.solutions[0] == answer.solutions[1]:
        return ruled_wrong(answer, "same solution", "it returned the same solution twice")
    return answer


def makes_a_claim(answer: Attempt, goal: Goal) -> bool:
    is_enough = len(answer.solutions) == {"first": 1, "two": 2}.get(goal)
    return answer.is_decided and not is_enough


def claim_of(answer: Attempt, goal: Goal) -> str:
    if not answer.solutions:
        return "there is no solution"
    return f"there is no {'smaller' if goal == 'smallest' else 'other'} solution"


def missed_solutions(
    puzzle: Puzzle, found: Solutions, goal: Goal, budget: Budget
) -> Iterator[list[int]]:
    """Yield the DFS's solutions that are not among those `found`, or are smaller than that one."""
    if goal == "smallest" and found:
        least = Adaptive(puzzle, budget).smallest()
        if least is None or least > list(found[0]):
            raise VerificationError("the engines disagree: the DFS misses CP-SAT's solution")
        if least < list(found[0]):
            yield least
            others = _every_solution(puzzle, budget)
            yield from (digits for digits in others if least < digits < list(found[0]))
    else:
        known = set(map(bytes, found))
        yield from (each for each in _every_solution(puzzle, budget) if bytes(each) not in known)


def _every_solution(puzzle: Puzzle, budget: Budget) -> Iterator[list[int]]:
    for digits in Adaptive(puzzle, budget).solutions():
        verified_grid(puzzle, digits, "the DFS")
        yield digits


def first_missed(answer: Attempt, known: Solutions, goal: Goal) -> Sequence[int] | None:
    """One of the `known` solutions that the answer's claim denies, if there is any."""
    found = list(map(list, answer.solutions))
    if goal == "smallest" and found:
        return next((each for each in known if list(each) < found[0]), None)
    return next((each for each in known if list(each) not in found), None)


def refuted(answer: Attempt, goal: Goal, missed: Sequence[int], blame: str) -> Attempt:
    claim = claim_of(answer, goal)
    fault = Fault("missed solution", f"wrongly says that {claim}; {blame}", claim, missed)
    return answer._replace(status="wrong", fault=fault)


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


def unconfirmed_note(answer: Attempt, goal: Goal) -> str:
    return f"only one engine has shown that {claim_of(answer, goal)}; the other had no verdict"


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
    answer: Attempt, engine: CpSat, puzzle: Puzzle, budget: Budget, goal: Goal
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
        if (missed := first_missed(answer, again.solutions, goal)) is not None:
            return refuted(answer, goal, missed, _blame(engine, is_allowed=True))
    return answer._replace(is_unconfirmed=True)


def _as_text(puzzle: Puzzle, digits: Sequence[int]) -> str:
    """As `solve` prints a grid. An unsound encoding may have put any number into a cell."""
    rows = grid_of(puzzle, digits)
    return "\n".join(" ".join("_" if each is None else str(each) for each in row) for row in rows)
