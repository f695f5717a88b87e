"""A player's digits as a list, such as `r2c7=9, r3c4=1`, and their pencil marks."""

import re

from kakuro_cp.cells import Cell, Grid, cell_named
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import quoted
from kakuro_cp.puzzle import Puzzle, grid_of

_BARE_NUMBER = re.compile(r"(?<![^\s,;|])[1-9]{2,9}(?![^\s,;|])")


def is_entry_list(text: str) -> bool:
    name, equals, _ = text.partition("=")
    return bool(equals and cell_named(name))


def is_pencil_marks(token: str) -> bool:
    """Several different digits in one cell, such as 89."""
    return re.fullmatch("[1-9]{2,9}", token) is not None and len(set(token)) == len(token)


def without_pencil_marks(text: str) -> str:
    """Empty each cell that holds pencil marks. Only lines with a backslash are changed.

    In those, every clue has a backslash, so a bare number cannot be a clue.
    """

    def rubbed_out(number: re.Match[str]) -> str:
        return "0".ljust(len(number[0])) if is_pencil_marks(number[0]) else number[0]

    lines = text.split("\n")
    return "\n".join(_BARE_NUMBER.sub(rubbed_out, each) if "\\" in each else each for each in lines)


def read_entries(text: str, puzzle: Puzzle, has_pencil_marks: bool) -> Grid:
    white = set(puzzle.cells)
    digits: dict[Cell, int] = {}
    closed_up = "=".join(piece.strip() for piece in text.split("="))
    for entry in re.findall(r"[^\s,;]+", closed_up):
        name, equals, value = entry.partition("=")
        if not equals or (cell := cell_named(name)) is None:
            raise InputError(f"expected an entry like r2c7=9, not {quoted(entry)}")
        if cell not in white:
            raise InputError("this is not a white cell of the puzzle", cell=cell)
        if value in ("0", ".") or (has_pencil_marks and is_pencil_marks(value)):
            continue
        if not re.fullmatch("[1-9]", value):
            raise InputError(f"expected a digit from 1 to 9, not {quoted(value)}", cell=cell)
        if digits.setdefault(cell, int(value)) != int(value):
            raise InputError(f"it is entered as both {digits[cell]} and {value}", cell=cell)
    return grid_of(puzzle, (digits.get(cell, 0) for cell in puzzle.cells))
