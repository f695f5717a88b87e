"""The one drawing of a grid, from which SVG, PNG and PDF are all made."""

from kakuro_cp.cells import BLANK, Black, Direction
from kakuro_cp.drawing.canvas import Canvas, Point
from kakuro_cp.drawing.picture import Pencil, Picture

# Greys keep clues legible on a mono printer, and use little ink.
_BLANK_FILL, _CLUE_FILL = "#8c8c8c", "#d9d9d9"
_VARYING_FILL, _SUSPECT_FILL, _USED_CLUE_FILL = "#ffe9a8", "#ffb3ab", "#a9c8ec"
_MARK_FILLS = {"goal": "#ffd54d", "used": "#dcebfb", "wrong": _SUSPECT_FILL}
_INK, _ANSWER_INK, _REPAIR_INK, _LABEL_INK = "black", "#1a4a9c", "#b00000", "#555555"

_STRUCK_INK, _PENCIL_SIZE = "#d03020", 0.29

LABEL_CELLS = 0.6
"""The room that labels take, above the grid and to its left."""

# For the across and the down half of a clue cell: the corner of its triangle, where its sum goes,
# and where a suggested new sum goes, in the run's first cell.
_HALVES = {
    "across": ((1, 0), (0.7, 0.27), (1.32, 0.8)),
    "down": ((0, 1), (0.3, 0.74), (0.66, 1.2)),
}


def draw_grid(canvas: Canvas, picture: Picture, left: float, top: float, cell: float) -> None:
    """Draw with the top left corner at (left, top) and cells of this side, all in points."""
    painter = _GridPainter(canvas, picture, left - cell, top - cell, cell)
    for row, squares in enumerate(picture.squares, 1):
        for col, square in enumerate(squares, 1):
            if isinstance(square, Black):
                painter.black_cell(row, col, square)
            else:
                painter.white_cell(row, col, given=square)
    painter.rule()
    if picture.labels:
        painter.label()


def _pencil_place(row: int, col: int, digit: int) -> Point:
    down, along = divmod(digit - 1, 3)
    return col + 0.22 + 0.28 * along, row + 0.21 + 0.29 * down


class _GridPainter:
    """In its coordinates, cell (row, col) has its top left corner at x = col, y = row."""

    def __init__(self, canvas: Canvas, picture: Picture, x: float, y: float, cell: float) -> None:
        self.canvas, self.picture, self.x, self.y, self.cell = canvas, picture, x, y, cell
        self.pen = min(0.8, cell / 30)

    def black_cell(self, row: int, col: int, sums: Black) -> None:
        if sums == BLANK:
            self.fill(row, col, _BLANK_FILL)
            return
        self.fill(row, col, _USED_CLUE_FILL if (row, col) in self.picture.marks else _CLUE_FILL)
        diagonal = self.points((col, row), (col + 1, row + 1))
        self.canvas.line(diagonal, self.pen)
        clues: dict[Direction, int | None] = {"across": sums.across, "down": sums.down}
        for direction, clue in clues.items():
            corner, centre, aside = ((col + x, row + y) for x, y in _HALVES[direction])
            if clue:
                self.text(centre, str(clue), 0.72 / max(2, len(str(clue))), _INK)
            if (row, col, direction) in self.picture.suspects:
                self.canvas.fill(diagonal + self.points(corner), _SUSPECT_FILL, on_top=True)
                if repair := self.picture.suspects[row, col, direction]:
                    self.text(aside, f"{repair}?", 0.28, _REPAIR_INK)

    def white_cell(self, row: int, col: int, given: int) -> None:
        if mark := self.picture.marks.get((row, col)):
            self.fill(row, col, _MARK_FILLS[mark])
        if options := self.picture.options.get((row, col)):
            self.fill(row, col, _VARYING_FILL)
            for digit in options:
                self.text(_pencil_place(row, col, digit), str(digit), _PENCIL_SIZE, _INK)
        elif pencil := self.picture.pencil.get((row, col)):
            self.pencil_marks(row, col, pencil)
        elif digit := self.picture.digit(row, col):
            ink = _INK if digit == given or self.picture.in_black else _ANSWER_INK
            ink = _REPAIR_INK if mark == "wrong" else ink
            self.text((col + 0.5, row + 0.5), str(digit), 0.62, ink, bold=digit == given)

    def pencil_marks(self, row: int, col: int, pencil: Pencil) -> None:
        for digit in pencil.kept:
            is_answer = digit == self.picture.digit(row, col)
            place = _pencil_place(row, col, digit)
            self.text(place, str(digit), _PENCIL_SIZE, _INK, bold=is_answer)
        for digit in pencil.struck:
            x, y = _pencil_place(row, col, digit)
            self.text((x, y), str(digit), _PENCIL_SIZE, _STRUCK_INK)
            self.canvas.line(self.points((x - 0.11, y + 0.1), (x + 0.11, y - 0.1)), self.pen)

    def rule(self) -> None:
        right, bottom = self.picture.cols + 1, self.picture.rows + 1
        for x in range(1, right + 1):
            self.canvas.line(
                self.points((x, 1), (x, bottom)), self.pen * (1 if 1 < x < right else 2.5)
            )
        for y in range(1, bottom + 1):
            self.canvas.line(
                self.points((1, y), (right, y)), self.pen * (1 if 1 < y < bottom else 2.5)
            )

    def label(self) -> None:
        aside = 1 - 0.55 * LABEL_CELLS
        size = 0.32 if max(self.picture.rows, self.picture.cols) < 100 else 0.24
        for row in range(1, self.picture.rows + 1):
            self.text((aside, row + 0.5), str(row), size, _LABEL_INK)
        for col in range(1, self.picture.cols + 1):
            self.text((col + 0.5, aside), str(col), size, _LABEL_INK)

    def points(self, *places: Point) -> list[Point]:
        return [(self.x + x * self.cell, self.y + y * self.cell) for x, y in places]

    def fill(self, row: int, col: int, colour: str) -> None:
        corners = self.points((col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1))
        self.canvas.fill(corners, colour)

    def text(self, place: Point, text: str, size: float, ink: str, bold: bool = False) -> None:
        self.canvas.write(self.points(place)[0], text, size * self.cell, ink, bold)
