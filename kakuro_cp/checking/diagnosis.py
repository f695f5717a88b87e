"""Why a puzzle has no solution, put together from its broken parts."""

from dataclasses import replace

from kakuro_cp.budget import Budget
from kakuro_cp.cells import Run
from kakuro_cp.checking.conflicts import BrokenPart
from kakuro_cp.checking.report import Check, Given, Repair
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.parts import connected_parts, isolate
from kakuro_cp.puzzle import Puzzle


def with_diagnosis(report: Check, budget: Budget) -> Check:
    try:
        broken, rest_is_unique = _broken_parts(report.puzzle, budget)
    except TimeLimitError:
        return replace(report, reason=report.reason or "the clues conflict", complete=False)
    runs, first = broken[0]
    drop: list[Run] = []

    def mend(budget: Budget) -> None:
        if len(broken) == 1:
            first.find_repairs(budget)
        if not first.repairs:
            drop.extend(_fewest_to_drop(broken, budget))

    def explain(budget: Budget) -> None:
        first.minimise(budget)
        first.find_givens_involved(budget)

    complete = run_stages(budget, mend, explain)
    cells = [cell for run in runs if run.direction == "across" for cell in run.cells]
    givens = {Given(*cells[i], first.part.givens[i]): mends for i, mends in first.givens.items()}
    repairs = [
        Repair(*runs[index][:3], runs[index].clue or 0, total, unique and rest_is_unique)
        for (index, total), unique in first.repairs.items()
    ]
    return replace(
        report,
        reason=report.reason or _conflict_reason(len(first.conflict), bool(givens)),
        conflict=tuple(sorted(runs[index] for index in first.conflict)),
        conflict_givens=tuple(sorted(givens)),
        repairs=tuple(sorted(repairs, key=_likelihood)),
        drop=tuple(drop),
        suspect_givens=tuple(
            sorted(g for g, mends in givens.items() if mends and len(broken) == 1)
        ),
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


def _likelihood(repair: Repair) -> tuple[bool, int, int, int]:
    return not repair.unique, slip_rank(repair.clue, repair.should_be), repair.row, repair.col
