"""Names what follows a complete grid: an answer, or a second puzzle."""

import re
from collections.abc import Sequence
from itertools import dropwhile, islice, pairwise

from kakuro_cp.cells import BLANK, Black, Square
from kakuro_cp.formats.lines import has_clue, is_mostly_cells, is_size
from kakuro_cp.formats.sheet import find_sheet
from kakuro_cp.formats.text import Line
from kakuro_cp.formats.tokens import GLANCE

_ADVICE = "if it is a remark, start it with //"
_ANSWER_ROW = re.compile(r"""[\s,;|"]*+(?:[1-9_.-][\s,;|"]*+){2,}+""")


def refuse_second_frame(lines: list[Line], squares: Sequence[Sequence[Square]]) -> list[str]:
    """Look for a second puzzle's top row within a grid, and return any notes.

    An all-black row with clues is refused if more lines are skipped before it than between the rows
    just above. Otherwise it is legal, and gets a note.
    """
    steps = [after.number - before.number for before, after in pairwise(lines)]
    for row in range(2, len(lines) - 1):
        if all(isinstance(s, Black) for s in squares[row]) and set(squares[row]) != {BLANK}:
            if steps[row - 1] > max(steps[max(0, row - 4) : row - 1]):
                raise lines[row].error(describe_trailer(lines[row:]))
            return [f"row {row + 1} is all black: if a second puzzle starts there, give it a file"]
    return []


def refuse_second_bare_grid(lines: list[Line], squares: Sequence[Sequence[Square]]) -> None:
    """In a grid without clues, a black row after a gap is the frame of a second grid."""
    steps = [after.number - before.number for before, after in pairwise(lines)]
    for row in range(2, len(lines) - 1):
        if set(squares[row]) == {BLANK} and steps[row - 1] > min(steps):
            raise lines[row].error("a second grid seems to start here; give each a file of its own")


def is_answer_row(text: str) -> bool:
    return _ANSWER_ROW.fullmatch(text[:GLANCE]) is not None


def describe_trailer(lines: list[Line]) -> str:
    """What the lines after a complete grid appear to be."""
    rest = dropwhile(lambda line: not is_mostly_cells(line.text), lines)
    like_rows = list(islice(rest, 4))
    following = [line.text[:GLANCE] for line in like_rows]
    if any(is_answer_row(text) and not is_size(text) for text in following) and not any(
        map(has_clue, following)
    ):
        return "an answer seems to follow the grid; keep it in a file of its own"
    if len(following) > 1 and find_sheet("\n".join(following)).lines:
        return "a second puzzle seems to start here; give each puzzle a file of its own"
    if like_rows and like_rows[0] != lines[0]:
        return f"this is no row of the grid, but line {like_rows[0].number} could be one; {_ADVICE}"
    return f"this line could be part of the grid, but is no row of it; {_ADVICE}"
