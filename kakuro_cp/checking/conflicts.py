"""Why a connected puzzle has no solution: conflicting clues, and the changes that mend it.

A question with two clues dropped takes a millisecond. One with most clues dropped is a loose grid,
and can take seconds. So suspects are picked by propagation alone, and every search on the way to a
repair keeps all the other clues. Only `minimise` searches loose grids.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from kakuro_cp.checking.slips import is_likely, slip_rank
from kakuro_cp.dfs import Adaptive
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import imbalances, runs_outwards
from kakuro_cp.puzzle.rules import run_faults, sum_range
from kakuro_cp.solving.portfolio import portfolio

# A hard question is put off until the easy ones have made the conflict smaller.
_EASY_TURNS = 10
_GROUP = 8
_FEWEST_GROUPS = 3
_TURNS_PER_GROUP = 5


class Change(NamedTuple):
    """A clue, by the index of its run, and its new sum."""

    run: int
    total: int


def shrink(items: list[int], fails: Callable[[list[int]], bool]) -> list[int]:
    """A minimal subset of `items` that still fails, by halving (Junker's QuickXplain)."""

    def needed(background: list[int], suspects: list[int], grown: bool) -> list[int]:
        if grown and fails(background):
            return []
        if len(suspects) <= 1:
            return suspects
        first, second = suspects[: len(suspects) // 2], suspects[len(suspects) // 2 :]
        from_second = needed(background + first, second, True)
        return needed(background + from_second, first, bool(from_second)) + from_second

    return needed([], items, True)


class BrokenPart:
    """Questions about one unsolvable part. Clues are named by their index in its runs.

    `conflict` is at all times a set of clues that cannot hold together with the givens. After a
    `TimeLimitError`, each method can be called again, and keeps what it had found.
    """

    def __init__(self, part: Puzzle) -> None:
        self.part = part
        self.clued = [index for index, run in enumerate(part.runs) if run.clue is not None]
        self.is_fully_clued = len(self.clued) == len(part.runs)
        self.conflict = self.clued
        # By change, whether the solution is then unique.
        self.repairs: dict[Change, bool] = {}
        # By cell, whether rubbing that given out leaves a solution.
        self.givens: dict[int, bool] = {}
        self._necessary: set[int] = set()
        self._tried: set[Change] = set()
        # The last solution found, with whichever clues were changed for it.
        self._near: list[int] | None = None
        # By how much the across clues add up to more than the down clues, if all are there.
        self._excess = sum(each.across - each.down for each in imbalances([list(part.runs)]))
        # Sets of clues that cannot all hold, and whether dropping these or those leaves a solution.
        self._known_conflicts: list[frozenset[int]] = []
        self._solvable_without: dict[frozenset[int], bool] = {}

    def localise(self, budget: Budget) -> None:
        """Cut `conflict` down cheaply, to a single clue if one is wrong on the face of it."""
        self.conflict = self.suspects(frozenset(), budget)

    def suspects(self, dropped: frozenset[int], budget: Budget) -> list[int]:
        """With these clues dropped there is still no solution. One of those returned is wrong."""
        if not any(map(dropped.isdisjoint, self._known_conflicts)):
            kept = [index for index in self.clued if index not in dropped]
            self._known_conflicts.append(frozenset(self._quick_conflict(kept, budget)))
        left = [each for each in self._known_conflicts if dropped.isdisjoint(each)]
        smallest = min(left, key=len)
        return sorted(smallest)

    def last_suspects(self, dropped: frozenset[int], budget: Budget) -> Iterator[int]:
        """Each clue whose dropping, beside these, leaves a solution. It is in every conflict."""
        suspects = frozenset(self.suspects(dropped, budget))
        in_all = suspects.intersection(*filter(dropped.isdisjoint, self._known_conflicts))
        for index in self._not_cleared(sorted(in_all), dropped, budget):
            if self.is_solvable_without(dropped | {index}, budget):
                yield index

    def _not_cleared(
        self, suspects: list[int], dropped: frozenset[int], budget: Budget
    ) -> Iterator[int]:
        """One search clears a whole group, if dropping all of it still leaves no solution.

        A group is scattered over the grid, which therefore stays tight.
        """
        groups = len(suspects) // _GROUP
        if groups < _FEWEST_GROUPS:
            yield from suspects
            return
        for start in range(groups):
            group = suspects[start::groups]
            with suppress(WorkLimitError):
                turns = WorkBudget(budget, _TURNS_PER_GROUP)
                if not self.is_solvable_without(dropped.union(group), turns):
                    continue
            yield from group

    def is_solvable_without(self, dropped: frozenset[int], budget: Budget) -> bool:
        if any(map(dropped.isdisjoint, self._known_conflicts)):
            return False
        if dropped not in self._solvable_without:
            self._solvable_without[dropped] = self._count(dict.fromkeys(dropped), 1, budget) > 0
        return self._solvable_without[dropped]

    def rank(self, change: Change) -> int:
        return slip_rank(self.part.runs[change.run].clue or 0, change.total)

    def sums_to_try(self, index: int, only_likely: bool, made: Change | None = None) -> list[int]:
        """The other sums that a clue could have, once another change is `made`."""
        run = self.part.runs[index]
        sums: Iterable[int] = sum_range(len(run.cells))
        if self.is_fully_clued:
            # Only one sum makes the across and the down total agree.
            excess = self._excess + (self._added_excess(made) if made else 0)
            balanced = (run.clue or 0) + (-excess if run.direction == "across" else excess)
            sums = [balanced] if balanced in sums else []
        return [
            total
            for total in sums
            if total != run.clue and (not only_likely or is_likely(run.clue or 0, total))
        ]

    def _added_excess(self, change: Change) -> int:
        run = self.part.runs[change.run]
        rise = change.total - (run.clue or 0)
        return rise if run.direction == "across" else -rise

    def count_with(self, changes: list[Change], budget: Budget) -> int:
        """0 for no solution, 1 for a unique one, and 2 for several."""
        if found := self._count(dict(changes), 2, budget):
            self._solvable_without[frozenset(change.run for change in changes)] = True
        return found

    def _count(self, changes: Mapping[int, int | None], most: int, budget: Budget) -> int:
        """One question's solution is mostly right for the next, so that starts from it."""
        search = portfolio(self.part, budget, clues=changes, near=self._near)
        if found := list(islice(search.solutions(), most)):
            self._near = found[0]
        return len(found)

    def find_repairs(self, budget: Budget, only_likely: bool = False) -> None:
        """Each change of one clue that leaves a solution, the likeliest slips first.

        Such a clue is in every conflict.
        """
        sums = {index: self.sums_to_try(index, only_likely) for index in self.conflict}
        suspects = [index for index in self.conflict if sums[index]]
        changes = [
            Change(index, total)
            for index in self._not_cleared(suspects, frozenset(), budget)
            for total in sums[index]
        ]
        for change in sorted(changes, key=self.rank):
            if change in self._tried:
                continue
            # One question with the clue dropped can rule out all its sums.
            dropped = frozenset([change.run])
            may_help = len(sums[change.run]) == 1 or self.is_solvable_without(dropped, budget)
            if may_help and (found := self.count_with([change], budget)):
                self._necessary.add(change.run)
                self.repairs[change] = found == 1
            self._tried.add(change)
        if not only_likely:
            # A solution without a clue would give it some other sum, and all have been tried.
            mended = {change.run for change in self.repairs}
            for index in self.conflict:
                self._solvable_without[frozenset([index])] = index in mended

    def fewest_to_drop(self, budget: Budget) -> list[int] | None:
        """A smallest set of clues without which there is a solution; None if the givens clash."""
        if any(self.part.givens) and not self.is_solvable_without(frozenset(self.clued), budget):
            return None
        size = 1
        while not (found := self._known_drop(size) or self._drop(frozenset(), size, budget)):
            size += 1
        return sorted(found)

    def _known_drop(self, size: int) -> frozenset[int] | None:
        known = (clues for clues, is_enough in self._solvable_without.items() if is_enough)
        return next((clues for clues in known if len(clues) == size), None)

    def _drop(self, dropped: frozenset[int], more: int, budget: Budget) -> frozenset[int] | None:
        """Dropping these is not enough. So many more, if that many are."""
        budget.check()
        if more == 1:
            last = next(self.last_suspects(dropped, budget), None)
            return None if last is None else dropped | {last}
        for index in self.suspects(dropped, budget):
            if found := self._drop(dropped | {index}, more - 1, budget):
                return found
        return None

    def minimise(self, budget: Budget) -> None:
        """Shrink `conflict` until dropping any one clue of it leaves a solution."""
        for turns in (_EASY_TURNS, math.inf):
            for index in self.conflict:
                if index not in self._necessary:
                    with suppress(WorkLimitError):
                        self._try_without(index, budget, turns)

    def _try_without(self, index: int, budget: Budget, turns: float) -> None:
        others = [other for other in self.conflict if other != index]
        if self._keeping(others, WorkBudget(budget, turns)).first() is None:
            self.conflict = others
        else:
            self._necessary.add(index)

    def find_givens_involved(self, budget: Budget) -> None:
        """A minimal set of givens that the conflict rests on. It has all that would mend it."""
        givens = [index for index, digit in enumerate(self.part.givens) if digit]

        def fails(kept: list[int]) -> bool:
            dropped = dict.fromkeys(set(givens).difference(kept), 0)
            return self._keeping(self.conflict, budget, dropped).first() is None

        self.givens = dict.fromkeys(shrink(givens, fails) if givens else [], False)
        for index in self.givens:
            self.givens[index] = portfolio(self.part, budget, givens={index: 0}).first() is not None

    def _keeping(
        self, kept: list[int], budget: Budget, givens: dict[int, int] | None = None
    ) -> Adaptive:
        dropped = dict.fromkeys(set(self.clued).difference(kept))
        return portfolio(self.part, budget, clues=dropped, givens=givens)

    def _quick_conflict(self, clues: list[int], budget: Budget) -> list[int]:
        """A few of the clues that propagation alone refutes, or all if it needs search."""
        for index in clues:
            run = self.part.runs[index]
            held = [self.part.givens[cell] for cell in run.indices]
            if run.clue not in sum_range(len(held)) or (any(held) and any(run_faults(run, held))):
                return [index]

        def fails(kept: list[int]) -> bool:
            return self._keeping(kept, budget).refuted_by_propagation()

        search = self._keeping(clues, budget)
        if not search.refuted_by_propagation():
            return clues
        # Halving prefers early clues, and those near the failure give the smallest conflict.
        outwards = runs_outwards(self.part, search.failed_run())
        kept = set(clues)
        return shrink([index for index in outwards if index in kept], fails)
