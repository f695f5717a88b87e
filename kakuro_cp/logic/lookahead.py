"""Applies the techniques to some runs, round by round, and records why each candidate is removed.

A round uses only what earlier rounds removed. So the first cells to be settled are those with the
shortest chains of reasoning.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kakuro_cp.cells import DIGITS
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.ladder import Difficulty, on_runs
from kakuro_cp.logic.region_sums import balance, regions
from kakuro_cp.logic.run_techniques import arrangements
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.what_if import REACHES, suppositions

# The sum of a region with more runs than this is used only when nothing else applies.
_RUNS_IN_A_SMALL_REGION = 7
_WHAT_IFS_A_ROUND = 32


class Cause(NamedTuple):
    """The round in which a candidate was removed, from 1, and the deductions that removed it."""

    round: int
    deductions: list[Deduction]


Causes = dict[int, dict[int, Cause]]
"""By cell, and then by digit."""

Memory = dict[int, dict[tuple[object, ...], list[Deduction]]]
"""A cache of deductions, by run and then by that run's candidates and placed digits.

It is kept from hint to hint, since most runs do not change in between.
"""


class Lookahead:
    """Deduces on a copy of `fitted`, and records in `causes` why each candidate was removed.

    In `fitted`, each cell's candidates are already cut to the digits of its runs' digit sets.
    """

    def __init__(
        self, fitted: Marks, runs: list[int], hardest: Difficulty, memory: Memory, budget: Budget
    ) -> None:
        self.causes: Causes = defaultdict(dict)
        self._marks = fitted.copy()
        self._runs = runs
        self._hardest = hardest
        self._techniques = [each for name, each in on_runs(hardest).items() if name != "digit-sets"]
        self._regions = list(regions(fitted, runs)) if hardest in ("hard", "expert") else []
        self._memory = memory
        self._budget = budget

    def rounds(self) -> Iterator[dict[int, int]]:
        """Run one round at a time, and yield the cells that it settled, each with its digit."""
        marks, changed, number = self._marks, set(self._runs), 0
        while found := self._on_runs(changed) or self._last_resort():
            number += 1
            narrowed = set()
            for deduction in found:
                for cell, mask in deduction.removals.items():
                    narrowed.add(cell)
                    for digit in DIGITS[mask]:
                        cause = self.causes[cell].setdefault(digit, Cause(number, []))
                        cause.deductions.append(deduction)
                marks.strike_out(deduction.removals)
            changed = {run for cell in narrowed for run in marks.crossing[cell]}
            left = {cell: DIGITS[marks.candidates[cell]] for cell in sorted(narrowed)}
            yield {cell: digits[0] for cell, digits in left.items() if len(digits) == 1}

    def _on_runs(self, changed: set[int]) -> list[Deduction]:
        found = [each for run in self._runs if run in changed for each in self._on_run(run)]
        for region in self._regions:
            if len(region) <= _RUNS_IN_A_SMALL_REGION and not changed.isdisjoint(region):
                found += balance(self._marks, region, sees_repeats=True)
        return found

    def _on_run(self, run: int) -> list[Deduction]:
        self._budget.check()
        marks = self._marks
        state = [(marks.candidates[cell], marks.placed[cell]) for cell in marks.runs[run].indices]
        known, key = self._memory.setdefault(run, {}), (len(self._techniques), *state)
        if key not in known:
            known[key] = list(self._easiest(run))
        return known[key]

    def _easiest(self, run: int) -> Iterator[Deduction]:
        """Yield deductions for all that this run rules out, each by the easiest technique."""
        everything = next(arrangements(self._marks, run), None)
        unseen = dict(everything.removals) if everything else {}
        for technique in self._techniques:
            if not any(unseen.values()):
                return
            for deduction in technique(self._marks, run):
                removals = deduction.removals.items()
                if news := {c: mask & unseen[c] for c, mask in removals if mask & unseen[c]}:
                    yield deduction._replace(removals=news)
                for cell, mask in news.items():
                    unseen[cell] &= ~mask

    def _last_resort(self) -> list[Deduction]:
        marks = self._marks
        found = [each for region in self._regions for each in balance(marks, region, True)]
        if self._hardest == "expert":
            for reach in REACHES:
                chains = suppositions(marks, marks.empty_cells(self._runs), reach, self._budget)
                found = found or list(islice(chains, _WHAT_IFS_A_ROUND))
        return found
