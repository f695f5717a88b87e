"""The `Puzzle`, how its runs are found, its connected parts, and the rules."""

from kakuro_cp.puzzle.grid import (
    MAX_SIDE,
    Answer,
    Puzzle,
    answer_digits,
    check_size,
    digits_of,
    entered_grid,
    grid_of,
    require_puzzle,
    starting_masks,
    with_clues,
    with_frame,
    with_repeats_allowed,
    with_sums,
    without_givens,
)

__all__ = [
    "MAX_SIDE",
    "Answer",
    "Puzzle",
    "answer_digits",
    "check_size",
    "digits_of",
    "entered_grid",
    "grid_of",
    "require_puzzle",
    "starting_masks",
    "with_clues",
    "with_frame",
    "with_repeats_allowed",
    "with_sums",
    "without_givens",
]
