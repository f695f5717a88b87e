"""Why a puzzle has no solution, put together from its broken parts."""

from dataclasses import replace

from kakuro_cp.budget import Budget
from kakuro_cp.cells import Run
from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.givens import Blame, blame_givens
from kakuro_cp.checking.pairs import pairs_across, pairs_within
from kakuro_cp.checking.report import Check, Given, Pair, Repair, ranking
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.parts import connected_parts, isolate
from kakuro_cp.puzzle import Puzzle

_MOST_PAIRS = 50


def with_diagnosis(report: Check, budget: Budget) -> Check:
    try:
        broken, rest_is_unique = _broken_parts(report.puzzle, budget)
    except TimeLimitError:
        return replace(report, reason=report.reason or "the clues conflict", complete=False)
    runs, first = broken[0]
    drop: list[Run] = []
    pairs: set[Pair] = set()
    blamed: Blame | None = None

    def repair(runs: list[Run], change: Change, unique: bool) -> Repair:
        return Repair.of(runs[change.run], change.total, unique and rest_is_unique)

    def repairs() -> list[Repair]:
        return [repair(runs, *each) for each in first.repairs.items() if len(broken) == 1]

    def blame(budget: Budget) -> None:
        nonlocal blamed
        blamed = blame_givens(report.puzzle, budget)

    def mend(budget: Budget) -> None:
        if len(broken) == 1:
            first.find_repairs(budget)
        if not repairs():
            drop.extend(_fewest_to_drop(broken, budget))

    def explain(budget: Budget) -> None:
        first.minimise(budget)
        first.find_givens_involved(budget)

    def pair_up(budget: Budget) -> None:
        is_explained = any(r.unique and not slip_rank(r.clue, r.should_be) for r in repairs())
        if blamed or is_explained or len(broken) > 2:
            return
        last_runs, last = broken[-1]
        found = pairs_within(first, budget) if last is first else pairs_across(first, last, budget)
        for one, other, unique in found:
            early, late = sorted([repair(runs, one, unique), repair(last_runs, other, unique)])
            pairs.add(Pair((early, late), early.unique))

    complete = run_stages(budget, blame, mend, explain, pair_up)
    cells = [cell for run in runs if run.direction == "across" for cell in run.cells]
    givens = {Given(*cells[i], first.part.givens[i]): mends for i, mends in first.givens.items()}
    unlikeliness = ranking(report.puzzle)
    reason = report.reason or _conflict_reason(len(first.conflict), bool(givens))
    return replace(
        report,
        reason=blamed.reason if blamed else reason,
        conflict=tuple(sorted(runs[index] for index in first.conflict)),
        conflict_givens=tuple(sorted(givens)),
        repairs=tuple(sorted(repairs(), key=lambda each: unlikeliness([each]))),
        drop=tuple(drop),
        suspect_givens=tuple(
            sorted(g for g, mends in givens.items() if mends and len(broken) == 1)
        ),
        wrong_givens=blamed.givens if blamed and not blamed.together else (),
        pairs=tuple(sorted(pairs, key=lambda pair: unlikeliness(pair.changes))[:_MOST_PAIRS]),
        complete=complete,
    )


def _broken_parts(
    puzzle: Puzzle, budget: Budget
) -> tuple[list[tuple[list[Run], BrokenPart]], bool]:
    """Each unsolvable part with its runs in the puzzle, and whether all the others are unique."""
    broken = []
    rest_is_unique = True
    parts = connected_parts(puzzle)
    for runs in parts:
        part = isolate(puzzle, runs)
        found = Adaptive(part, budget).count_to_two() if len(parts) > 1 else 0
        if not found:
            broken.append((runs, BrokenPart(part)))
            broken[-1][1].localise(budget)
        rest_is_unique &= found < 2
    return broken, rest_is_unique


def _conflict_reason(clues: int, with_givens: bool) -> str:
    if clues == 0:
        return "the givens leave no way to keep the digits of each run different"
    subject = "one clue conflicts" if clues == 1 else f"{clues} clues conflict"
    return subject + (" with the givens" if with_givens else "")


def _fewest_to_drop(broken: list[tuple[list[Run], BrokenPart]], budget: Budget) -> list[Run]:
    drop = []
    for runs, part in broken:
        if (indices := part.fewest_to_drop(budget)) is None:
            return []
        drop += [runs[index] for index in indices]
    return sorted(drop)
