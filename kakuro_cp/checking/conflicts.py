"""Why a connected puzzle has no solution: conflicting clues, and the changes that mend it."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from kakuro_cp.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.checking import second_opinion
from kakuro_cp.dfs import Adaptive
from kakuro_cp.parts import imbalances
from kakuro_cp.puzzle import Puzzle, with_clues
from kakuro_cp.rules import run_faults, sum_range

# A hard question is put off until the easy ones have made the conflict smaller.
_EASY_TURNS = 10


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
        self.conflict = self.clued
        # By change, whether the solution is then unique.
        self.repairs: dict[Change, bool] = {}
        # By cell, whether rubbing that given out leaves a solution.
        self.givens: dict[int, bool] = {}
        self._necessary: set[int] = set()
        self._examined: set[int] = set()
        self._conflicts: list[list[int]] = []

    def localise(self, budget: Budget) -> None:
        """Cut `conflict` down cheaply, to a single clue if one is wrong on the face of it."""
        for index in self.conflict:
            run = self.part.runs[index]
            held = [self.part.givens[cell] for cell in run.indices]
            if run.clue not in sum_range(len(held)) or any(run_faults(run, held)):
                self.conflict = [index]
                return
        self.conflict = self._propagation_core(self.conflict, budget)

    def find_repairs(
        self, budget: Budget, is_wanted: Callable[[int | None, int], bool] = lambda *_: True
    ) -> None:
        """Each change of one clue that leaves a solution. Such a clue is in every conflict."""
        imbalance = next(imbalances([list(self.part.runs)]), None)
        if imbalance is None and len(self.clued) == len(self.part.runs):
            return  # The totals agree, and any one change would part them.
        for index in self.conflict:
            if index in self._examined:
                continue
            run = self.part.runs[index]
            sums: Collection[int] = sum_range(len(run.cells))
            if imbalance is not None:
                excess = imbalance.across - imbalance.down
                balanced = (run.clue or 0) - (excess if run.direction == "across" else -excess)
                sums = [balanced] if balanced in sums else []
            elif Adaptive(self.part, budget, clues={index: None}).first() is None:
                sums = []
            for total in filter(partial(is_wanted, run.clue), sums):
                if found := Adaptive(self.part, budget, clues={index: total}).count_to_two():
                    self._necessary.add(index)
                    self.repairs[Change(index, total)] = found == 1
            self._examined.add(index)

    def minimise(self, budget: Budget) -> None:
        """Shrink `conflict` until dropping any one clue of it leaves a solution."""
        self._shrink(partial(self._is_solvable, budget, _EASY_TURNS))
        self._shrink(partial(self._ask_twice, budget))
        self._shrink(partial(self._is_solvable, budget, math.inf))

    def find_givens_involved(self, budget: Budget) -> None:
        """A minimal set of givens that the conflict rests on. It has all that would mend it."""
        givens = [index for index, digit in enumerate(self.part.givens) if digit]

        def fails(kept: list[int]) -> bool:
            dropped = dict.fromkeys(set(givens).difference(kept), 0)
            return self._keeping(self.conflict, budget, dropped).first() is None

        self.givens = dict.fromkeys(shrink(givens, fails) if givens else [], False)
        for index in self.givens:
            self.givens[index] = Adaptive(self.part, budget, givens={index: 0}).first() is not None

    def fewest_to_drop(self, budget: Budget) -> list[int] | None:
        """A smallest set of clues without which there is a solution; None if the givens clash.

        It must meet every conflict, so the smallest set that meets those known is tried, and
        each failure yields one more. Those need be only as small as comes cheaply.
        """
        self._shrink(partial(self._is_solvable, budget, _EASY_TURNS))
        conflicts = self._conflicts
        conflicts.append(self.conflict)
        for size in count(1):
            while (dropped := _hitting_set(conflicts, size, budget)) is not None:
                kept = [index for index in self.clued if index not in dropped]
                if self._decide(budget, kept):
                    return sorted(dropped)
                rest = BrokenPart(self.part)
                rest.conflict = self._propagation_core(kept, budget)
                rest._shrink(partial(self._is_solvable, budget, _EASY_TURNS))
                conflicts.append(rest.conflict)
            if [] in conflicts:
                break
        return None

    def _shrink(self, is_solvable: Callable[[list[int]], bool]) -> None:
        for index in self.conflict:
            if index not in self._necessary:
                others = [other for other in self.conflict if other != index]
                with suppress(WorkLimitError):
                    if is_solvable(others):
                        self._necessary.add(index)
                    else:
                        self.conflict = others

    def _is_solvable(self, budget: Budget, turns: float, kept: list[int]) -> bool:
        return self._keeping(kept, WorkBudget(budget, turns)).first() is not None

    def _ask_twice(self, budget: Budget, kept: list[int]) -> bool:
        """The DFS briefly, and then CP-SAT."""
        with suppress(WorkLimitError):
            return self._is_solvable(budget, _EASY_TURNS, kept)
        dropped = (self.part.runs[index] for index in set(self.clued).difference(kept))
        return second_opinion.is_solvable(with_clues(self.part, dict.fromkeys(dropped)), budget)

    def _decide(self, budget: Budget, kept: list[int]) -> bool:
        with suppress(WorkLimitError):
            return self._ask_twice(budget, kept)
        return self._is_solvable(budget, math.inf, kept)

    def _keeping(
        self, kept: list[int], budget: Budget, givens: dict[int, int] | None = None
    ) -> Adaptive:
        dropped = dict.fromkeys(set(self.clued).difference(kept))
        return Adaptive(self.part, budget, clues=dropped, givens=givens)

    def _propagation_core(self, clues: list[int], budget: Budget) -> list[int]:
        """A few of the clues that propagation alone refutes, or all if it needs search."""

        def fails(kept: list[int]) -> bool:
            return self._keeping(kept, budget).refuted_by_propagation()

        # Neighbours stay together while halving, so the conflict that is found is a local one.
        by_place = sorted(clues, key=lambda index: self.part.runs[index].clue_cell)
        return shrink(by_place, fails) if fails(clues) else clues


def _hitting_set(sets: list[list[int]], size: int, budget: Budget) -> list[int] | None:
    budget.check()
    if not sets:
        return []
    for item in min(sets, key=len) if size else ():
        rest = _hitting_set([each for each in sets if item not in each], size - 1, budget)
        if rest is not None:
            return [item, *rest]
    return None
