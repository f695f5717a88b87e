"""matplotlib's figures and files, without pyplot's global state."""

import io
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.errors import DependencyError, OptionError
from kakuro_cp.limits.memory import MEGABYTE, require_room_to_import

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_TYPES = ("svg", "png", "pdf")
POINTS_PER_INCH = 72
# The columns and rows of a page, by its number of grids.
PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}
MAX_CELLS = 250 * 250
# A large PNG gets fewer dots an inch, down to 24 pixels a cell, where clues are still legible.
_MOST_DPI, _LEAST_DPI, _PIXELS = 200, 54, 4000**2
_DRAWING = threading.RLock()
_MATPLOTLIB_BYTES = 100 * MEGABYTE
# These keep text selectable in SVG and PDF, and make the same picture give the same bytes.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "kakuro", "pdf.fonttype": 42}


def require_matplotlib() -> None:
    require_room_to_import("matplotlib.figure", _MATPLOTLIB_BYTES)
    try:
        import_module("matplotlib.figure")
        # OpenBLAS allocates memory at its first use, and ends the process if there is none. So it
        # is used now, while there is known to be room.
        import_module("numpy").linalg.inv([[1.0]])
    except ImportError as error:
        raise DependencyError(
            "pictures need matplotlib: run `pip install matplotlib`, or install kakuro-cp with "
            'its plot extra (`pip install ".[plot]"` in its folder)'
        ) from error


def require_drawable(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        limit = f"the limit is {MAX_CELLS:,} cells, as in 250x250"
        raise OptionError(
            f"this {rows}x{cols} grid is too large for a picture: {limit}; text has none"
        )


@contextmanager
def own_style(*texts: str) -> Iterator[None]:
    """Draw with our own settings, and not those of the user's matplotlibrc.

    `texts` are the titles that will be drawn. The fonts they need decide how a PDF embeds fonts.
    """
    require_matplotlib()
    import matplotlib

    from kakuro_cp.drawing.fonts import needs_postscript_outlines

    # matplotlib's settings are global, so only one thread may draw at a time.
    with _DRAWING, matplotlib.rc_context(), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        if any(map(needs_postscript_outlines, texts)):
            # PDF font type 42 would declare these fonts as TrueType, and some viewers then show
            # nothing.
            matplotlib.rcParams["pdf.fonttype"] = 3
        yield


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure, sized in points."""
    require_matplotlib()
    from matplotlib.figure import Figure

    return Figure(figsize=(width / POINTS_PER_INCH, height / POINTS_PER_INCH), facecolor="white")


def file_content(figures: "Iterable[Figure]", kind: str, title: str = "") -> bytes:
    """The figures as a file. Only a PDF can hold several. Call this within `own_style`."""
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = io.BytesIO()
    if kind == "pdf":
        with PdfPages(buffer, metadata={"CreationDate": None, "Title": title or None}) as pages:
            for figure in figures:
                pages.savefig(figure)
    else:
        (figure,) = figures
        fitting_dpi = (_PIXELS / figure.get_size_inches().prod()) ** 0.5
        dpi = min(_MOST_DPI, max(_LEAST_DPI, fitting_dpi))
        metadata = {"Date": None} if kind == "svg" else None
        figure.savefig(buffer, format=kind, dpi=dpi, metadata=metadata)
    return buffer.getvalue()
