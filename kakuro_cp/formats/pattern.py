"""A setter's pattern: one character a cell, `#` or `X` for black and `.` for white."""

import re

from kakuro_cp.cells import BLANK, WHITE, Square
from kakuro_cp.formats.text import content_lines, located_puzzle, quoted
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, check_size

_SQUARES: dict[str, Square] = {**dict.fromkeys("#xX*", BLANK), **dict.fromkeys("._0", WHITE)}
_FRAME_ROW = re.compile(r"\s*+(?:[#xX*]++|(?:[#xX*][ \t,;]++)++[#xX*])[\s,;]*+")
_COMMENT = re.compile(r"\s*#.*?[^\W\d_xX]")
_CELL = re.compile(r"[^\s,;]")


def read_pattern(text: str) -> Puzzle | None:
    """None unless the text starts with a row of black cells and has no clues."""
    lines = [line for line in content_lines(text) if not _COMMENT.match(line.text[:2000])]
    if not lines or "\\" in text or not _FRAME_ROW.fullmatch(lines[0].text[:2000]):
        return None
    check_size(len(lines), len(_CELL.findall(lines[0].text[: 4 * MAX_SIDE])))
    rows = [list(_CELL.finditer(line.text[: 4 * MAX_SIDE])) for line in lines]
    for row, (line, cells) in enumerate(zip(lines, rows, strict=True), 1):
        if len(cells) != len(rows[0]):
            raise line.error(f"row {row} has {len(cells)} cells, but row 1 has {len(rows[0])}")
        for col, cell in enumerate(cells, 1):
            if cell[0] not in _SQUARES:
                cause = f"expected # for black or . for white, not {quoted(cell[0])}"
                raise line.error(cause, cell.start(), (row, col))
    return located_puzzle(
        ([_SQUARES[cell[0]] for cell in cells] for cells in rows),
        lambda cell: (lines[cell[0] - 1], rows[cell[0] - 1][cell[1] - 1].start()),
    )
