"""Finds the clues that conflict in an unsolvable puzzle, and the changes that would mend it.

A *conflict* is a set of clues that cannot all hold, and a minimal one is a minimal unsatisfiable
subset. A search with two clues dropped takes a millisecond, but one with most clues dropped can
take seconds. So conflicts are at first found by propagation alone, and every search for a repair
keeps all the other clues. Most clues are dropped only to minimise a conflict, and to test the
givens.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from kakuro_cp.checking.slips import is_likely, slip_rank
from kakuro_cp.dfs import Adaptive
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, with_clues, with_repeats_allowed
from kakuro_cp.puzzle.parts import imbalances, runs_outwards
from kakuro_cp.puzzle.rules import run_faults, sum_range
from kakuro_cp.solving.portfolio import portfolio

# `minimise` first gives each search this many turns (a turn is about a millisecond of search). It
# returns to the hard searches when the easy ones have made the conflict smaller.
_EASY_TURNS = 10
# Clues that may be wrong are tested in groups of about this size, if they make enough groups.
_GROUP = 8
_FEWEST_GROUPS = 3
_TURNS_PER_GROUP = 5


class Change(NamedTuple):
    """A clue, by the index of its run, and its new sum."""

    run: int
    total: int


def shrink(items: list[int], fails: Callable[[list[int]], bool]) -> list[int]:
    """A minimal subset of `items` that still fails. This is QuickXplain (Junker, 2004)."""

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
    """An unsolvable connected part of a grid. A clue is named by the index of its run.

    `conflict` is at all times a set of clues that cannot hold together with the givens. After a
    `TimeLimitError`, each method can be called again, and keeps what it had found.
    """

    def __init__(self, part: Puzzle) -> None:
        self.part = part
        self.clued = [index for index, run in enumerate(part.runs) if run.clue is not None]
        self.is_fully_clued = len(self.clued) == len(part.runs)
        self.conflict = self.clued
        # Each single change that leaves a solution, and whether that solution is unique.
        self.repairs: dict[Change, bool] = {}
        # For each given that the conflict needs, whether removing it alone leaves a solution.
        self.givens: dict[int, bool] = {}
        self._necessary: set[int] = set()
        self._tried: set[Change] = set()
        # The last solution found, with whichever clues were changed for it.
        self._near: list[int] | None = None
        # The total of the across clues less that of the down clues, or 0 if some run is unclued.
        self._excess = sum(each.across - each.down for each in imbalances([list(part.runs)]))
        # What earlier searches have shown: conflicts, and whether there is a solution when a
        # certain set of clues is dropped.
        self._known_conflicts: list[frozenset[int]] = []
        self._solvable_without: dict[frozenset[int], bool] = {}

    def localise(self, budget: Budget) -> None:
        """Make `conflict` smaller without any search.

        A clue that its own run cannot meet is a conflict by itself.
        """
        self.conflict = self.suspects(frozenset(), budget)

    def suspects(self, dropped: frozenset[int], budget: Budget) -> list[int]:
        """The smallest known conflict among the clues that are not `dropped`.

        The caller must know that those clues have no solution.
        """
        if not any(map(dropped.isdisjoint, self._known_conflicts)):
            kept = [index for index in self.clued if index not in dropped]
            self._known_conflicts.append(frozenset(self._quick_conflict(kept, budget)))
        left = [each for each in self._known_conflicts if dropped.isdisjoint(each)]
        smallest = min(left, key=len)
        return sorted(smallest)

    def last_suspects(self, dropped: frozenset[int], budget: Budget) -> Iterator[int]:
        """Yield each further clue that, dropped together with `dropped`, leaves a solution.

        Such a clue must be in every conflict that is left, so only those clues are tried.
        """
        suspects = frozenset(self.suspects(dropped, budget))
        in_all = suspects.intersection(*filter(dropped.isdisjoint, self._known_conflicts))
        for index in self._not_cleared(sorted(in_all), dropped, budget):
            if self.is_solvable_without(dropped | {index}, budget):
                yield index

    def _not_cleared(
        self, suspects: list[int], dropped: frozenset[int], budget: Budget
    ) -> Iterator[int]:
        """Yield the suspects that a quick test of their group does not rule out.

        If dropping a whole group still leaves no solution, then dropping one of its clues cannot
        help. A group's clues are far apart, so the grid stays tight and the search quick.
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
        """The other sums that the clue of the run `index` could have.

        `made` is a change to another clue that is assumed as well. With `only_likely`, a sum is
        kept only if it could easily have been mistyped as this clue.
        """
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
        """Count solutions after these changes: 0 for none, 1 for one, and 2 for several."""
        if found := self._count(dict(changes), 2, budget):
            self._solvable_without[frozenset(change.run for change in changes)] = True
        return found

    def _count(self, changes: Mapping[int, int | None], most: int, budget: Budget) -> int:
        """Count up to `most` solutions with these clues changed. A change to None drops a clue.

        The search tries the last solution's digits first, since most of them are still right.
        """
        search = portfolio(self.part, budget, clues=changes, near=self._near)
        if found := list(islice(search.solutions(), most)):
            self._near = found[0]
        return len(found)

    def find_repairs(self, budget: Budget, only_likely: bool = False) -> None:
        """Fill `repairs` with each change of one clue that leaves a solution, likeliest first.

        Such a clue is in every conflict, so only the clues of `conflict` are tried.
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
            # If there is no solution even with the clue dropped, none of its other sums need be
            # tried.
            dropped = frozenset([change.run])
            may_help = len(sums[change.run]) == 1 or self.is_solvable_without(dropped, budget)
            if may_help and (found := self.count_with([change], budget)):
                self._necessary.add(change.run)
                self.repairs[change] = found == 1
            self._tried.add(change)
        if not only_likely:
            # Every other sum of each clue has now been tried. So dropping a clue leaves a solution
            # exactly if it has a repair.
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
        """Add `more` clues to `dropped`, so that there is a solution without them all.

        Dropping only `dropped` must leave no solution. Returns None if no such clues exist.
        """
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
        """Fill `givens` with a minimal set of givens that the conflict needs.

        Any given whose removal alone would leave a solution is sure to be in that set.
        """
        givens = [index for index, digit in enumerate(self.part.givens) if digit]

        def fails(kept: list[int]) -> bool:
            dropped = dict.fromkeys(set(givens).difference(kept), 0)
            return self._keeping(self.conflict, budget, dropped).first() is None

        self.givens = dict.fromkeys(shrink(givens, fails) if givens else [], False)
        for index in self.givens:
            self.givens[index] = portfolio(self.part, budget, givens={index: 0}).first() is not None

    def unclued_runs_involved(self, budget: Budget) -> list[int]:
        """A minimal set of unclued runs whose rule against repeats the conflict needs."""
        runs = self.part.runs
        unclued = [index for index, run in enumerate(runs) if not run.clue and len(run.cells) > 1]
        if not unclued:
            return []
        dropped = {runs[index]: None for index in self.clued if index not in self.conflict}
        spare = {cell: 0 for i, cell in enumerate(self.part.cells) if i not in self.givens}
        core = with_clues(self.part, dropped).with_givens(spare)

        def fails(kept: list[int]) -> bool:
            relaxed = with_repeats_allowed(core, [runs[i] for i in unclued if i not in kept])
            return Adaptive(relaxed, budget).first() is None

        return shrink(unclued, fails)

    def _keeping(
        self, kept: list[int], budget: Budget, givens: dict[int, int] | None = None
    ) -> Adaptive:
        dropped = dict.fromkeys(set(self.clued).difference(kept))
        return portfolio(self.part, budget, clues=dropped, givens=givens)

    def _quick_conflict(self, clues: list[int], budget: Budget) -> list[int]:
        """A minimal subset of `clues` that propagation refutes, or all of them if there is none."""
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
        # QuickXplain prefers the clues that come first, so put those nearest the failure first.
        # They give the smallest conflict.
        outwards = runs_outwards(self.part, search.failed_run())
        kept = set(clues)
        return shrink([index for index in outwards if index in kept], fails)
