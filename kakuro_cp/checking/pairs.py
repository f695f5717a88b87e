"""Two likely slips that together explain why a puzzle has no solution."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from kakuro_cp.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.slips import UNLIKELY, slip_rank, two_clue_cells
from kakuro_cp.rules import sum_range

# The search is one of many small questions, whose cost grows with the part. It may ask this many,
# over the number of cells, and so ends alike on any machine.
_EFFORT = 600_000
# A full turn of search takes as long in a small part as in a large one.
_FULL_TURNS = 900
_TURNS_PER_FIRST_CHANGE = 400

Found = tuple[Change, Change, bool]
"""Two changes, and whether the solution is then unique."""


def is_likely(typed: int | None, meant: int) -> bool:
    return slip_rank(typed or 0, meant) < UNLIKELY


def swaps_within(broken: BrokenPart, budget: Budget) -> Iterator[Found]:
    """Each cell whose two sums, the other way round, leave a solution."""
    runs = broken.part.runs
    for across, down in two_clue_cells(broken.part):
        if across in broken.conflict or down in broken.conflict:
            one, other = Change(across, runs[down].clue or 0), Change(down, runs[across].clue or 0)
            if (
                one.total
                and other.total
                and (found := broken.count_with(dict([one, other]), budget))
            ):
                yield one, other, found == 1


def pairs_within(broken: BrokenPart, budget: Budget) -> Iterator[Found]:
    """One of a pair is in the conflict. With that one made, the other is a single repair."""
    effort = _effort(broken, budget)
    with suppress(WorkLimitError):
        enough_alone = []
        for first in broken.conflict:
            dropped = frozenset([first])
            if broken.is_solvable_without(dropped, effort):
                enough_alone.append(first)
                continue
            for second in broken.last_suspects(dropped, effort):
                for change in _likely_changes(broken, first):
                    yield from _completions(broken, change, second, effort)
        # Dropping such a clue hides where a second slip is, so each new sum is tried in turn.
        changes = [change for first in enough_alone for change in _likely_changes(broken, first)]
        changes.sort(key=lambda each: slip_rank(broken.part.runs[each.run].clue or 0, each.total))
        for change in changes:
            effort.check()
            with suppress(WorkLimitError):
                turns = WorkBudget(effort, _TURNS_PER_FIRST_CHANGE)
                rest = BrokenPart(broken.part.with_clue(broken.part.runs[change.run], change.total))
                rest.localise(turns)
                for second in set(rest.conflict) - {change.run}:
                    yield from _completions(broken, change, second, turns)


def _effort(broken: BrokenPart, budget: Budget) -> Budget:
    return WorkBudget(budget, _EFFORT // len(broken.part.cells), _FULL_TURNS)


def _likely_changes(broken: BrokenPart, index: int) -> list[Change]:
    run = broken.part.runs[index]
    changes = (Change(index, total) for total in sum_range(len(run.cells)))
    return [
        each for each in changes if is_likely(run.clue, each.total) and each not in broken.repairs
    ]


def _completions(broken: BrokenPart, made: Change, index: int, budget: Budget) -> Iterator[Found]:
    for total in broken.sums_to_try(index, made):
        second = Change(index, total)
        is_new = second not in broken.repairs and is_likely(broken.part.runs[index].clue, total)
        if is_new and (found := broken.count_with(dict([made, second]), budget)):
            yield made, second, found == 1


def pairs_across(one: BrokenPart, other: BrokenPart, budget: Budget) -> Iterator[Found]:
    """One slip in each of two parts."""
    with suppress(WorkLimitError):
        for each in (one, other):
            each.find_repairs(_effort(each, budget), is_likely)
    for first, second in product(one.repairs, other.repairs):
        yield first, second, one.repairs[first] and other.repairs[second]
