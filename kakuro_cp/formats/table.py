"""The one table of formats, and detection by content."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kakuro_cp.errors import InputError, NotAPuzzleError, require_choice
from kakuro_cp.formats import contest, dzn, grid, penpa, puzzlekit, puzzlink, pycsp3, pzprv3
from kakuro_cp.formats.sheet import Sheet, find_sheet, has_clue
from kakuro_cp.formats.text import MAX_SUM, Reading
from kakuro_cp.puzzle import Grid, Puzzle


class Format(NamedTuple):
    read: Callable[[str], Reading]
    write: Callable[[Puzzle, Grid | None], str] | None
    suffix: str
    holds_givens: bool = False
    holds_solution: bool = False
    needs_frame: bool = False
    max_sum: int = MAX_SUM


def _tabular(read: Callable[[Sheet], Reading]) -> Callable[[str], Reading]:
    return lambda text: read(find_sheet(text))


FORMATS = {
    "contest": Format(_tabular(contest.read), contest.write, ".txt", max_sum=99),
    "grid": Format(
        _tabular(grid.read),
        grid.write,
        ".csv",
        holds_givens=True,
        holds_solution=True,
        needs_frame=True,
    ),
    "puzzlink": Format(puzzlink.read, puzzlink.write, ".url", needs_frame=True, max_sum=45),
    "penpa": Format(penpa.read, None, ".url"),
    "pzprv3": Format(pzprv3.read, pzprv3.write, ".pzprv3", holds_solution=True, needs_frame=True),
    "puzzlekit": Format(_tabular(puzzlekit.read), puzzlekit.write, ".txt"),
    "pycsp3": Format(pycsp3.read, pycsp3.write, ".json"),
    "dzn": Format(dzn.read, dzn.write, ".dzn"),
}
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.write)


def read(text: str, format: str | None) -> Reading:
    if format is not None:
        require_choice("format", format, FORMATS)
        return FORMATS[format].read(text)
    # The substring tests spare the common formats a scan by regular expression.
    if "{" in text and pycsp3.SIGNATURE.search(text):
        return pycsp3.read(text)
    if "=" in text and dzn.SIGNATURE.search(text):
        return dzn.read(text)
    if "pzprv3" in text and pzprv3.HEADER.search(text):
        return pzprv3.read(text)
    # A grid comes before links, because its comments often cite one.
    sheet = find_sheet(text)
    if sheet.lines:
        if contest.recognise(sheet):
            return contest.read(sheet)
        if puzzlekit.recognise(sheet):
            return puzzlekit.read(sheet)
        if any(has_clue(line.text) for line in sheet.lines[:50]):
            return grid.read(sheet)
    if puzzlink.LINK.search(text):
        return puzzlink.read(text)
    if penpa.LINK.search(text):
        return penpa.read(text)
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
