"""A picture as plain data, which can be drawn in a terminal or as SVG, PNG or PDF."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from kakuro_cp.cells import Cell, CluePlace, Grid, Square

Mark = Literal["goal", "used", "wrong"]


class Pencil(NamedTuple):
    """A cell's pencil marks: those `kept`, and those `struck` out."""

    kept: tuple[int, ...]
    struck: tuple[int, ...] = ()


class Picture(NamedTuple):
    """A grid, and everything that is to be drawn on it.

    `options` has the digits of the cells that vary between solutions. `suspects` has the clues that
    may be wrong, each with the sum that it should likeliest have. `labels` numbers the rows and
    columns. `in_black` draws the solution's digits in black, for answers in print.
    """

    squares: tuple[tuple[Square, ...], ...]
    solution: Grid | None = None
    options: Mapping[Cell, tuple[int, ...]] = {}
    suspects: Mapping[CluePlace, int | None] = {}
    marks: Mapping[Cell, Mark] = {}
    title: str = ""
    caption: str = ""
    labels: bool = False
    in_black: bool = False
    pencil: Mapping[Cell, Pencil] = {}

    @property
    def rows(self) -> int:
        return len(self.squares)

    @property
    def cols(self) -> int:
        return len(self.squares[0])

    def digit(self, row: int, col: int) -> int:
        square = self.squares[row - 1][col - 1]
        given = square if isinstance(square, int) else 0
        return (self.solution[row - 1][col - 1] if self.solution else 0) or given
