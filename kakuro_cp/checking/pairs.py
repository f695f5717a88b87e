"""Finds two likely slips (mistyped clues) that together explain why a puzzle has no solution."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.slips import is_likely, two_clue_cells
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle.rules import sum_range

# There may be thousands of pairs to try, so the search ends after this much work.
_TURNS = 600
_TURNS_PER_FIRST_CHANGE = 100

Found = tuple[Change, Change, bool]
"""Two changes, and whether the solution is then unique."""


def swaps_within(broken: BrokenPart, budget: Budget) -> Iterator[Found]:
    """Yield the changes for each clue cell whose two sums, if swapped, leave a solution."""
    runs = broken.part.runs
    for across, down in two_clue_cells(broken.part):
        if across in broken.conflict or down in broken.conflict:
            one, other = Change(across, runs[down].clue or 0), Change(down, runs[across].clue or 0)
            if one.total and other.total and (found := broken.count_with([one, other], budget)):
                yield one, other, found == 1


def pairs_within(broken: BrokenPart, budget: Budget) -> Iterator[Found]:
    """Yield pairs of likely slips in one part that together leave a solution.

    One clue of such a pair must be in the conflict. Once it is changed, the other is a single
    repair.
    """
    effort = WorkBudget(budget, _TURNS)
    with suppress(WorkLimitError):
        enough_alone = []
        for first in broken.conflict:
            dropped = frozenset([first])
            if broken.is_solvable_without(dropped, effort):
                enough_alone.append(first)
                continue
            for second in broken.last_suspects(dropped, effort):
                for change in _likely_changes(broken, first):
                    yield from _completions_at(broken, change, second, effort)
        # If dropping one clue already leaves a solution, that says nothing about where a second
        # slip is. So each likely sum of that clue is tried, and a single repair looked for after
        # it.
        changes = [change for first in enough_alone for change in _likely_changes(broken, first)]
        for change in sorted(changes, key=broken.rank):
            effort.check()
            yield from _completions(broken, change, WorkBudget(effort, _TURNS_PER_FIRST_CHANGE))


def pairs_across(one: BrokenPart, other: BrokenPart, budget: Budget) -> Iterator[Found]:
    """Yield pairs of likely slips for two unsolvable parts, one slip in each."""
    for each in (one, other):
        with suppress(WorkLimitError):
            each.find_repairs(WorkBudget(budget, _TURNS), only_likely=True)
    for first, second in product(one.repairs, other.repairs):
        yield first, second, one.repairs[first] and other.repairs[second]


def _likely_changes(broken: BrokenPart, index: int) -> list[Change]:
    run = broken.part.runs[index]
    sums = (total for total in sum_range(len(run.cells)) if is_likely(run.clue or 0, total))
    return [change for total in sums if (change := Change(index, total)) not in broken.repairs]


def _completions_at(
    broken: BrokenPart, made: Change, index: int, budget: Budget
) -> Iterator[Found]:
    for total in broken.sums_to_try(index, only_likely=True, made=made):
        second = Change(index, total)
        if second not in broken.repairs and (found := broken.count_with([made, second], budget)):
            yield made, second, found == 1


def _completions(broken: BrokenPart, made: Change, budget: Budget) -> Iterator[Found]:
    rest = BrokenPart(broken.part.with_clue(broken.part.runs[made.run], made.total))
    rest.conflict = [index for index in rest.clued if index != made.run]
    with suppress(WorkLimitError):
        rest.find_repairs(budget, only_likely=True)
    for second, is_unique in rest.repairs.items():
        if second not in broken.repairs:
            yield made, second, is_unique
