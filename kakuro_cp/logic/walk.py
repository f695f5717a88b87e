"""Chooses each next placement: by the easiest technique, and then the shortest explanation."""

import heapq
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.logic.explain import Trace, needed
from kakuro_cp.logic.ladder import RANK, RUN_TECHNIQUES
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.run_techniques import digit_sets
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.steps import Step, step
from kakuro_cp.logic.what_if import what_if
from kakuro_cp.run_queue import RunQueue

# Placements are gathered for this many rounds, and those that rest on least are put in words.
# Looking further shortens almost no hint of a published puzzle.
_ROUNDS = 2
_WORDED = 6
_WHAT_IFS_A_ROUND = 32
# The rungs are the one-run techniques, by their index, and then these two.
_REGION_RUNG = len(RUN_TECHNIQUES)
_WHAT_IF_RUNG = _REGION_RUNG + 1


class Option(NamedTuple):
    step: Step
    cell: int
    deductions: list[Deduction]

    @property
    def words(self) -> int:
        return len(self.step.text.split())


class Walk:
    """Works on marks that have a solution, until they are full or no technique applies.

    `shown` has only what the player has been told. `_fitted` is that, cut to the digit sets.
    """

    def __init__(self, shown: Marks, budget: Budget) -> None:
        self.shown = shown
        self._fitted = shown.copy()
        self._budget = budget
        self._open_runs = set(range(len(shown.runs)))
        # The naked singles by cell, and a heap of their lengths, some of them out of date.
        self._singles: dict[int, Option] = {}
        self._shortest: list[tuple[int, int]] = []
        # What each technique finds in each state of a run, since most runs do not change.
        self._found: dict[tuple[object, ...], list[Deduction]] = {}

    def options(self) -> Iterator[Option]:
        changed = RunQueue(range(len(self.shown.runs)))
        while True:
            self._refit(changed.pop_all())
            if (chosen := self._naked_single() or self._harder()) is None:
                return
            yield chosen
            changed.add(self.shown.crossing[chosen.cell])
            for deduction in chosen.deductions:
                for cell, mask in deduction.removals.items():
                    self.shown.candidates[cell] &= ~mask
                    self._fitted.candidates[cell] &= ~mask
                    changed.add(self.shown.crossing[cell])
            self.shown.placed[chosen.cell] = self._fitted.placed[chosen.cell] = chosen.step.digit

    def _refit(self, runs: Iterable[int]) -> None:
        fitted, cells = self._fitted, set[int]()
        for run in runs:
            self._budget.check()
            for deduction in digit_sets(fitted, run):
                for cell, mask in deduction.removals.items():
                    fitted.candidates[cell] &= ~mask
            cells.update(empty := fitted.rest(run).cells)
            if not empty:
                self._open_runs.discard(run)
        for cell in cells:
            if fitted.candidates[cell].bit_count() == 1:
                self._singles[cell] = self._option(Trace(self.shown), cell)
                heapq.heappush(self._shortest, (self._singles[cell].words, cell))

    def _naked_single(self) -> Option | None:
        while self._shortest:
            words, cell = heapq.heappop(self._shortest)
            if cell in self._singles and self._singles[cell].words == words:
                return self._singles.pop(cell)
        return None

    def _harder(self) -> Option | None:
        for top in range(1, _WHAT_IF_RUNG + 1):
            trace, singles = self._deduce(top)
            nearest = sorted(singles, key=lambda cell: len(trace.claims(cell)))[:_WORDED]
            if options := [self._option(trace, cell) for cell in nearest]:
                return min(options, key=lambda each: (RANK[each.step.technique], each.words))
        return None

    def _deduce(self, top: int) -> tuple[Trace, list[int]]:
        """Goes round by round, so that the first placements found rest on the shortest chains."""
        marks, trace = self._fitted.copy(), Trace(self.shown)
        singles: list[int] = []
        changed, rounds = RunQueue(self._open_runs), 0
        while rounds < _ROUNDS and (found := self._round(marks, changed.pop_all(), top)):
            for deduction in found:
                pairs = deduction.removals.items()
                if news := {cell: mask for cell, mask in pairs if mask & marks.candidates[cell]}:
                    trace.add(deduction._replace(removals=news))
                for cell, mask in news.items():
                    marks.candidates[cell] &= ~mask
                    changed.add(marks.crossing[cell])
                    if marks.candidates[cell].bit_count() == 1:
                        singles.append(cell)
            if singles:
                rounds += 1
        return trace, singles

    def _round(self, marks: Marks, runs: list[int], top: int) -> list[Deduction]:
        """All that the rungs up to `top` find at once, the easiest first."""
        by_rung: list[list[Deduction]] = [[] for _ in RUN_TECHNIQUES[: top + 1]]
        for run in runs:
            self._budget.check()
            state = [(marks.candidates[c], marks.placed[c]) for c in marks.runs[run].indices]
            for rung in range(1, len(by_rung)):
                if (key := (rung, run, *state)) not in self._found:
                    self._found[key] = list(RUN_TECHNIQUES[rung](marks, run))
                by_rung[rung] += self._found[key]
        found = [deduction for each in by_rung for deduction in each]
        if not found and top >= _REGION_RUNG:
            found = list(region_sums(marks))
        if not found and top == _WHAT_IF_RUNG:
            found = list(islice(what_if(marks, self._budget), _WHAT_IFS_A_ROUND))
        return found

    def _option(self, trace: Trace, cell: int) -> Option:
        deductions = needed(self.shown, trace.claims(cell), cell, self._budget)
        return Option(step(self.shown, cell, deductions), cell, deductions)
