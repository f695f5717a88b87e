"""Cuts a trace of deductions down to those that one placement needs."""

from collections import defaultdict
from typing import NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.logic.ladder import RANK
from kakuro_cp.logic.run_techniques import digit_sets
from kakuro_cp.logic.state import Deduction, Marks


class Claim(NamedTuple):
    """What a deduction says about one cell."""

    deduction: Deduction
    cell: int


class Trace:
    """Deductions in the order they were made, on the player's marks cut to their digit sets."""

    def __init__(self, shown: Marks) -> None:
        self.shown = shown
        self._deductions: list[Deduction] = []
        self._narrowed_by: dict[int, list[int]] = defaultdict(list)

    def add(self, deduction: Deduction) -> None:
        for cell in deduction.removals:
            self._narrowed_by[cell].append(len(self._deductions))
        self._deductions.append(deduction)

    def claims(self, goal: int) -> list[Claim]:
        """Everything that the cell's candidates may rest on, in the order it was found."""
        found: set[tuple[int, int]] = set()
        involved = {goal}
        waiting = [(goal, len(self._deductions))]
        while waiting:
            cell, before = waiting.pop()
            for time in self._narrowed_by[cell]:
                if time < before and (time, cell) not in found:
                    found.add((time, cell))
                    involved.update(reads := self._deductions[time].reads)
                    waiting += [(other, time) for other in reads]
        # Digit sets depend on placed digits alone, so they are worked out afresh.
        basic = [
            Claim(deduction, cell)
            for cell in sorted(involved)
            for run in self.shown.crossing[cell]
            for deduction in digit_sets(self.shown, run)
            if cell in deduction.removals
        ]
        return basic + [Claim(self._deductions[time], cell) for time, cell in sorted(found)]


def needed(shown: Marks, claims: list[Claim], goal: int, budget: Budget) -> list[Deduction]:
    """The deductions that leave the goal one candidate, with none to spare."""
    best = _replay(shown, claims, goal) or [claim.deduction for claim in claims]
    kept = dict(enumerate(claims))

    def dispensability(index: int) -> tuple[int, int, int]:
        deduction, cell = claims[index]
        return RANK[deduction.technique], -deduction.removals[cell].bit_count(), index

    for index in sorted(kept, key=dispensability, reverse=True):
        budget.check()
        fewer = [claim for other, claim in kept.items() if other != index]
        if (shorter := _replay(shown, fewer, goal)) is not None:
            best = shorter
            del kept[index]
    return _merged(best)


def _replay(shown: Marks, claims: list[Claim], goal: int) -> list[Deduction] | None:
    """Redo the claims' reasoning on the player's marks. None if that does not reach the goal."""
    before = {cell: shown.candidates[cell] for _, cell in claims}
    redone = []
    for deduction, cell in claims:
        repeats = [deduction] if deduction.technique == "digit-sets" else deduction.again(shown)
        for repeat in list(repeats):
            if mask := repeat.removals.get(cell, 0) & shown.candidates[cell]:
                shown.candidates[cell] &= ~mask
                redone.append(repeat._replace(removals={cell: mask}))
    reached = shown.candidates[goal].bit_count() == 1
    for cell, mask in before.items():
        shown.candidates[cell] = mask
    return redone if reached else None


def _merged(deductions: list[Deduction]) -> list[Deduction]:
    """Join claims that have one reason. Digit sets read no marks, so their order is free."""
    merged: list[Deduction] = []
    for deduction in deductions:
        start = 0 if deduction.technique == "digit-sets" else max(0, len(merged) - 1)
        for index, earlier in enumerate(merged[start:], start):
            if _share_a_reason(earlier, deduction):
                removals = defaultdict(int, earlier.removals)
                for cell, mask in deduction.removals.items():
                    removals[cell] |= mask
                merged[index] = earlier._replace(removals=dict(removals))
                break
        else:
            merged.append(deduction)
    return merged


def _share_a_reason(earlier: Deduction, later: Deduction) -> bool:
    if (earlier.technique, earlier.runs) != (later.technique, later.runs):
        return False
    # One look at a run's arrangements finds all that a second look would.
    return later.technique == "arrangements" or earlier.reason() == later.reason()
