"""Puts one question to both engines in full, and raises `VerificationError` unless they agree."""

from dataclasses import replace

from kakuro_cp.cpsat.encoding import ENCODINGS, PLAIN
from kakuro_cp.errors import VerificationError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, grid_of
from kakuro_cp.puzzle.rules import evident_contradiction
from kakuro_cp.solving.attempt import Attempt, Goal, attempt
from kakuro_cp.solving.claims import claim_of, judge
from kakuro_cp.solving.confirm import blame_for, by_the_rules, require_right
from kakuro_cp.solving.engines import CpSat, Dfs, Engine
from kakuro_cp.solving.result import EngineAnswer


def cross_checked(
    cpsat: CpSat,
    dfs: Dfs,
    preferred: Engine,
    puzzle: Puzzle,
    budget: Budget,
    goal: Goal,
    notes: list[str],
) -> tuple[Engine, Attempt, tuple[EngineAnswer, ...]]:
    """The run to report, and each engine's answer.

    The run is the `preferred` engine's, unless only the other had a verdict.
    """

    def run(engine: Engine, budget: Budget) -> tuple[Engine, Attempt]:
        answer = by_the_rules(attempt(engine, puzzle, budget, goal), puzzle)
        require_right(answer, engine, puzzle)
        return engine, answer

    by_dfs = run(dfs, budget.share(0.5))
    runs = [run(cpsat, budget), by_dfs]
    # "No solution" and "none smaller" rest on `can_mask` in both engines, so they are also put to
    # `plain`, which does not use it.
    rests_on_tables = goal == "smallest" or not any(answer.solutions for _, answer in runs)
    if rests_on_tables and cpsat.encoding != PLAIN and not evident_contradiction(puzzle):
        runs.append(run(replace(cpsat, encoding=PLAIN), budget))
    answers = tuple(_summary(engine, answer, puzzle) for engine, answer in runs)
    _require_agreement(runs, answers, puzzle, budget, goal)
    if late := [name_of(each) for each in answers if each.status == "unknown"]:
        notes.append(f"not cross-checked: {' and '.join(late)} had no verdict within the limit")
    engine, answer = max(runs[:2], key=lambda run: (run[1].is_decided, run[0] is preferred))
    stats = replace(answer.stats, seconds=sum(each.seconds for each in answers))
    return engine, answer._replace(stats=stats), answers


def name_of(answer: EngineAnswer) -> str:
    if answer.engine == "dfs":
        return "the DFS"
    if answer.encoding not in ENCODINGS:
        return f"CP-SAT with {answer.encoding}"
    return "plain CP-SAT" if answer.encoding == "plain" else "CP-SAT"


def _summary(engine: Engine, answer: Attempt, puzzle: Puzzle) -> EngineAnswer:
    encoding = engine.encoding.name if isinstance(engine, CpSat) else None
    seconds = answer.stats.seconds
    if answer.status == "solved":
        solution = grid_of(puzzle, answer.solutions[0])
        return EngineAnswer(engine.name, encoding, "solved", seconds, solution)
    return EngineAnswer(
        engine.name, encoding, "unsolvable" if answer.is_decided else "unknown", seconds, None
    )


def _require_agreement(
    runs: list[tuple[Engine, Attempt]],
    answers: tuple[EngineAnswer, ...],
    puzzle: Puzzle,
    budget: Budget,
    goal: Goal,
) -> None:
    """Every solution has been checked by the rules, so an engine that lacks one is wrong."""
    solutions = sorted(digits for _, run in runs for digits in map(list, run.solutions))
    for (engine, run), answer in zip(runs, answers, strict=True):
        if not (claim := claim_of(run, goal)):
            continue
        ruling, missed = judge(claim, solutions, are_all=False)
        if ruling != "refuted":
            continue
        decided = (each for each in answers if each.status != "unknown")
        dispute = ": " + ", ".join(f"{name_of(each)} says {each.status}" for each in decided)
        if claim.is_smallest:
            dispute = f" on which solution is the smallest: {name_of(answer)} misses one"
        blame = "the DFS missed this solution"
        if isinstance(engine, CpSat):
            blame = blame_for(missed, engine, puzzle, budget)
        shown = answer_text(grid_of(puzzle, missed))
        raise VerificationError(f"the engines disagree{dispute}; {blame}", shown)
