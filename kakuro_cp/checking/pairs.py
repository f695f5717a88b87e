"""Two likely slips that together explain why a puzzle has no solution."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from kakuro_cp.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.slips import UNLIKELY, slip_rank
from kakuro_cp.rules import sum_range

# The search is one of many small questions, whose cost grows with the part. It may ask this many,
# over the number of cells, and so ends alike on any machine.
_EFFORT = 1_000_000
_TURNS_PER_FIRST_CHANGE = 400


def is_likely(typed: int | None, meant: int) -> bool:
    return slip_rank(typed or 0, meant) < UNLIKELY


def pairs_within(broken: BrokenPart, budget: Budget) -> Iterator[tuple[Change, Change, bool]]:
    """Each comes with whether the solution is then unique. The likeliest are tried first.

    One of a pair is in the conflict. With that one made, the other is a single repair.
    """
    part = broken.part
    firsts = sorted(
        (slip_rank(part.runs[index].clue or 0, total), index, total)
        for index in broken.conflict
        for total in sum_range(len(part.runs[index].cells))
        if is_likely(part.runs[index].clue, total) and (index, total) not in broken.repairs
    )
    effort = WorkBudget(budget, _EFFORT // len(part.cells))
    for _, index, total in firsts:
        rest = BrokenPart(part.with_clue(part.runs[index], total))
        with suppress(WorkLimitError):
            turns = WorkBudget(effort, _TURNS_PER_FIRST_CHANGE)
            rest.localise(turns)
            rest.conflict = [other for other in rest.conflict if other != index]
            rest.find_repairs(turns, is_likely)
        for second, unique in rest.repairs.items():
            if second not in broken.repairs:
                yield Change(index, total), second, unique
        try:
            effort.check()
        except WorkLimitError:
            return


def pairs_across(
    one: BrokenPart, other: BrokenPart, budget: Budget
) -> Iterator[tuple[Change, Change, bool]]:
    """One slip in each of two parts."""
    with suppress(WorkLimitError):
        for each in (one, other):
            each.find_repairs(WorkBudget(budget, _EFFORT // len(each.part.cells)), is_likely)
    for first, second in product(one.repairs, other.repairs):
        yield first, second, one.repairs[first] and other.repairs[second]
