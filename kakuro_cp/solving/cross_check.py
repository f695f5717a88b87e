"""Puts one question to both engines, and raises `VerificationError` unless they agree."""

from typing import NamedTuple

from kakuro_cp.cpsat.encoding import ENCODINGS, PLAIN
from kakuro_cp.errors import VerificationError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.rules import evident_contradiction, verified_grid
from kakuro_cp.solving.attempt import Attempt, Goal, Settings, attempt
from kakuro_cp.solving.result import Engine, EngineAnswer


class CrossCheck(NamedTuple):
    """`chosen` is the attempt to report: the preferred engine's, unless it had no verdict."""

    chosen: Attempt
    answers: tuple[EngineAnswer, ...]
    notes: list[str]


def cross_checked(
    puzzle: Puzzle, preferred: Engine, settings: Settings, budget: Budget, goal: Goal
) -> CrossCheck:
    by_dfs = attempt(puzzle, "dfs", settings, budget.share(0.5), goal)
    by_cpsat = attempt(puzzle, "cpsat", settings, budget, goal)
    answers = [_answer(puzzle, by_cpsat, settings.encoding.name), _answer(puzzle, by_dfs, None)]
    # A solution is checked against the rules. But "no solution" and "none smaller" rest on
    # `can_mask` in both engines, so they are also put to `plain`, which does not use it.
    rests_on_tables = goal == "smallest" or not (by_dfs.solutions or by_cpsat.solutions)
    if rests_on_tables and settings.encoding != PLAIN and not evident_contradiction(puzzle):
        by_plain = attempt(puzzle, "cpsat", settings._replace(encoding=PLAIN), budget, goal)
        answers.append(_answer(puzzle, by_plain, PLAIN.name))

    finished = [each for each in answers if each.status != "unknown"]
    if len({each.status for each in finished}) > 1:
        verdicts = ", ".join(f"{name_of(each)} says {each.status}" for each in finished)
        raise VerificationError(f"the engines disagree: {verdicts}")
    if goal == "smallest" and len({each.solution for each in finished}) > 1:
        larger = name_of(max(finished, key=lambda each: str(each.solution)))
        cause = f"the engines disagree on which solution is the smallest: {larger} misses one"
        raise VerificationError(cause)
    notes = []
    if late := [name_of(each) for each in answers if each.status == "unknown"]:
        notes.append(f"not cross-checked: {' and '.join(late)} had no verdict within the limit")
    first, second = (by_dfs, by_cpsat) if preferred == "dfs" else (by_cpsat, by_dfs)
    chosen = second if second.finished and not first.finished else first
    return CrossCheck(chosen, tuple(answers), notes)


def name_of(answer: EngineAnswer) -> str:
    if answer.engine == "dfs":
        return "the DFS"
    if answer.encoding not in ENCODINGS:
        return f"CP-SAT with {answer.encoding}"
    return "plain CP-SAT" if answer.encoding == "plain" else "CP-SAT"


def _answer(puzzle: Puzzle, found: Attempt, encoding: str | None) -> EngineAnswer:
    answer = EngineAnswer(found.engine, encoding, found.status, found.stats().seconds, None)
    if found.status != "solved":
        return answer
    return answer._replace(solution=verified_grid(puzzle, found.solutions[0], name_of(answer)))
