"""Why a connected puzzle has no solution: conflicting clues, and the changes that mend it."""

import math
from collections.abc import Callable, Collection, Iterator
from itertools import count

from kakuro_cp.budget import Budget, OutOfTurnsError, Turns
from kakuro_cp.dfs import Adaptive
from kakuro_cp.parts import imbalances
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.rules import run_faults, sum_range

# A hard question is put off until the easy ones have made the conflict smaller.
_TURN_LIMITS = (10, 300, math.inf)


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


class Diagnosis:
    """Questions about one unsolvable part. Clues are named by their index in its runs.

    `conflict` is at all times a set of clues that cannot hold together with the givens.
    """

    def __init__(self, part: Puzzle) -> None:
        self.part = part
        self.clued = [index for index, run in enumerate(part.runs) if run.clue is not None]
        self.conflict = self.clued
        self._necessary: set[int] = set()

    def localise(self, budget: Budget) -> None:
        """Cut `conflict` down cheaply, to a single clue if one is wrong on the face of it."""
        for index in self.conflict:
            run = self.part.runs[index]
            held = [self.part.givens[cell] for cell in run.indices]
            if run.clue not in sum_range(len(held)) or any(run_faults(run, held)):
                self.conflict = [index]
                return
        self.conflict = self._propagation_core(self.conflict, budget)

    def repairs(self, budget: Budget) -> Iterator[tuple[int, int, bool]]:
        """Each (clue, new sum, whether the solution is then unique). It is in every conflict."""
        imbalance = next(imbalances(self.part), None)
        if imbalance is None and len(self.clued) == len(self.part.runs):
            return  # The totals agree, and any one change would part them.
        for index in self.conflict:
            run = self.part.runs[index]
            sums: Collection[int] = sum_range(len(run.cells))
            if imbalance is not None:
                excess = imbalance.across - imbalance.down
                balanced = (run.clue or 0) - (excess if run.direction == "across" else -excess)
                sums = [balanced] if balanced in sums else []
            elif Adaptive(self.part, budget, clues={index: None}).first() is None:
                continue
            for total in sums:
                if found := Adaptive(self.part, budget, clues={index: total}).count_to_two():
                    self._necessary.add(index)
                    yield index, total, found == 1

    def minimise(self, budget: Budget) -> None:
        """Shrink `conflict` until dropping any one clue of it leaves a solution."""
        for turns in _TURN_LIMITS:
            for index in self.conflict:
                if index in self._necessary or index not in self.conflict:
                    continue
                others = [other for other in self.conflict if other != index]
                try:
                    if self._keeping(others, Turns(budget, turns)).first() is None:
                        self.conflict = others
                    else:
                        self._necessary.add(index)
                except OutOfTurnsError:
                    continue

    def givens_involved(self, budget: Budget) -> list[int]:
        """A minimal set of givens, by cell index, that the conflict rests on."""
        givens = [index for index, digit in enumerate(self.part.givens) if digit]

        def fails(kept: list[int]) -> bool:
            dropped = dict.fromkeys(set(givens).difference(kept), 0)
            return self._keeping(self.conflict, budget, dropped).first() is None

        return shrink(givens, fails) if givens else []

    def fewest_to_drop(self, budget: Budget) -> list[int] | None:
        """A smallest set of clues without which there is a solution; None if the givens clash.

        It must meet every conflict, so the smallest set that meets those known is tried, and
        each failure yields one more.
        """
        conflicts = [self.conflict]
        for size in count(1):
            while (dropped := _hitting_set(conflicts, size, budget)) is not None:
                kept = [index for index in self.clued if index not in dropped]
                if self._keeping(kept, budget).first() is not None:
                    return sorted(dropped)
                rest = Diagnosis(self.part)
                rest.conflict = self._propagation_core(kept, budget)
                rest.minimise(budget)
                conflicts.append(rest.conflict)
            if [] in conflicts:
                break
        return None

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
        by_place = sorted(clues, key=lambda index: self.part.runs[index][:2])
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
