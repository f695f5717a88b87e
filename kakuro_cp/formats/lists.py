"""Nested lists, in Python or JSON, as in course work: a clue is a pair or a string, down first.

Python's own parser would take gigabytes for the largest grid, and could not point at a cell.
"""

import re
from bisect import bisect
from itertools import islice

from kakuro_cp.cells import BLANK, WHITE, Black, Cell, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.assumptions import mixed_whites
from kakuro_cp.formats.text import (
    EXAMPLE,
    FOREIGN,
    TIMES_FOR_A_NOTATION,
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
    if not (start := _START.search(text)):
        raise InputError("expected a list of rows, like [['*', [4, '']], [['', 4], '_']]")
    rows, end = _rows(text, start.end())

    def locate(cell: Cell) -> tuple[Line, int]:
        return line_at(text, rows[cell[0] - 1][cell[1] - 1].start(1))

    squares: list[list[Square]] = []
    for row, cells in enumerate(rows, 1):
        if len(cells) != len(rows[0]):
            cause = f"row {row} has {len(cells)} cells, but row 1 has {len(rows[0])}"
            raise error_at(text, cells[-1].start(1), cause)
        squares.append([])
        for col, cell in enumerate(cells, 1):
            if (square := _square(cell, rows[0][0])) is None:
                raise _unexpected(text, cell.start(1), "'*', '_', a digit or a pair", (row, col))
            squares[-1].append(square)
    kinds = {square for line in squares for square in line}
    if rows[0][0][2] and kinds != {BLANK} and not any(isinstance(kind, int) for kind in kinds):
        cause = f"the corner's {rows[0][0][2]} is black throughout, which leaves no cell white"
        raise error_at(text, rows[0][0].start(1), f"{cause}; mark black and white differently")
    puzzle = located_puzzle(squares, locate)
    marks = {
        (row, col): rows[row - 1][col - 1][1]
        for (row, col), given in zip(puzzle.cells, puzzle.givens, strict=True)
        if not given
    }
    assumed = []
    if len(set(marks.values())) > 1:
        breaks = [match.start() for match in re.finditer("\n", text)]
        assumed = mixed_whites(
            ((row, col), mark.strip("'\""), 1 + bisect(breaks, rows[row - 1][col - 1].start(1)))
            for (row, col), mark in marks.items()
        )
    return Reading(puzzle, left_over=lines_outside(text, start.start(), end), assumed=assumed)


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
            if second := _START.search(text, last.end()):
                cause = "a second puzzle starts here; give each a file of its own"
                raise error_at(text, second.start(), cause)
            if _OPEN.match(text, last.end()):
                raise _unexpected(text, last.end(), "nothing after the last bracket")
            return rows, last.end()
    raise error_at(text, position, f"the grid has more rows than the limit of {MAX_SIDE}")


def _square(cell: re.Match[str], corner: re.Match[str]) -> Square | None:
    """The square that one entry of a list stands for, or None if it is invalid.

    `corner` is the top left entry, which is black. So any entry with its value is black too.
    """
    value, *halves = (each and each.strip("'\" ") for each in cell.group(2, 3, 4))
    if value is not None and cell[2] != corner[2] and re.search(_DIVIDER, value):
        halves = [half.strip() for half in re.split(_DIVIDER, value, maxsplit=1)]
        value = None
    if value is None:
        if not all(half in _NO_SUM or re.fullmatch("[0-9]{1,4}", half) for half in halves):
            return None
        return Black(*(None if half in _NO_SUM else int(half) or None for half in halves))
    if value in ("*", "#", "x", "X", "-1") or cell[2] == corner[2]:
        return None if re.fullmatch("[1-9]", value) else BLANK
    if re.fullmatch("[1-9]", value):
        return int(value)
    return WHITE if value in ("_", ".", "?", "-", *_NOTHING) else None


def _unexpected(text: str, position: int, expected: str, cell: Cell | None = None) -> InputError:
    token = _NEXT.match(text, position)
    assert token is not None, "it also matches nothing"
    found = quoted(token[1]) if token[1] else "the end of the file"
    cause = f"expected {expected}, not {found}"
    if word := re.match(r"""['"]?[A-Za-z]\w*+""", token[1]):
        uses = re.finditer(rf"(?<!\w){word[0]}\b", text)
        if len(list(islice(uses, TIMES_FOR_A_NOTATION))) == TIMES_FOR_A_NOTATION:
            cause = f"{FOREIGN}: {cause}"
    error = error_at(text, token.start(1), cause, cell)
    error.advice = EXAMPLE
    return error
