"""Cells, their digits and runs. Rows and columns count from 1, frame included."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

ALL_DIGITS = 0b111_111_111
"""A set of digits is a mask, with bit d-1 set for digit d."""
MASKS = ALL_DIGITS + 1
"""How many masks there are."""

MAX_RUN = 9
WHITE = 0

Cell = tuple[int, int]
Direction = Literal["across", "down"]
Grid = tuple[tuple[int | None, ...], ...]
"""Rows of digits, with None for a black cell and 0 for a white cell that is still empty."""


class Black(NamedTuple):
    """A black cell and the sums that it holds."""

    down: int | None = None
    across: int | None = None


Square = int | Black
"""One cell of a puzzle: 0 for an empty white cell, 1 to 9 for a given, or a `Black`."""

BLANK = Black()


CELL_NAMES = "rows and columns count the black frame too, so the first white cell is often r2c2"
"""What to add to an error about a cell that the user has named."""


def cell_name(cell: Cell) -> str:
    return f"r{cell[0]}c{cell[1]}"


def cell_named(name: str) -> Cell | None:
    """The inverse of `cell_name`, in either case. None if the text names no cell."""
    match = re.fullmatch("r([0-9]{1,9})c([0-9]{1,9})", name.strip(), re.IGNORECASE)
    return (int(match[1]), int(match[2])) if match else None


class Run(NamedTuple):
    """A maximal line of white cells, named by the black cell before it.

    A run that starts at the edge of a frameless grid has `row` or `col` 0, and no clue.
    `indices` are the places of its `cells` in `Puzzle.cells`.
    """

    row: int
    col: int
    direction: Direction
    clue: int | None
    cells: tuple[Cell, ...]
    indices: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"r{self.row}c{self.col} {self.direction}"

    @property
    def identifier(self) -> str:
        """The name without a space, as in `r2c2_across`, for the names of variables."""
        return f"r{self.row}c{self.col}_{self.direction}"

    @property
    def clue_cell(self) -> Cell:
        return self.row, self.col

    @property
    def place(self) -> "CluePlace":
        return self.row, self.col, self.direction

    @property
    def starts_at_edge(self) -> bool:
        """Whether the run starts at the grid's edge, so that no black cell can hold its clue."""
        return self.row == 0 or self.col == 0


CluePlace = tuple[int, int, Direction]
"""Where a clue is written: its cell's row and column, and which half."""


def bit(digit: int) -> int:
    return 1 << (digit - 1)


def mask_of(digits: Iterable[int]) -> int:
    return sum({bit(digit) for digit in digits})


def _digits_by_mask() -> tuple[tuple[int, ...], ...]:
    found: list[tuple[int, ...]] = [()]
    for digit in range(1, 10):
        found += [(*smaller, digit) for smaller in found]
    return tuple(found)


DIGITS = _digits_by_mask()
"""The digits of each mask, in rising order."""
