"""The cells' starting domains in the CP-SAT models that use `can_mask`."""

from collections.abc import Sequence

from kakuro_cp.propagation.can_mask import can_mask
from kakuro_cp.puzzle import Puzzle, starting_masks


def narrowed_domains(puzzle: Puzzle, candidates: Sequence[int] | None = None) -> list[int]:
    """Each cell's digits, cut to the `can_mask` of its two runs.

    This is one pass, not a fixpoint.
    """
    domains = list(candidates or starting_masks(puzzle))
    for run in puzzle.runs:
        possible = can_mask(len(run.indices), 0, run.clue)
        for cell in run.indices:
            # CP-SAT calls a model with an empty domain invalid, not infeasible. So such a cell
            # keeps its digits, and the run's constraints show that there is no solution.
            if domains[cell] & possible:
                domains[cell] &= possible
    return domains
