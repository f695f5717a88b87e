"""Two grids, headed Horizontal and Vertical, each with that direction's sums. 0 is white."""

import re
from itertools import islice

from kakuro_cp.cells import BLANK, WHITE, Black, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.lines import is_comment
from kakuro_cp.formats.matrix import Matrix
from kakuro_cp.formats.sheet import Sheet, split_off_below
from kakuro_cp.formats.text import Line, Reading, content_lines, error_at, located_puzzle, quoted
from kakuro_cp.formats.tokens import is_cell, words

_HEADING = re.compile(r"""^[ \t,;"]*+(horizontal|vertical)[ \t,;:"]*+$""", re.I | re.MULTILINE)
_SIZE = re.compile(r"\b(rows|columns) *= *([0-9]{1,9})", re.I)


def recognise(text: str) -> bool:
    return len(list(islice(_HEADING.finditer(text), 2))) == 2 and "\\" not in text


def read(text: str) -> Reading:
    across, down, left_over = _matrices(text)
    horizontal, vertical = across.squares(_square), down.squares(_square)
    size = {"rows": len(horizontal), "columns": len(horizontal[0])}
    if (len(vertical), len(vertical[0])) != tuple(size.values()):
        cause = f"this grid is {len(vertical)}x{len(vertical[0])}, unlike the horizontal one"
        raise down.rows[0].line.error(cause)
    for stated in _SIZE.finditer(text):
        if int(stated[2]) != (found := size[stated[1].lower()]):
            raise error_at(text, stated.start(), f"the grids have {found} {stated[1].lower()}")
    squares: list[list[Square]] = []
    for row, pairs in enumerate(map(zip, horizontal, vertical), 1):
        squares.append([])
        for col, (one, other) in enumerate(pairs, 1):
            if isinstance(one, Black) and isinstance(other, Black):
                squares[-1].append(Black(other.down, one.down))
            elif one == other:
                squares[-1].append(WHITE)
            else:
                raise down.error(
                    "this cell is white in one grid and black in the other", (row, col)
                )
    return Reading(located_puzzle(squares, across.locate), left_over=left_over)


def _matrices(text: str) -> tuple[Matrix, Matrix, list[Line]]:
    sheets: dict[str, Sheet] = {}
    left_over: list[Line] = []
    sheet = Sheet(None, None, left_over)
    for line in content_lines(text):
        if heading := _HEADING.match(line.text):
            if heading[1].lower() in sheets:
                raise line.error("a second puzzle starts here; give each a file of its own")
            sheet = sheets[heading[1].lower()] = Sheet(None, None, [])
        # `#` is black here, so only a line with no number or other `#` in it is a comment.
        elif not is_comment(line.text) or any(map(is_cell, words(line.text)[1:])):
            sheet.lines.append(line)
        else:
            left_over.append(line)
    if len(sheets) < 2:
        raise InputError("expected two grids, under the lines Horizontal and Vertical")
    left_over += split_off_below(sheet.lines, _could_be_a_row)
    return Matrix(sheets["horizontal"]), Matrix(sheets["vertical"]), left_over


def _could_be_a_row(line: Line) -> bool:
    found = words(line.text)
    return 2 * sum(word == "#" or word.isdecimal() for word in found) > len(found)


def _square(token: str) -> Square:
    """One cell of either grid. A sum is stored as `down` for now, whichever grid it is in."""
    if token == "#":
        return BLANK
    if not re.fullmatch("[0-9]{1,4}", token):
        raise InputError(f"expected 0, # or a sum, not {quoted(token)}")
    return Black(int(token)) if int(token) else WHITE
