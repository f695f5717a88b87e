"""Judges a candidate for an expert puzzle. The cheapest tests come first, since most fail them."""

from typing import Literal

from kakuro_cp.dfs import Adaptive
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.ladder import LogicSolver
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.logic.walk import Walk
from kakuro_cp.puzzle import Puzzle

# Like a published expert puzzle, it may need three short chains, or three for each 15x15 of a
# larger grid.
_MOST_CHAINS, _SQUARES_FOR_THE_CHAINS = 3, 15 * 15
_MOST_RUNS_IN_A_CHAIN = 5
_MOST_WORDS_IN_A_HINT = 250
_WORDS_IN_A_LONG_HINT, _MOST_LONG_HINTS = 150, 1


def judged(puzzle: Puzzle, budget: Budget) -> Literal["too easy", "humane", "inhumane"]:
    """A humane puzzle needs a few short what-if chains, and its hints can be read."""
    allowed = _MOST_CHAINS * max(1, puzzle.rows * puzzle.cols / _SQUARES_FOR_THE_CHAINS)
    marks, chains = _propagated(puzzle, budget), 0
    for step in LogicSolver(marks, budget).steps():
        if isinstance(step, Deduction) and step.technique == "what-if":
            chains += 1
            if chains > allowed or len(step.runs) > _MOST_RUNS_IN_A_CHAIN:
                return "inhumane"
    if not all(marks.placed):
        return "inhumane"
    if not chains:
        return "too easy"
    # A large grid has too many hints for all of them to be short by luck.
    is_large = allowed > _MOST_CHAINS
    return "humane" if is_large or _has_short_hints(puzzle, budget) else "inhumane"


def _propagated(puzzle: Puzzle, budget: Budget) -> Marks:
    """The marks that the DFS's propagation leaves.

    The logic solver would remove the same digits before its first chain, but far more slowly.
    """
    search = Adaptive(puzzle, budget)
    search.refuted_by_propagation()
    masks = search.candidates()
    marks = Marks(puzzle, [mask.bit_length() if mask.bit_count() == 1 else 0 for mask in masks])
    marks.candidates = masks
    return marks


def _has_short_hints(puzzle: Puzzle, budget: Budget) -> bool:
    long_hints = 0
    for hint in Walk(puzzle, list(puzzle.givens), budget, _WORDS_IN_A_LONG_HINT).steps():
        words = len(hint.text.split())
        long_hints += words > _WORDS_IN_A_LONG_HINT
        if words > _MOST_WORDS_IN_A_HINT or long_hints > _MOST_LONG_HINTS:
            return False
    return True
