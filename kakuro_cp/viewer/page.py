"""One HTML file: the viewer's script and style, and the frames that it plays."""

import base64
import gzip
import html
import json
import zlib
from collections.abc import Collection, Sequence
from importlib.resources import files
from string import Template

from kakuro_cp.cells import BLANK, Black
from kakuro_cp.errors import OptionError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.viewer.frames import Frame, Topic
from kakuro_cp.viewer.legend import legend
from kakuro_cp.wording.escaping import printable

_MAX_SIDE = 60


def page(
    puzzle: Puzzle,
    title: str,
    summary: str,
    frames: Sequence[Frame],
    topics: Sequence[Topic] = (),
    entered: Collection[int] | None = None,
) -> str:
    """A page for a player has the squares that they have `entered`, and hides what lies ahead."""
    squares = [_square(square) for line in puzzle.squares for square in line]
    for square in entered or ():
        squares[square] = {"kind": "white entered"}
    show = {"cols": puzzle.cols, "squares": squares, "frames": frames, "topics": topics}
    if entered is not None:
        # A bookmark holds this, so that it is not followed in a page that has been written anew.
        show["edition"] = f"{zlib.crc32(json.dumps(show).encode()):08x}"
    # The frames of a long search are very alike, so gzip cuts them to a tenth.
    packed = gzip.compress(json.dumps(show, separators=(",", ":")).encode(), 6, mtime=0)
    paragraphs = legend(frames, topics, has_entries=bool(entered))
    return Template(_source("page.html")).substitute(
        title=html.escape(printable(title)),
        summary=html.escape(summary),
        legend="".join(f"<p>{html.escape(each)}</p>" for each in paragraphs),
        style=_source("viewer.css"),
        script="\n".join(map(_source, ("grid.js", "tree.js", "slider.js", "player.js"))),
        show=base64.b64encode(packed).decode(),
    )


def require_viewable(puzzle: Puzzle) -> None:
    if max(puzzle.rows, puzzle.cols) > _MAX_SIDE:
        size, limit = f"{puzzle.rows}x{puzzle.cols}", f"{_MAX_SIDE}x{_MAX_SIDE}"
        raise OptionError(f"this {size} grid is too large for a web page: the limit is {limit}")


def titled(what: str, puzzle: Puzzle, name: str) -> str:
    return f"{what} {name or f'this {puzzle.rows}x{puzzle.cols} Kakuro'}"


def _square(square: Black | int) -> dict[str, object]:
    if not isinstance(square, Black):
        return {"kind": "given" if square else "white"}
    if square == BLANK:
        return {"kind": "blank"}
    return {"kind": "clue", "across": str(square.across or ""), "down": str(square.down or "")}


def _source(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
