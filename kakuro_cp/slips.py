"""Slips in typing a puzzle that leave it well-formed."""

from collections.abc import Iterator

from kakuro_cp.budget import Budget
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.puzzle import Cell, Puzzle, cell_name

_NAMES_SHOWN = 3
_SWAP_SECONDS = 1.0


def unclued_note(puzzle: Puzzle) -> str | None:
    runs = [run for run in puzzle.runs if run.clue is None]
    if not runs:
        return None
    names = [
        f"the {run.direction} run from {cell_name(run.cells[0])}" if 0 in run[:2] else run.name
        for run in runs[:_NAMES_SHOWN]
    ]
    more = f" and {len(runs) - _NAMES_SHOWN} more" if len(runs) > _NAMES_SHOWN else ""
    return f"no clue for {', '.join(names)}{more}; an unclued run is legal, but is often a slip"


def swap_note(puzzle: Puzzle, time_limit: float | None = None) -> str | None:
    """For an unsolvable puzzle: whether it is solvable with down and across the other way round."""
    budget = Budget(_SWAP_SECONDS if time_limit is None else min(time_limit, _SWAP_SECONDS))
    try:
        for where, clues in _swaps(puzzle):
            if Adaptive(puzzle, budget, clues=clues).first() is not None:
                return f"swapping down with across {where} makes the puzzle solvable"
    except TimeLimitError:
        pass
    return None


def _swaps(puzzle: Puzzle) -> Iterator[tuple[str, dict[int, int | None]]]:
    held: dict[Cell, list[int]] = {}
    for index, run in enumerate(puzzle.runs):
        held.setdefault((run.row, run.col), []).append(index)
    swaps = {
        cell: {pair[0]: puzzle.runs[pair[1]].clue, pair[1]: puzzle.runs[pair[0]].clue}
        for cell, pair in held.items()
        if len(pair) == 2
    }
    if len(swaps) > 1:
        every = {index: clue for swap in swaps.values() for index, clue in swap.items()}
        yield "in every cell that holds both", every
    for cell, swap in swaps.items():
        yield f"in {cell_name(cell)}", swap
