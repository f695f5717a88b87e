"""The grids that MiniZinc prints for the `mzn` export, each above a line of dashes."""

import re

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError
from kakuro_cp.formats.answer import read_answer
from kakuro_cp.puzzle import Puzzle

_END_OF_A_SOLUTION = re.compile(r"^-{10}$", re.MULTILINE)
_WARNING = re.compile(r"^Warning: .*+", re.MULTILINE)


def read_grids(text: str, puzzle: Puzzle) -> list[Grid]:
    """The solutions in MiniZinc's output, or an empty list if the text is no such output."""
    *listed, last = _END_OF_A_SOLUTION.split(_WARNING.sub("", text))
    # Lines of dashes may also be rulers between the rows of a typed answer.
    if not listed or len(re.findall(r"(?m)^[_\d-]", listed[0])) < puzzle.rows:
        return []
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
