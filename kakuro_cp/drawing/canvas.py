"""A page of shapes and text, in points from its top left corner.

It goes straight to matplotlib's renderer: an artist for each digit would take ten times as long.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path
from matplotlib.transforms import Affine2D

from kakuro_cp.drawing.figures import POINTS_PER_INCH, new_figure
from kakuro_cp.drawing.fonts import families_for, with_known_spaces

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Point = tuple[float, float]
# From the middle of a digit down to its baseline, in ems.
_HALF_HEIGHT = 0.365


class _Text(NamedTuple):
    text: str
    size: float
    ink: str
    bold: bool
    centred: bool


@lru_cache(maxsize=4096)
def _font(text: str, size: float, bold: bool) -> FontProperties:
    return FontProperties(family=families_for(text), weight="bold" if bold else "normal", size=size)


@lru_cache(maxsize=4096)
def text_width(text: str, bold: bool = False) -> float:
    """The width of the text in ems, which are multiples of the font size."""
    font = _font(text, 100, bold)
    return float(text_to_path.get_text_width_height_descent(text, font, False)[0] / 100)


class Canvas(Artist):
    """Draws fills first, then lines, then text, whatever the order in which they were added."""

    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.width, self.height = width, height
        self._fills: dict[tuple[bool, str], list[list[Point]]] = defaultdict(list)
        self._lines: dict[float, list[list[Point]]] = defaultdict(list)
        self._texts: dict[_Text, list[Point]] = defaultdict(list)

    def as_figure(self) -> "Figure":
        figure = new_figure(self.width, self.height)
        figure.add_artist(self)
        return figure

    def fill(self, outline: list[Point], colour: str, on_top: bool = False) -> None:
        self._fills[on_top, colour].append(outline)

    def line(self, points: list[Point], pen: float) -> None:
        self._lines[pen].append(points)

    def write(
        self,
        place: Point,
        text: str,
        size: float,
        ink: str = "black",
        bold: bool = False,
        centred: bool = True,
    ) -> None:
        if not text.isascii():
            text = with_known_spaces(text)
        if text:
            self._texts[_Text(text, max(1, size), ink, bold, centred)].append(place)

    def draw(self, renderer: RendererBase) -> None:
        scale = self.get_figure().dpi / POINTS_PER_INCH  # type: ignore[union-attr]
        upright = Affine2D().translate(0, -self.height).scale(scale, -scale)
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        for (_, colour), outlines in sorted(self._fills.items()):
            for path in _paths(outlines):
                renderer.draw_path(pen, path, upright, to_rgba(colour))
        pen.set_capstyle("projecting")
        for width, lines in self._lines.items():
            pen.set_linewidth(width)
            for path in _paths(lines):
                renderer.draw_path(pen, path, upright)
        pen.set_linewidth(0)
        pen.set_snap(False)
        for (text, size, ink, bold, centred), places in self._texts.items():
            pen.set_foreground(ink)
            font = _font(text, size, bold)
            half_width = size * text_width(text, bold) / 2 if centred else 0
            shift = Affine2D().translate(-half_width, _HALF_HEIGHT * size)
            starts = (shift + upright).transform(places)
            if isinstance(renderer, RendererAgg) and text.isdecimal():
                # Each text is drawn as a matplotlib marker, which is rasterised once and then
                # copied to every place.
                glyphs, stamp = TextPath((0, 0), text, prop=font), Affine2D().scale(scale)
                renderer.draw_markers(pen, glyphs, stamp, Path(starts), Affine2D(), to_rgba(ink))
            else:
                for x, y in starts.tolist():
                    baseline = scale * self.height - y if renderer.flipy() else y
                    renderer.draw_text(pen, x, baseline, text, font, 0)
        pen.restore()


def _paths(polylines: list[list[Point]]) -> Iterator[Path]:
    """Yield the shapes as several paths, since matplotlib limits the size of one in a PNG."""
    for start in range(0, len(polylines), 200):
        piece = polylines[start : start + 200]
        codes = [
            Path.LINETO if place else Path.MOVETO for each in piece for place in range(len(each))
        ]
        path = Path([point for each in piece for point in each], codes)
        path.should_simplify = False
        yield path
