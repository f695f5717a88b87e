"""Judges a candidate for an expert puzzle. The cheapest tests come first, since most fail them."""

from collections.abc import Iterator
from itertools import chain
from typing import Literal

from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.walk import Walk
from kakuro_cp.logic.what_if import what_if
from kakuro_cp.propagation.arrangements import supported
from kakuro_cp.propagation.fixpoint import Propagator
from kakuro_cp.puzzle import Puzzle

# Like a published expert puzzle, a generated one may need up to three short what-if chains. A grid
# larger than 15x15 may need more, in proportion to its area.
_MOST_CHAINS, _SQUARES_FOR_THE_CHAINS = 3, 15 * 15
_MOST_RUNS_IN_A_CHAIN = 5
_MOST_WORDS_IN_A_HINT = 250
_WORDS_IN_A_LONG_HINT, _MOST_LONG_HINTS = 150, 1


def judged(puzzle: Puzzle, budget: Budget) -> Literal["too easy", "humane", "inhumane"]:
    """Decide whether the candidate is fit to be given to a player as an expert puzzle.

    It is too easy if it needs no what-if chain. It is humane if it needs only a few short chains,
    and its hints are short enough to read.
    """
    allowed = _MOST_CHAINS * max(1, puzzle.rows * puzzle.cols / _SQUARES_FOR_THE_CHAINS)
    marks, chains = Marks(puzzle, puzzle.givens), 0
    for step in _steps_beyond_one_run(marks, budget):
        if step.technique == "what-if":
            chains += 1
            if chains > allowed or len(step.runs) > _MOST_RUNS_IN_A_CHAIN:
                return "inhumane"
    if not all(marks.placed):
        return "inhumane"
    if not chains:
        return "too easy"
    # The length of the hints is not checked in a large grid. It has so many hints that some would
    # nearly always be too long.
    return "humane" if is_large(puzzle) or _has_short_hints(puzzle, budget) else "inhumane"


def is_large(puzzle: Puzzle) -> bool:
    return puzzle.rows * puzzle.cols > _SQUARES_FOR_THE_CHAINS


def _steps_beyond_one_run(marks: Marks, budget: Budget) -> Iterator[Deduction]:
    """Solve on the marks, and yield the region sums and chains that the logic solver would use.

    Between two such steps, the logic solver's one-run techniques remove exactly what generalised
    arc consistency on each run removes. So propagation stands in for them here, and is far quicker.
    """
    masks, propagator = marks.candidates, Propagator(marks.runs, marks.crossing, supported)
    changed_runs = list(range(len(marks.runs)))
    while True:
        for _, narrowed in propagator.revisions(masks, changed_runs):
            for cell, mask in (narrowed or {}).items():
                masks[cell] = mask
        marks.placed = [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks]
        step = next(chain(region_sums(marks), what_if(marks, budget)), None)
        if step is None:
            return
        yield step
        marks.strike_out(step.removals)
        changed_runs = [run for cell in step.removals for run in marks.crossing[cell]]


def _has_short_hints(puzzle: Puzzle, budget: Budget) -> bool:
    long_hints = 0
    for hint in Walk(puzzle, list(puzzle.givens), budget, _WORDS_IN_A_LONG_HINT).steps():
        words = len(hint.text.split())
        long_hints += words > _WORDS_IN_A_LONG_HINT
        if words > _MOST_WORDS_IN_A_HINT or long_hints > _MOST_LONG_HINTS:
            return False
    return True
