"""The ladder of techniques, and the solver that always takes its lowest useful rung."""

import heapq
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.logic import run_techniques
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.what_if import what_if
from kakuro_cp.run_queue import RunQueue

Difficulty = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard", "expert")


class Rung(NamedTuple):
    """`effort` is a rough cost to a player of one use, for the score. `gist` is for a nudge."""

    difficulty: Difficulty
    effort: int
    gist: str
    on_run: run_techniques.Technique | None = None


LADDER = {
    "digit-sets": Rung("easy", 0, "list the sets of digits that fit", run_techniques.digit_sets),
    "naked-single": Rung("easy", 0, "only one digit still fits the cell"),
    "hidden-single": Rung(
        "easy", 1, "a digit of a run has one place left", run_techniques.hidden_single
    ),
    "must-hold": Rung(
        "medium", 2, "a digit of every set has one place left", run_techniques.must_hold
    ),
    "sum-pair": Rung("medium", 2, "a run's last two cells must add up", run_techniques.sum_pair),
    "pair": Rung("medium", 3, "two cells share two digits", run_techniques.pair),
    "triple": Rung("medium", 4, "three cells share three digits", run_techniques.triple),
    "crossed-out-sets": Rung(
        "medium", 4, "crossing runs rule sets out", run_techniques.crossed_out_sets
    ),
    "arrangements": Rung(
        "hard", 8, "try the ways to fill a whole run", run_techniques.arrangements
    ),
    "region-sum": Rung("hard", 12, "compare a region's across and down clues"),
    "what-if": Rung("expert", 30, "suppose a digit, and follow it until a run fails"),
}
RANK = {name: rank for rank, name in enumerate(LADDER)}
RUN_TECHNIQUES = [rung.on_run for rung in LADDER.values() if rung.on_run]


class Placement(NamedTuple):
    cell: int
    digit: int


class LogicSolver:
    """Works on marks that have a solution, until they are full or no technique applies.

    Each one-run technique has a queue of the runs that changed since it last found nothing there.
    """

    def __init__(self, marks: Marks, budget: Budget) -> None:
        self._marks = marks
        self._budget = budget
        self._unexamined = [RunQueue(range(len(marks.runs))) for _ in RUN_TECHNIQUES]
        self._singles: list[tuple[int, int, int]] = []

    def steps(self) -> Iterator[Deduction | Placement]:
        marks = self._marks
        empty = marks.placed.count(0)
        while empty:
            self._budget.check()
            if deduction := self._next_on_run(0):
                yield self._apply(deduction)
            elif self._singles:
                *_, cell = heapq.heappop(self._singles)
                marks.placed[cell] = marks.candidates[cell].bit_length()
                self._changed(cell, 0)
                empty -= 1
                yield Placement(cell, marks.placed[cell])
            elif deduction := next(self._harder(), None):
                yield self._apply(deduction)
            else:
                return

    def _harder(self) -> Iterator[Deduction]:
        on_runs = filter(None, map(self._next_on_run, range(1, len(RUN_TECHNIQUES))))
        return chain(on_runs, region_sums(self._marks), what_if(self._marks, self._budget))

    def _next_on_run(self, rung: int) -> Deduction | None:
        runs = self._unexamined[rung]
        while runs:
            run = runs.pop_newest()
            if deduction := next(RUN_TECHNIQUES[rung](self._marks, run), None):
                return deduction
        return None

    def _apply(self, deduction: Deduction) -> Deduction:
        marks = self._marks
        for cell, mask in deduction.removals.items():
            marks.candidates[cell] &= ~mask
            self._changed(cell, 1)
            if marks.candidates[cell].bit_count() == 1:
                # Players see the short runs, and those that are nearly full, first.
                shorter, longer = sorted(len(marks.rest(run).cells) for run in marks.crossing[cell])
                heapq.heappush(self._singles, (shorter, longer, cell))
        return deduction

    def _changed(self, cell: int, lowest_rung: int) -> None:
        for runs in self._unexamined[lowest_rung:]:
            runs.add(self._marks.crossing[cell])
