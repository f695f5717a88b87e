"""A setter's pattern: one character a cell, `#` or `X` for black and `.` for white."""

from contextlib import suppress

from kakuro_cp.cells import BLANK, WHITE, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats import registry
from kakuro_cp.formats.matrix import Matrix
from kakuro_cp.formats.sheet import find_bare_sheet
from kakuro_cp.formats.text import located_puzzle, quoted
from kakuro_cp.formats.tokens import words
from kakuro_cp.formats.trailers import refuse_second_bare_grid
from kakuro_cp.puzzle import Puzzle

_BLACK, _WHITE = set("#xX*"), {"", ".", "_", "0"}


def read_layout(text: str) -> Puzzle:
    """A pattern, any puzzle, or a grid of digits."""
    try:
        return read_pattern(text) or registry.read(text, None, needs_clues=False).puzzle
    except InputError:
        with suppress(InputError):
            return registry.read(text, "filled").puzzle
        raise


def read_pattern(text: str) -> Puzzle | None:
    """The pattern, or None unless the text starts with a row like `#..#` and has no clues."""
    sheet = find_bare_sheet(text)
    if not sheet.lines or any("\\" in line.text for line in sheet.lines):
        return None
    if not set("".join(words(sheet.lines[0].text)).removeprefix("1")) <= _BLACK | {"."}:
        return None
    matrix = Matrix(sheet, may_be_packed=True)
    squares = matrix.squares(_square)
    refuse_second_bare_grid([row.line for row in matrix.rows], squares)
    return located_puzzle(squares, matrix.locate)


def _square(token: str) -> Square:
    if token not in _BLACK | _WHITE:
        raise InputError(f"expected # for black or . for white, not {quoted(token)}")
    return BLANK if token in _BLACK else WHITE
