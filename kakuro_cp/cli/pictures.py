"""The picture that a command draws beside its text, and grids in the terminal."""

import sys
from collections.abc import Iterable
from pathlib import Path

import kakuro_cp
from kakuro_cp.cli.console import as_document
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.suffixes import PICTURE_SUFFIXES, kind_of
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import require_matplotlib
from kakuro_cp.drawing.terminal import ASCII


class PictureFile:
    def __init__(self, path: Path, inputs: Iterable[str]) -> None:
        self.kind = kind_of(path, PICTURE_SUFFIXES, None)
        self.destination = Destination(path, inputs)
        require_matplotlib()

    def draw(self, item: Drawable) -> None:
        """Write the picture. Its rows and columns are numbered, since the text names cells."""
        self.destination.write(kakuro_cp.render(item, self.kind, labels=True))


def in_terminal_characters(text: str) -> str:
    return text if "utf" in sys.stdout.encoding.lower() else text.translate(ASCII)


def fit_for(destination: Destination, content: str | bytes, kind: str) -> str | bytes:
    """Fit a text drawing to the console's encoding. Other content is UTF-8 when redirected."""
    if destination.is_standard_output and isinstance(content, str) and kind == "text":
        return in_terminal_characters(content)
    return as_document(content)
