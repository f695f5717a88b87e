"""Where grids go: a canvas cut to one grid, or the pages of a book. Lengths are in points."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kakuro_cp.drawing.canvas import Canvas, text_width
from kakuro_cp.drawing.figures import PER_PAGE
from kakuro_cp.drawing.grid import LABEL_CELLS, draw_grid
from kakuro_cp.drawing.paper import Paper
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.wording.escaping import printable

_CELL, _LARGEST_CELL, _SMALLEST_ANSWER_CELL = 32.0, 72.0, 13.0
_LEAST_TITLE_WIDTH = 160.0
_GUTTER, _HEADING, _CAPTION, _FOOTER = 16.0, 24.0, 18.0, 10.0


class Page(NamedTuple):
    pictures: Sequence[Picture]
    slots: int


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float


def cropped(picture: Picture) -> Canvas:
    edge = 6.0
    across, down, words = _extent(picture)
    width = max(across * _CELL, 9 * text_width(picture.caption))
    if picture.title:
        width = max(width, _LEAST_TITLE_WIDTH)
    canvas = Canvas(width + 2 * edge, down * _CELL + words + 2 * edge)
    place(canvas, picture, Box(edge, edge, width, down * _CELL + words), _CELL)
    return canvas


def paginated(
    puzzles: Sequence[Picture], answers: Sequence[Picture], paper: Paper, per_page: int
) -> list[Page]:
    """Put the puzzles on pages, `per_page` to a page, and then the answers.

    A page of answers holds more than `per_page` if their cells stay large enough to read.
    """

    def densest(answer: Picture) -> int:
        legible = (n for n in PER_PAGE if cell_side(answer, paper, n) >= _SMALLEST_ANSWER_CELL)
        return max(per_page, max(legible, default=1))

    groups = [(per_page, puzzles), *((n, list(alike)) for n, alike in groupby(answers, densest))]
    return [
        Page(pictures[start : start + slots], slots)
        for slots, pictures in groups
        for start in range(0, len(pictures), slots)
    ]


def laid_out(page: Page, paper: Paper, number: int, is_numbered: bool) -> Canvas:
    first = page.pictures[0]
    if paper.may_turn and page.slots == 1 and first.cols > max(20, 1.15 * first.rows):
        paper = paper.turned()
    canvas = Canvas(paper.width, paper.height)
    for picture, box in zip(page.pictures, _boxes(paper, page.slots, number), strict=False):
        place(canvas, picture, box, _LARGEST_CELL)
    if is_numbered:
        middle = paper.left(number) + (paper.width - paper.binding) / 2
        canvas.write((middle, paper.height - paper.edge + 6), str(number), 9)
    return canvas


def cell_side(picture: Picture, paper: Paper, slots: int) -> float:
    return _cell(picture, next(_boxes(paper, slots, page=1)))


def place(canvas: Canvas, picture: Picture, box: Box, largest: float) -> None:
    """Centre the grid in the box, with its title above and its caption below."""
    across, down, words = _extent(picture)
    cell = min(largest, _cell(picture, box))
    middle, top = box.left + box.width / 2, box.top + (box.height - down * cell - words) / 2
    if title := printable(picture.title):
        while text_width(title) > box.width / 7 and len(title) > 8:
            title = f"...{title[3 + max(1, len(title) // 10) :]}"
        canvas.write((middle, top + 9), title, min(13, box.width / max(1, text_width(title))))
        top += _HEADING
    indent = LABEL_CELLS * cell if picture.labels else 0
    draw_grid(canvas, picture, middle - across * cell / 2 + indent, top + indent, cell)
    size = min(9, box.width / max(1, text_width(picture.caption)))
    canvas.write((middle, top + down * cell + 12), picture.caption, size)


def _extent(picture: Picture) -> tuple[float, float, float]:
    """The picture's width and height in cells, and the height of its title and caption."""
    labels = LABEL_CELLS if picture.labels else 0
    words = (_HEADING if picture.title else 0) + (_CAPTION if picture.caption else 0)
    return picture.cols + labels, picture.rows + labels, words


def _cell(picture: Picture, box: Box) -> float:
    across, down, words = _extent(picture)
    return min(box.width / across, (box.height - words) / down)


def _boxes(paper: Paper, slots: int, page: int) -> Iterator[Box]:
    cols, rows = PER_PAGE[slots]
    width, height, edge = paper.width - paper.binding, paper.height, paper.edge
    step_x = (width - 2 * edge + _GUTTER) / cols
    step_y = (height - 2 * edge - _FOOTER + _GUTTER) / rows
    for slot in range(slots):
        left, top = paper.left(page) + edge + slot % cols * step_x, edge + slot // cols * step_y
        yield Box(left, top, step_x - _GUTTER, step_y - _GUTTER)
