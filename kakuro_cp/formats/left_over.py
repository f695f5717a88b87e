"""Checks the lines that a reader left out, so that no part of a puzzle is dropped in silence."""

import re

from kakuro_cp.formats.lines import SUM, is_plainly_a_remark, is_ruler
from kakuro_cp.formats.text import Reading
from kakuro_cp.formats.tokens import GLANCE
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, imbalances

_CAUSE = "this line seems to hold part of the puzzle, but cannot be read as a row of it"
_ADVICE = "Without it, the clues are not complete. If it is a remark, start it with '// '."
# A line may belong to a grid if it has a sum, or black cells followed by white ones.
_PART_OF_A_GRID = re.compile(rf"{SUM}|^\s*#[#\s]*[._]{{2,9}}\s*$")


def require_nothing_left_over(reading: Reading, own_sums: str | None) -> None:
    """Raise if a skipped line looks like part of the grid, and the puzzle is not whole.

    A line that is plainly a remark is let through. `own_sums` is a pattern for this format's sums,
    if they have none of the usual dividers.
    """
    puzzle = reading.puzzle
    is_open_at_the_top = any(isinstance(square, int) for square in puzzle.squares[0])
    for line in reading.left_over:
        if is_ruler(line.text):
            continue
        text = line.text[:GLANCE]
        sign = _PART_OF_A_GRID.search(text) or (own_sums and re.search(own_sums, text))
        if sign and not is_plainly_a_remark(text, is_open_at_the_top):
            if not is_whole(puzzle):
                raise line.error(_CAUSE, sign.start(), advice=_ADVICE)
            return


def is_whole(puzzle: Puzzle) -> bool:
    """Whether every run has a clue, and the across and down totals agree.

    A puzzle that has lost a row with clues fails this test, unless the lost across and down sums
    happen to be equal and every run that is left still has a clue.
    """
    is_clued = bool(puzzle.cells) and all(run.clue is not None for run in puzzle.runs)
    return is_clued and not any(imbalances(connected_parts(puzzle)))
