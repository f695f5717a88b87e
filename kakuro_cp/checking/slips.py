"""Typing mistakes that leave a puzzle readable, and how likely each one is."""

from contextlib import suppress
from functools import lru_cache

from kakuro_cp.cells import Run, cell_name
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts

UNLIKELY = 3
_NAMES_SHOWN = 3
_SWAP_SECONDS = 1.0
_SWAP_TURNS = 100
_LOOKALIKE_DIGITS = {
    frozenset(pair) for pair in ("06", "08", "09", "17", "27", "35", "38", "49", "68")
}


def unclued_note(puzzle: Puzzle) -> str | None:
    runs = [run for run in puzzle.runs if run.clue is None]
    if not runs:
        return None
    return f"no clue for {_names(runs)}; an unclued run is legal, but is often a slip"


def shape_notes(puzzle: Puzzle) -> tuple[str, ...]:
    """Notes on what is legal but unusual: one-cell runs, and a grid in separate parts."""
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


def swap_note(puzzle: Puzzle, budget: Budget, singly: bool = True) -> str | None:
    """A note if swapping down and across sums makes an unsolvable puzzle solvable, or else None.

    The swap is tried in all clue cells at once. If `singly`, it is then tried in each cell alone.
    """
    runs = puzzle.runs
    swaps = {
        f"in {cell_name(runs[across].clue_cell)}": {
            across: runs[down].clue,
            down: runs[across].clue,
        }
        for across, down in two_clue_cells(puzzle)
    }
    tried = {}
    if len(swaps) > 1:
        every = {index: clue for swap in swaps.values() for index, clue in swap.items()}
        tried["in every cell that holds both"] = every
    if singly:
        tried |= swaps
    turns = WorkBudget(budget.share(at_most=_SWAP_SECONDS), _SWAP_TURNS + 2 * len(tried))
    with suppress(TimeLimitError, WorkLimitError):
        for where, clues in tried.items():
            if Adaptive(puzzle, turns, clues=clues).first() is not None:
                return f"swapping down with across {where} makes the puzzle solvable"
    return None


def two_clue_cells(puzzle: Puzzle) -> list[tuple[int, int]]:
    """The indices of the across and the down run of each black cell that starts both."""
    across = {run.clue_cell: i for i, run in enumerate(puzzle.runs) if run.direction == "across"}
    return [
        (across[run.clue_cell], index)
        for index, run in enumerate(puzzle.runs)
        if run.direction == "down" and run.clue_cell in across
    ]


def is_likely(typed: int, meant: int) -> bool:
    return slip_rank(typed, meant) < UNLIKELY


@lru_cache(maxsize=1 << 12)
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
