"""The one drawing of a grid, from which SVG, PNG and PDF are all made."""

from typing import TYPE_CHECKING

from kakuro_cp.cells import BLANK, Black
from kakuro_cp.drawing.picture import Picture

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Greys keep clues legible on a mono printer, and use little ink.
_BLANK_FILL, _CLUE_FILL = "#8c8c8c", "#d9d9d9"
_VARYING_FILL, _SUSPECT_FILL = "#ffe9a8", "#ffb3ab"
_INK, _ANSWER_INK, _REPAIR_INK = "black", "#1a4a9c", "#b00000"

# Within a clue cell, for each half: its corner, its sum, and a note in the run's first cell.
_HALVES = {
    "across": ((1, 0), (0.7, 0.29), (1.32, 0.8)),
    "down": ((0, 1), (0.3, 0.75), (0.66, 1.2)),
}

Point = tuple[float, float]


def draw_grid(figure: "Figure", picture: Picture, left: float, top: float, cell: float) -> None:
    """Draw with the top left corner at (left, top) and cells of this side, all in points."""
    canvas = _Canvas(figure, picture, left, top, cell)
    for row, squares in enumerate(picture.squares, 1):
        for col, square in enumerate(squares, 1):
            if isinstance(square, Black):
                canvas.black_cell(row, col, square)
            else:
                canvas.white_cell(row, col, given=bool(square))
    canvas.finish()


class _Canvas:
    """In its coordinates, cell (row, col) has its top left corner at x = col, y = row."""

    def __init__(
        self, figure: "Figure", picture: Picture, left: float, top: float, cell: float
    ) -> None:
        self.picture, self.cell = picture, cell
        self.rows, self.cols = picture.rows, picture.cols
        page_width, page_height = figure.get_size_inches() * 72
        width, height = self.cols * cell / page_width, self.rows * cell / page_height
        self.axes = figure.add_axes(
            (left / page_width, 1 - top / page_height - height, width, height)
        )
        self.axes.set(xlim=(1, self.cols + 1), ylim=(self.rows + 1, 1))
        self.axes.set_axis_off()
        self.shapes: list[tuple[list[Point], str]] = []
        self.lines: list[list[Point]] = []

    def black_cell(self, row: int, col: int, sums: Black) -> None:
        self.fill(row, col, _BLANK_FILL if sums == BLANK else _CLUE_FILL)
        if sums == BLANK:
            return
        diagonal: list[Point] = [(col, row), (col + 1, row + 1)]
        self.lines.append(diagonal)
        for direction, clue in (("across", sums.across), ("down", sums.down)):
            corner, centre, aside = ((col + x, row + y) for x, y in _HALVES[direction])
            if clue:
                self.text(centre, str(clue), 0.72 / max(2, len(str(clue))), _INK)
            if (row, col, direction) in self.picture.suspects:
                self.shapes.append(([*diagonal, corner], _SUSPECT_FILL))
                if repair := self.picture.suspects[row, col, direction]:
                    self.text(aside, f"{repair}?", 0.28, _REPAIR_INK)

    def white_cell(self, row: int, col: int, given: bool) -> None:
        if options := self.picture.options.get((row, col)):
            self.fill(row, col, _VARYING_FILL)
            for digit in options:
                down, along = divmod(digit - 1, 3)
                place = (col + 0.22 + 0.28 * along, row + 0.23 + 0.29 * down)
                self.text(place, str(digit), 0.29, _INK)
        elif digit := self.picture.digit(row, col):
            ink = _INK if given else _ANSWER_INK
            self.text((col + 0.5, row + 0.55), str(digit), 0.62, ink, bold=given)

    def fill(self, row: int, col: int, colour: str) -> None:
        self.shapes.append(
            ([(col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1)], colour)
        )

    def text(self, place: Point, text: str, size: float, ink: str, bold: bool = False) -> None:
        weight = "bold" if bold else "normal"
        self.axes.text(
            *place,
            text,
            size=max(1, size * self.cell),
            color=ink,
            weight=weight,
            ha="center",
            va="center",
        )

    def finish(self) -> None:
        from matplotlib.collections import LineCollection, PolyCollection

        right, bottom = self.cols + 1, self.rows + 1
        self.lines += [[(x, 1), (x, bottom)] for x in range(2, right)]
        self.lines += [[(1, y), (right, y)] for y in range(2, bottom)]
        outlines = [outline for outline, _ in self.shapes]
        colours = [colour for _, colour in self.shapes]
        border = [[(1, 1), (right, 1), (right, bottom), (1, bottom)]]
        pen = min(0.8, self.cell / 30)
        for collection in (
            PolyCollection(outlines, facecolors=colours, linewidths=0),
            LineCollection(self.lines, colors=_INK, linewidths=pen),
            PolyCollection(border, facecolors="none", edgecolors=_INK, linewidths=2.5 * pen),
        ):
            collection.set_clip_on(False)
            self.axes.add_collection(collection)
