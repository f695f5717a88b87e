"""The solving techniques from easiest to hardest, and a solver that uses the easiest it can."""

import heapq
from collections.abc import Iterator
from typing import Literal, NamedTuple

from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic import run_techniques
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.what_if import what_if
from kakuro_cp.propagation.run_queue import RunQueue

Difficulty = Literal["easy", "medium", "hard", "expert"]
DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "medium", "hard", "expert")


class Rung(NamedTuple):
    """One technique. `effort` is roughly what one use costs a player, and goes into the score.

    `idea` names it at the start of a hint, and `gist` describes it in a nudge. `on_run` applies it,
    if it looks at only one run.
    """

    difficulty: Difficulty
    effort: int
    idea: str
    gist: str
    on_run: run_techniques.Technique | None = None


LADDER = {
    "digit-sets": Rung(
        "easy", 0, "digit sets", "list the sets of digits that fit", run_techniques.digit_sets
    ),
    "naked-single": Rung("easy", 0, "elimination", "only one digit still fits the cell"),
    "hidden-single": Rung(
        "easy",
        1,
        "a digit's only place",
        "a digit of a run has one place left",
        run_techniques.hidden_single,
    ),
    "must-hold": Rung(
        "medium",
        2,
        "a digit's only place",
        "a digit of every set has one place left",
        run_techniques.must_hold,
    ),
    "sum-pair": Rung(
        "medium", 2, "a two-cell sum", "a run's last two cells must add up", run_techniques.sum_pair
    ),
    "high-low": Rung(
        "medium",
        3,
        "highest and lowest",
        "add up the most or the least that a run's other cells can hold",
        run_techniques.high_low,
    ),
    "pair": Rung("medium", 3, "a pair", "two cells share two digits", run_techniques.pair),
    "triple": Rung(
        "medium", 4, "a triple", "three cells share three digits", run_techniques.triple
    ),
    "crossed-out-sets": Rung(
        "medium",
        4,
        "ruling out sets",
        "crossing runs rule sets out",
        run_techniques.crossed_out_sets,
    ),
    "arrangements": Rung(
        "hard", 8, "trying digits", "try the ways to fill a whole run", run_techniques.arrangements
    ),
    "region-sum": Rung("hard", 12, "a region's sum", "compare a region's across and down clues"),
    "what-if": Rung(
        "expert", 30, "a what-if chain", "suppose a digit, and follow it until a run fails"
    ),
}
RANK = {name: rank for rank, name in enumerate(LADDER)}
# This technique is a special case of `arrangements` that can be explained in fewer words, so hints
# use it. Grading does not, or puzzles that are graded hard would become medium.
_FOR_HINTS_ONLY = "high-low"


def on_runs(hardest: Difficulty) -> dict[str, run_techniques.Technique]:
    """The one-run techniques that a grade allows, easiest first."""
    allowed = DIFFICULTIES[: DIFFICULTIES.index(hardest) + 1]
    return {
        name: rung.on_run
        for name, rung in LADDER.items()
        if rung.on_run and rung.difficulty in allowed
    }


class Placement(NamedTuple):
    cell: int
    digit: int


class LogicSolver:
    """Solves as a person would, until the grid is full or no technique applies.

    Each one-run technique has a queue of the runs that changed since it last found nothing there.
    """

    def __init__(self, marks: Marks, budget: Budget, hardest: Difficulty = "expert") -> None:
        self._marks = marks
        self._hardest = hardest
        self._techniques = [
            technique for name, technique in on_runs(hardest).items() if name != _FOR_HINTS_ONLY
        ]
        self._budget = budget
        self._unexamined = [RunQueue(range(len(marks.runs))) for _ in self._techniques]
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
        yield from filter(None, map(self._next_on_run, range(1, len(self._techniques))))
        if self._hardest in ("hard", "expert"):
            yield from region_sums(self._marks)
        if self._hardest == "expert":
            yield from what_if(self._marks, self._budget)

    def _next_on_run(self, rung: int) -> Deduction | None:
        runs = self._unexamined[rung]
        while runs:
            run = runs.pop_newest()
            if deduction := next(self._techniques[rung](self._marks, run), None):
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
