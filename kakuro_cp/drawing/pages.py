"""Where grids go: a figure cut to one grid, or the pages of a booklet. Lengths are in points."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from kakuro_cp.drawing.figures import new_figure
from kakuro_cp.drawing.grid import draw_grid
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.escaping import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PAPERS = {"a4": (595.28, 841.89), "letter": (612.0, 792.0)}
_CELL, _LARGEST_CELL = 32.0, 42.0
_MARGIN, _GUTTER, _HEADING, _CAPTION = 36.0, 18.0, 26.0, 18.0
# An answer of up to this many cells a side is still legible at four to a page.
_SMALL_ANSWER = 18


def cropped(picture: Picture) -> "Figure":
    edge = 6.0
    top = edge + (_HEADING if picture.title else 0)
    width, height = picture.cols * _CELL, picture.rows * _CELL
    room = max(width, 5.2 * len(picture.caption))
    figure = new_figure(room + 2 * edge, top + height + edge + (_CAPTION if picture.caption else 0))
    _place(figure, picture, (edge, top - _HEADING, room, height + _HEADING + _CAPTION), _CELL)
    return figure


def booklet(
    puzzles: Sequence[Picture], answers: Sequence[Picture], paper: str
) -> "Iterator[Figure]":
    """One puzzle a page, then the answers."""
    pages = [([picture], 1) for picture in puzzles]
    for is_small, group in groupby(answers, _is_small):
        alike, side = list(group), 2 if is_small else 1
        pages += [(alike[at : at + side**2], side) for at in range(0, len(alike), side**2)]
    for number, (pictures, side) in enumerate(pages, 1):
        width, height = PAPERS[paper]
        if side == 1 and pictures[0].cols > max(20, 1.15 * pictures[0].rows):
            width, height = height, width
        figure = new_figure(width, height)
        step_x, step_y = ((length - 2 * _MARGIN + _GUTTER) / side for length in (width, height))
        for slot, picture in enumerate(pictures):
            left, top = _MARGIN + slot % side * step_x, _MARGIN + slot // side * step_y
            box = (left, top, step_x - _GUTTER, step_y - _GUTTER)
            _place(figure, picture, box, _LARGEST_CELL / side)
        if len(pages) > 1:
            _label(figure, width / 2, height - _MARGIN + 8, str(number), 9)
        yield figure


def _is_small(picture: Picture) -> bool:
    return max(picture.rows, picture.cols) <= _SMALL_ANSWER


def _place(
    figure: "Figure", picture: Picture, box: tuple[float, float, float, float], largest: float
) -> None:
    left, top, width, height = box
    rows, cols = picture.rows, picture.cols
    cell = min(largest, width / cols, (height - _HEADING - _CAPTION) / rows)
    draw_grid(figure, picture, left + (width - cols * cell) / 2, top + _HEADING, cell)
    title = printable(picture.title)
    if len(title) > (most := max(8, int(width / 6))):
        title = f"...{title[3 - most :]}"
    _label(figure, left + width / 2, top + 10, title, min(13, 1.6 * width / max(1, len(title))))
    _label(figure, left + width / 2, top + _HEADING + rows * cell + 12, picture.caption, 9)


def _label(figure: "Figure", x: float, y: float, text: str, size: float) -> None:
    width, height = figure.get_size_inches() * 72
    if text:
        figure.text(
            x / width, 1 - y / height, text, size=size, ha="center", va="center", parse_math=False
        )
