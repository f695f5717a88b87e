"""The one table of formats, which also drives detection by content."""

import re
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError, NotAPuzzleError, require_choice
from kakuro_cp.formats.sheet import Sheet, find_sheet
from kakuro_cp.formats.text import EXAMPLE, MAX_SUM, Reading, error_at, parse_json, quoted
from kakuro_cp.puzzle import Puzzle


class Format(NamedTuple):
    """How a format is found, and what it can hold. One with no `suffix` is never written.

    A `document` is looked for first, then a `sheet` of rows, and a `link` last, since comments
    often cite one. A format's module is imported only for a text that has its `telltale`.
    """

    kind: Literal["document", "sheet", "link", "on request"]
    telltale: str = ""
    suffix: str | None = None
    holds_givens: bool = False
    holds_solution: bool = False
    needs_frame: bool = False
    unclued_runs_repeat: bool = False
    max_sum: int = MAX_SUM


FORMATS = {
    "contest": Format("sheet", "", ".txt", max_sum=99),
    "grid": Format("sheet", "", ".csv", holds_givens=True, holds_solution=True, needs_frame=True),
    "puzzlink": Format("link", "kakuro", ".url", needs_frame=True, max_sum=45),
    "penpa": Format("link", "p="),
    "pzprv3": Format("document", "pzprv3", ".pzprv3", holds_solution=True, needs_frame=True),
    "puzzlekit": Format("sheet", "", ".txt", unclued_runs_repeat=True),
    "pycsp3": Format("document", "{", ".json", unclued_runs_repeat=True),
    "dzn": Format("document", "=", ".dzn", unclued_runs_repeat=True),
    "lists": Format("document", "["),
    "kak": Format("document", "*"),
    "twogrid": Format("document", "#"),
    "filled": Format("on request"),
}
WRITABLE = tuple(name for name, entry in FORMATS.items() if entry.suffix)


class Codec(Protocol):
    """A format's module. Those of the kind `sheet` take a `Sheet`, and the others the text."""

    def recognise(self, content: str | Sheet) -> bool: ...
    def read(self, content: str | Sheet) -> Reading: ...
    def write(self, puzzle: Puzzle, solution: Grid | None) -> str: ...


@cache
def codec(format: str) -> Codec:
    return cast(Codec, import_module(f"kakuro_cp.formats.{format}"))


def read(text: str, format: str | None) -> Reading:
    if format is not None:
        require_choice("format", format, FORMATS)
        return codec(format).read(find_sheet(text) if FORMATS[format].kind == "sheet" else text)
    if found := _detect("document", text, text):
        return found.read(text)
    sheet = find_sheet(text)
    if sheet.lines and (found := _detect("sheet", text, sheet)):
        return found.read(sheet)
    if found := _detect("link", text, text):
        return found.read(text)
    raise _unrecognised(text, sheet)


def _detect(kind: str, text: str, content: str | Sheet) -> Codec | None:
    for name, entry in FORMATS.items():
        if entry.kind == kind and entry.telltale in text and codec(name).recognise(content):
            return codec(name)
    return None


def _unrecognised(text: str, sheet: Sheet) -> InputError:
    if not (first := re.search(r"\S+", text)):
        return NotAPuzzleError("the input is empty")
    if other := re.match(r"\s*+https?://[^\s?]*+\?(\w++)/\d", text[:500]):
        return InputError(f"this links to a '{other[1]}' puzzle, not a Kakuro", line=1)
    if first[0].startswith(("http://", "https://")):
        return NotAPuzzleError(
            "this is not a full puzz.link or Penpa+ link; links are never fetched, so open a "
            "shortened one in a browser and copy the address that it leads to"
        )
    error = error_at(
        text, first.start(), f"no puzzle found: {quoted(first[0])} starts no form that is read"
    )
    if re.match(r'\s*+[{\[]\s*+["{\[]', text):
        try:
            parse_json(text, first.start())
            error.cause = "this is JSON, but not a layout that is read"
        except InputError as fault:
            error = fault if first[0].startswith("{") else error
    elif sheet.lines:
        error = _without_clues(text, sheet)
    elif sheet.size_line:
        error = sheet.size_line.error("no puzzle found: expected rows of cells below this size")
    place = {"line": error.line, "column": error.column, "cell": error.cell, "text": error.text}
    return NotAPuzzleError(error.cause, advice=EXAMPLE, **place)  # type: ignore[arg-type]


def _without_clues(text: str, sheet: Sheet) -> InputError:
    with suppress(InputError):
        codec("filled").read(text)
        return sheet.lines[0].error(
            "this grid has digits but no clues; to make their sums the clues, use --from filled"
        )
    try:
        codec("grid").read(sheet)
    except InputError as error:
        return error
    return sheet.lines[0].error("no puzzle found: this grid has no clues")
