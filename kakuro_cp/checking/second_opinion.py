"""Puts to CP-SAT the few questions of a check that the DFS finds hard.

These are proofs about a puzzle that is all but ambiguous or all but solvable, which clause learning
cuts short.
"""

from collections.abc import Mapping

from kakuro_cp.budget import Budget, WorkLimitError
from kakuro_cp.cpsat.build import encode, has_memory_to_try, load_ortools
from kakuro_cp.errors import DependencyError, TimeLimitError
from kakuro_cp.parts import is_dense
from kakuro_cp.puzzle import Puzzle

# CP-SAT's own measure of work, so that a check gives the same report on any machine.
_EFFORT = 1.0
# Past this, building a model for each question takes longer than the DFS would.
_MOST_CELLS = 3000


def is_solvable(puzzle: Puzzle, budget: Budget, forbidden: Mapping[int, int] | None = None) -> bool:
    """Raises `WorkLimitError` without a quick verdict, also if OR-Tools cannot be loaded."""
    if len(puzzle.cells) > _MOST_CELLS or not has_memory_to_try():
        raise WorkLimitError
    try:
        load_ortools()
    except DependencyError:
        raise WorkLimitError from None
    from kakuro_cp.cpsat.engine import CpSat
    from kakuro_cp.cpsat.parameters import parameters
    from kakuro_cp.cpsat.writer import forbid

    # A dense part may be left with too few clues for a digit balance. The full LP makes up for it.
    encoding, level = ("boolean", 2) if is_dense(list(puzzle.runs)) else ("tables", 1)
    model = encode(puzzle, encoding, budget)
    if forbidden:
        forbid(model, forbidden)
    chosen = parameters("lean", None, 0, {})
    chosen.linearization_level, chosen.max_deterministic_time = level, _EFFORT
    try:
        return CpSat(model, budget, chosen).first() is not None
    except TimeLimitError:
        budget.check()
        raise WorkLimitError from None
