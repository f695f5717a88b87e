"""Slips in typing a puzzle that leave it well-formed."""

from collections.abc import Iterator

from kakuro_cp.budget import Budget
from kakuro_cp.cells import Cell, Run, cell_name
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.parts import connected_parts
from kakuro_cp.puzzle import Puzzle

UNLIKELY = 3
_NAMES_SHOWN = 3
_SWAP_SECONDS = 1.0
_LOOKALIKE_DIGITS = {
    frozenset(pair) for pair in ("06", "08", "09", "17", "27", "35", "38", "49", "68")
}


def unclued_note(puzzle: Puzzle) -> str | None:
    runs = [run for run in puzzle.runs if run.clue is None]
    if not runs:
        return None
    return f"no clue for {_names(runs)}; an unclued run is legal, but is often a slip"


def shape_notes(puzzle: Puzzle) -> tuple[str, ...]:
    """What is legal, but what an editor would send back."""
    notes = []
    if short := [run for run in puzzle.runs if len(run.cells) == 1]:
        opening = "a one-cell run" if len(short) == 1 else f"{len(short)} one-cell runs"
        notes.append(f"{opening}, which published puzzles avoid: {_names(short)}")
    if len(parts := connected_parts(puzzle)) > 1:
        starts = _first_few([cell_name(runs[0].cells[0]) for runs in parts])
        notes.append(f"the grid is in {len(parts)} parts that share no run, from {starts}")
    return tuple(notes)


def _names(runs: list[Run]) -> str:
    return _first_few(
        [
            f"the {run.direction} run from {cell_name(run.cells[0])}"
            if run.starts_at_edge
            else run.name
            for run in runs
        ]
    )


def _first_few(names: list[str]) -> str:
    more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def swap_note(puzzle: Puzzle, budget: Budget) -> str | None:
    """For an unsolvable puzzle: whether it is solvable with down and across the other way round."""
    budget = budget.share(at_most=_SWAP_SECONDS)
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


def slip_rank(typed: int, meant: int) -> int:
    """How unlikely it is to type one number for the other, from 0 to `UNLIKELY`."""
    one, other = str(typed), str(meant)
    if len(one) != len(other):
        shorter, longer = sorted((one, other), key=len)
        return 2 if shorter in longer else UNLIKELY
    changed = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    if len(changed) != 1:
        return 0 if changed and one == other[::-1] else UNLIKELY
    wrong, right = changed[0]
    is_near = abs(int(wrong) - int(right)) == 1 or frozenset(changed[0]) in _LOOKALIKE_DIGITS
    return 0 if is_near else 1
