"""The grids that MiniZinc prints for the `mzn` export, each above a line of dashes."""

import re

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError
from kakuro_cp.formats.answer import read_answer
from kakuro_cp.puzzle import Puzzle

_END_OF_A_SOLUTION = re.compile(r"^-{10}$", re.MULTILINE)


def read_several(text: str, puzzle: Puzzle) -> list[Grid] | None:
    """None unless the text lists several solutions. One is read like any typed answer."""
    *listed, last = _END_OF_A_SOLUTION.split(text)
    # Lines of dashes may also be rulers between the rows of one answer.
    if len(listed) < 2 or len(listed[0].strip().splitlines()) < puzzle.rows:
        return None
    if re.search(r"^[_1-9]", last, re.MULTILINE):
        raise InputError(
            "the last solution has no line of dashes below it; is the output complete?"
        )
    grids, lines_before = [], 0
    for piece in listed:
        try:
            grids.append(read_answer(piece, puzzle))
        except InputError as error:
            error.line = error.line and error.line + lines_before
            raise
        lines_before += piece.count("\n")
    return grids
