"""What there is to draw, whatever it is drawn on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kakuro_cp.puzzle import Cell, Grid, Puzzle


@dataclass(frozen=True)
class Picture:
    """`options` are the digits of cells that vary. `suspects` are clues, with their best repair."""

    puzzle: Puzzle
    solution: Grid | None = None
    options: Mapping[Cell, tuple[int, ...]] = field(default_factory=dict)
    suspects: Mapping[tuple[int, int, str], int | None] = field(default_factory=dict)
    title: str = ""
    caption: str = ""

    def digit(self, row: int, col: int) -> int:
        square = self.puzzle.squares[row - 1][col - 1]
        given = square if isinstance(square, int) else 0
        return given or (self.solution[row - 1][col - 1] or 0 if self.solution else 0)
