"""Cuts the solver's trace down to placements, each with only the eliminations that it needs."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.cells import bit
from kakuro_cp.logic.ladder import RANK, RUN_TECHNIQUES, Climber, Placement
from kakuro_cp.logic.run_techniques import digit_sets
from kakuro_cp.logic.state import Deduction, Marks


class Explained(NamedTuple):
    placement: Placement
    deductions: list[Deduction]


class _Claim(NamedTuple):
    """What a deduction says about one cell."""

    deduction: Deduction
    cell: int


def explained_placements(marks: Marks, budget: Budget) -> Iterator[Explained]:
    """The solver runs ahead on its own marks; `shown` has only what the player has been told."""
    shown = marks.copy()
    trace: list[Deduction] = []
    narrowed_by: dict[int, list[int]] = defaultdict(list)
    for step in Climber(marks.copy(), budget).steps():
        if isinstance(step, Deduction):
            if step.technique != "digit-sets":
                for cell in step.removals:
                    narrowed_by[cell].append(len(trace))
                trace.append(step)
            continue
        claims = _supporting_claims(shown, step.cell, trace, narrowed_by)
        deductions = _needed(shown, claims, step, budget)
        for deduction in deductions:
            for cell, mask in deduction.removals.items():
                shown.candidates[cell] &= ~mask
        shown.placed[step.cell] = step.digit
        shown.candidates[step.cell] = bit(step.digit)
        yield Explained(step, deductions)


def _supporting_claims(
    shown: Marks, goal: int, trace: list[Deduction], narrowed_by: dict[int, list[int]]
) -> list[_Claim]:
    """Everything not yet shown that the placement may rest on, in the order it was found."""
    found: set[tuple[int, int]] = set()
    involved = {goal}
    waiting = [(goal, len(trace))]
    while waiting:
        cell, before = waiting.pop()
        for time in narrowed_by[cell]:
            is_news = trace[time].removals[cell] & shown.candidates[cell]
            if time < before and is_news and (time, cell) not in found:
                found.add((time, cell))
                involved.update(trace[time].reads)
                waiting += [(other, time) for other in trace[time].reads]
    # Digit sets depend on placed digits alone, so they are worked out afresh.
    basic = [
        _Claim(deduction, cell)
        for cell in sorted(involved)
        for run in shown.crossing[cell]
        for deduction in digit_sets(shown, run)
        if cell in deduction.removals
    ]
    return basic + [_Claim(trace[time], cell) for time, cell in sorted(found)]


def _needed(shown: Marks, claims: list[_Claim], goal: Placement, budget: Budget) -> list[Deduction]:
    if (best := _replay(shown, claims, goal)) is None:
        claims = _restated(shown, claims)
        best = _replay(shown, claims, goal)
    if best is None:
        return _merged([claim.deduction for claim in claims])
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


def _restated(shown: Marks, claims: list[_Claim]) -> list[_Claim]:
    """Later placements have spoilt a pattern, so find the easiest technique that now does its job.

    A claim for which there is none, which is rare, stands in the words that it was found in.
    """
    marks = shown.copy()
    restated = []
    for deduction, cell in claims:
        if not (mask := deduction.removals[cell] & marks.candidates[cell]):
            continue
        run = deduction.runs[0]
        options = chain(*(technique(marks, run) for technique in RUN_TECHNIQUES))
        found = next((o for o in options if o.removals.get(cell, 0) & mask == mask), deduction)
        restated.append(_Claim(found._replace(removals={cell: mask}), cell))
        marks.candidates[cell] &= ~mask
    return restated


def _replay(shown: Marks, claims: list[_Claim], goal: Placement) -> list[Deduction] | None:
    """Redo the claims' reasoning on the player's marks. None if that does not reach the goal."""
    before = {cell: shown.candidates[cell] for _, cell in claims}
    redone = []
    for deduction, cell in claims:
        repeats = [deduction] if deduction.technique == "digit-sets" else deduction.again(shown)
        for repeat in list(repeats):
            if mask := repeat.removals.get(cell, 0) & shown.candidates[cell]:
                shown.candidates[cell] &= ~mask
                redone.append(repeat._replace(removals={cell: mask}))
    reached = shown.candidates[goal.cell] == bit(goal.digit)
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
