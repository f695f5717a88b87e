"""Nested lists, in Python or JSON, as in course work: a clue is a pair or a string, down first.

Python's own parser would take gigabytes for the largest grid, and could not point at a cell.
"""

import re
from itertools import islice

from kakuro_cp.cells import BLANK, WHITE, Black, Cell, Square
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats.doubts import missing_frame, mixed_whites
from kakuro_cp.formats.text import (
    EXAMPLE,
    READABLE_SHARE,
    Line,
    Reading,
    error_at,
    line_at,
    lines_outside,
    located_puzzle,
    quoted,
)
from kakuro_cp.puzzle import MAX_SIDE

_GAP = r"(?:\s++|#[^\n]*+)*+"
_VALUE = r"""(?:-?[0-9]{1,4}\b|'[^'\n]{0,9}'|"[^"\n]{0,9}"|None|null|_\b)"""
_PAIR = rf"[\[(]\s*+({_VALUE})\s*+,\s*+({_VALUE})\s*+[\])]"
_START = re.compile(
    r"^[ \t]*+(?:\w{1,99}+\s*+=\s*+)?\[(?=\s*+(?:#[^\n]*+\s*+)?[\[(])", re.MULTILINE
)
_OPEN = re.compile(rf"{_GAP}[\[(]")
_CLOSE = re.compile(rf"{_GAP}[\])]{_GAP}[,;]?")
_CELL = re.compile(rf"{_GAP}(({_VALUE})|{_PAIR}){_GAP}(?:,|(?=[\])]))")
_ENTRY = re.compile(rf"(({_VALUE})|{_PAIR})|[^\s,()\[\]]{{1,99}}+")
_ENTRIES_EXAMINED = 2 * MAX_SIDE + 100
_NEXT = re.compile(rf"{_GAP}([^\s,]{{1,30}}|,|)")
_DIVIDER = r"(?:\\{1,2}|[/:,])"
_QUOTED_CLUE = rf"""['"](?:\w*+{_DIVIDER}\d++|\d++{_DIVIDER}[\w-]*+)['"]"""
_ANY_CLUE = re.compile(f"{_PAIR}|{_QUOTED_CLUE}")
_NOTHING = ("", "0", "-1", "None", "null")
_NO_SUM = (*_NOTHING, "-", "_", "X", "XX")


def recognise(text: str) -> bool:
    """Whether the text has nested lists with a clue in them. A grid of bracketed cells has none."""
    start = _START.search(text)
    return start is not None and _ANY_CLUE.search(text, start.end()) is not None


def read(text: str) -> Reading:
    """Raises `NotAPuzzleError`, in place of any other, if the lists are no grid after all."""
    if not (start := _START.search(text)):
        raise InputError("expected a list of rows, like [['*', [4, '']], [['', 4], '_']]")
    try:
        reading = _read(text, start)
        if reading.doubt is None or _is_a_grid(text, start.end()):
            return reading
        raise reading.doubt
    except InputError as error:
        if _is_a_grid(text, start.end()):
            raise
        raise NotAPuzzleError(error.cause, line=line_at(text, start.end())[0].number) from None


def _is_a_grid(text: str, start: int) -> bool:
    """Whether most of the first entries are cells, with half clues and white cells among them."""
    entries = list(islice(_ENTRY.finditer(text, start), _ENTRIES_EXAMINED))
    squares = [_square(each, None) if each[1] else None for each in entries]
    half_clues = sum(isinstance(each, Black) and each.count(None) == 1 for each in squares)
    has_white = any(square == WHITE or (square == 1 and squares.count(1) > 2) for square in squares)
    is_readable = len(squares) - squares.count(None) >= READABLE_SHARE * (len(squares) - 1)
    return is_readable and has_white and half_clues > 1


def _read(text: str, start: re.Match[str]) -> Reading:
    rows, end = _rows(text, start.end())

    def locate(cell: Cell) -> tuple[Line, int]:
        return line_at(text, rows[cell[0] - 1][cell[1] - 1].start(1))

    def error(cause: str, cell: Cell) -> InputError:
        return error_at(text, rows[cell[0] - 1][cell[1] - 1].start(1), cause, cell)

    corner = rows[0][0][2]
    squares: list[list[Square]] = []
    marks = {}
    for row, cells in enumerate(rows, 1):
        if len(cells) != len(rows[0]):
            cause = f"row {row} has {len(cells)} cells, but row 1 has {len(rows[0])}"
            raise error_at(text, cells[-1].start(1), cause)
        squares.append([])
        for col, cell in enumerate(cells, 1):
            if (square := _square(cell, corner)) is None:
                raise _unexpected(text, cell.start(1), "'*', '_', a digit or a pair", (row, col))
            if square == WHITE:
                marks[row, col] = cell[1].strip("'\" ")
            squares[-1].append(square)
    kinds = {square for line in squares for square in line}
    if corner and kinds != {BLANK} and not any(isinstance(kind, int) for kind in kinds):
        cause = f"the corner's {corner} is black throughout, which leaves no cell white"
        raise error(f"{cause}; mark black and white differently", (1, 1))
    doubt = missing_frame(squares, error) or mixed_whites(marks, error)
    try:
        puzzle = located_puzzle(squares, locate)
    except InputError as fault:
        raise doubt or fault from None
    return Reading(puzzle, lines_outside(text, start.start(), end), doubt)


def _rows(text: str, position: int) -> tuple[list[list[re.Match[str]]], int]:
    """The cells of each row, and where the list ends."""
    rows = []
    for _ in range(MAX_SIDE):
        if not (opening := _OPEN.match(text, position)):
            raise _unexpected(text, position, "a row in brackets")
        position = opening.end()
        cells: list[re.Match[str]] = []
        while not cells or not (closing := _CLOSE.match(text, position)):
            if not (cell := _CELL.match(text, position)):
                raise _unexpected(text, position, "a cell and a comma")
            if len(cells) == MAX_SIDE:
                raise error_at(
                    text, position, f"this row has more cells than the limit of {MAX_SIDE}"
                )
            cells.append(cell)
            position = cell.end()
        rows.append(cells)
        position = closing.end()
        if last := _CLOSE.match(text, position):
            second = _START.search(text, last.end())
            if second and _is_a_grid(text, second.end()):
                cause = "a second puzzle starts here; give each a file of its own"
                raise error_at(text, second.start(), cause)
            if (stray := _OPEN.match(text, last.end())) and _CELL.match(text, stray.end()):
                raise _unexpected(text, last.end(), "nothing after the last bracket")
            return rows, last.end()
    raise error_at(text, position, f"the grid has more rows than the limit of {MAX_SIDE}")


def _square(cell: re.Match[str], corner: str | None) -> Square | None:
    """The square that one entry of a list stands for, or None if it is invalid.

    `corner` is the top left entry's value, which is black. So any entry with it is black too.
    """
    value, *halves = (each and each.strip("'\" ") for each in cell.group(2, 3, 4))
    if value is not None and cell[2] != corner and re.search(_DIVIDER, value):
        halves = [half.strip() for half in re.split(_DIVIDER, value, maxsplit=1)]
        value = None
    if value is None:
        if not all(half in _NO_SUM or re.fullmatch("[0-9]{1,4}", half) for half in halves):
            return None
        return Black(*(None if half in _NO_SUM else int(half) or None for half in halves))
    if value in ("*", "#", "x", "X", "-1") or cell[2] == corner:
        return None if re.fullmatch("[1-9]", value) else BLANK
    if re.fullmatch("[1-9]", value):
        return int(value)
    return WHITE if value in ("_", ".", "?", "-", *_NOTHING) else None


def _unexpected(text: str, position: int, expected: str, cell: Cell | None = None) -> InputError:
    token = _NEXT.match(text, position)
    assert token is not None, "it also matches nothing"
    found = quoted(token[1]) if token[1] else "the end of the file"
    line, offset = line_at(text, token.start(1))
    return line.error(f"expected {expected}, not {found}", offset, cell, EXAMPLE)
