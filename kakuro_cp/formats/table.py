"""The one table of formats, and detection by content."""

import re
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError, NotAPuzzleError, require_choice
from kakuro_cp.formats.sheet import Sheet, find_sheet
from kakuro_cp.formats.text import MAX_SUM, Reading
from kakuro_cp.puzzle import Puzzle


class Format(NamedTuple):
    """What a format can hold. One with no `suffix` is never written."""

    suffix: str | None
    holds_givens: bool = False
    holds_solution: bool = False
    needs_frame: bool = False
    max_sum: int = MAX_SUM


FORMATS = {
    "contest": Format(".txt", max_sum=99),
    "grid": Format(".csv", holds_givens=True, holds_solution=True, needs_frame=True),
    "puzzlink": Format(".url", needs_frame=True, max_sum=45),
    "penpa": Format(None),
    "pzprv3": Format(".pzprv3", holds_solution=True, needs_frame=True),
    "puzzlekit": Format(".txt"),
    "pycsp3": Format(".json"),
    "dzn": Format(".dzn"),
}
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.suffix)
_TABULAR = ("contest", "puzzlekit", "grid")


class Codec(Protocol):
    """A format's module. The tabular ones take a `Sheet`, and the others the text."""

    def recognise(self, content: str | Sheet) -> bool: ...
    def read(self, content: str | Sheet) -> Reading: ...
    def write(self, puzzle: Puzzle, solution: Grid | None) -> str: ...


def codec(format: str) -> Codec:
    """Imported on demand, since one run of the program seldom meets two formats."""
    return cast(Codec, import_module(f"kakuro_cp.formats.{format}"))


def read(text: str, format: str | None) -> Reading:
    if format is not None:
        require_choice("format", format, FORMATS)
        return codec(format).read(find_sheet(text) if format in _TABULAR else text)
    for name, telltale in (("pycsp3", "{"), ("dzn", "="), ("pzprv3", "pzprv3")):
        if telltale in text and codec(name).recognise(text):
            return codec(name).read(text)
    # A grid comes before links, because its comments often cite one.
    sheet = find_sheet(text)
    for name in _TABULAR if sheet.lines else ():
        if codec(name).recognise(sheet):
            return codec(name).read(sheet)
    for name in ("puzzlink", "penpa"):
        if codec(name).recognise(text):
            return codec(name).read(text)
    raise _unrecognised(text, sheet)


def _unrecognised(text: str, sheet: Sheet) -> InputError:
    if not text or text.isspace():
        return NotAPuzzleError("the input is empty")
    if other := re.match(r"\s*+https?://[^\s?]*+\?(\w++)/\d", text[:500]):
        return InputError(f"this links to a '{other[1]}' puzzle, not a Kakuro", line=1)
    if re.match(r"\s*+https?://", text):
        return NotAPuzzleError(
            "this is not a full puzz.link or Penpa+ link; links are never fetched, so open a "
            "shortened one in a browser and copy the address that it leads to"
        )
    cause = (
        "no puzzle found: expected rows of cells with clues like 16\\07, or one of the formats "
        + ", ".join(FORMATS)
    )
    return NotAPuzzleError(cause, line=sheet.size_line.number + 1 if sheet.size_line else 1)
