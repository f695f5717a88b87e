"""matplotlib's figures and files, without pyplot's global state."""

import io
import warnings
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.errors import DependencyError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_TYPES = ("svg", "png", "pdf")
POINTS_PER_INCH = 72
_PNG_DPI = 200
_MAX_PIXELS = 8000
# Text stays text, and the same picture gives the same bytes.
_STYLE = {"svg.fonttype": "none", "svg.hashsalt": "kakuro", "pdf.fonttype": 42}


def require_matplotlib() -> None:
    try:
        import_module("matplotlib.figure")
    except ImportError as error:
        raise DependencyError(
            "pictures need matplotlib: run `pip install matplotlib`, or install kakuro-cp with "
            'its plot extra (`pip install ".[plot]"` in its folder)'
        ) from error


def new_figure(width: float, height: float) -> "Figure":
    """An empty figure, sized in points."""
    require_matplotlib()
    from matplotlib.figure import Figure

    return Figure(figsize=(width / POINTS_PER_INCH, height / POINTS_PER_INCH), facecolor="white")


def file_content(figures: "Iterable[Figure]", kind: str) -> bytes:
    """Only a PDF holds several figures."""
    require_matplotlib()
    import matplotlib
    from matplotlib.backends.backend_pdf import PdfPages

    buffer = io.BytesIO()
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        if kind == "pdf":
            with PdfPages(buffer, metadata={"CreationDate": None}) as pages:
                for figure in figures:
                    pages.savefig(figure)
        else:
            (figure,) = figures
            dpi = min(_PNG_DPI, _MAX_PIXELS / max(figure.get_size_inches()))
            metadata = {"Date": None} if kind == "svg" else None
            figure.savefig(buffer, format=kind, dpi=dpi, metadata=metadata)
    return buffer.getvalue()
