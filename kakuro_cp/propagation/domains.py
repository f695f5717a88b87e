"""The cells' domains in the models that read `can_mask`, and so in their solvers' answers."""

from collections.abc import Sequence

from kakuro_cp.propagation.can_mask import can_mask
from kakuro_cp.puzzle import Puzzle, starting_masks


def narrowed_domains(puzzle: Puzzle, candidates: Sequence[int] | None = None) -> list[int]:
    """Each cell's digits, cut to its two runs' `can_mask`, once: nothing is propagated."""
    domains = list(candidates or starting_masks(puzzle))
    for run in puzzle.runs:
        possible = can_mask(len(run.indices), 0, run.clue)
        for cell in run.indices:
            # An empty domain makes a model invalid, not infeasible: leave that to the run's rules.
            if domains[cell] & possible:
                domains[cell] &= possible
    return domains
