"""The list of puzzle formats, and the detection of a text's format by its content."""

from functools import cache
from importlib import import_module
from typing import Literal, NamedTuple, Protocol, cast

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError, NotAPuzzleError, require_choice
from kakuro_cp.formats.left_over import require_nothing_left_over
from kakuro_cp.formats.sheet import Sheet, find_sheet
from kakuro_cp.formats.text import FOREIGN, MAX_SUM, Reading, content_lines
from kakuro_cp.puzzle import Puzzle, without_givens


class Format(NamedTuple):
    """How a format is detected, and what it can hold. One without a `suffix` is never written.

    The kinds are tried in order: a `document`, then a `sheet` of rows, and a `link` last, because a
    puzzle's comments often cite one. A format is tried only on a text that contains its `telltale`.
    A format that `is_typed` by hand has no fixed header, so other texts can look like it.
    `own_sums` is a pattern for its sums, if they have none of the usual dividers.
    `unclued_runs_repeat` means that the format's usual model lets digits repeat in an unclued run.
    """

    kind: Literal["document", "sheet", "link", "on request"]
    telltale: str = ""
    suffix: str | None = None
    holds_givens: bool = False
    holds_solution: bool = False
    holds_entries: bool = False
    needs_frame: bool = False
    unclued_runs_repeat: bool = False
    max_sum: int = MAX_SUM
    is_typed: bool = False
    own_sums: str | None = None


FORMATS = {
    "contest": Format("sheet", "", ".txt", max_sum=99, is_typed=True),
    "grid": Format(
        "sheet", "", ".csv", holds_givens=True, holds_solution=True, needs_frame=True, is_typed=True
    ),
    "puzzlink": Format("link", "kakuro", ".url", needs_frame=True, max_sum=45),
    "penpa": Format("link", "p="),
    "pzprv3": Format(
        "document", "pzprv3", ".pzprv3", holds_solution=True, holds_entries=True, needs_frame=True
    ),
    "puzzlekit": Format(
        "sheet", "", ".txt", unclued_runs_repeat=True, is_typed=True, own_sums=r"\d,|,\d"
    ),
    "pycsp3": Format("document", "{", ".json", unclued_runs_repeat=True),
    "dzn": Format("document", "=", ".dzn", unclued_runs_repeat=True),
    "lists": Format("document", "[", is_typed=True),
    "kak": Format("document", "*", is_typed=True, own_sums=r"[CF]\d"),
    "twogrid": Format("document", "#", is_typed=True, own_sums=r"#,+\d"),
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


def read(text: str, format: str | None, needs_clues: bool = True) -> Reading:
    """Read a text in the named format, or in the one that it is detected to have.

    Unless it `needs_clues`, it is an answer or a layout. A grid without any clue is then accepted,
    as is one with a doubt, and its digits are all kept.
    """
    if format is None:
        format, reading = _read_detected(text)
        if needs_clues and FORMATS[format].is_typed:
            _require_a_puzzle(text, format, reading)
        reading = reading._replace(doubt=reading.doubt or reading.suspicion)
    else:
        require_choice("format", format, FORMATS)
        reading = codec(format).read(find_sheet(text) if FORMATS[format].kind == "sheet" else text)
    require_nothing_left_over(reading, FORMATS[format].own_sums)
    if needs_clues and reading.doubt:
        raise reading.doubt
    return _without_markers(reading) if needs_clues else reading


def _without_markers(reading: Reading) -> Reading:
    """Remove the givens if every white cell holds the same digit.

    Such a digit is no given, but only the file's mark for a white cell.
    """
    puzzle = reading.puzzle
    digits = set(puzzle.givens)
    if len(digits) != 1 or 0 in digits or all(len(run.cells) == 1 for run in puzzle.runs):
        return reading
    note = f"every white cell holds {digits.pop()}, which was read as the mark for white"
    return reading._replace(puzzle=Puzzle(without_givens(puzzle).squares, [*puzzle.notes, note]))


def document_format(text: str) -> str | None:
    return _detect("document", text, text)


def _read_detected(text: str) -> tuple[str, Reading]:
    if format := document_format(text):
        return format, _read_as(format, text, text)
    sheet = find_sheet(text)
    if sheet.lines and (format := _detect("sheet", text, sheet)):
        try:
            reading = _read_as(format, text, sheet)
        except NotAPuzzleError:
            if not _detect("link", text, text):
                raise
        else:
            # Beside a link, some stray marks are not the puzzle.
            if reading.puzzle.cells or not _detect("link", text, text):
                return format, reading
    if format := _detect("link", text, text):
        return format, codec(format).read(text)
    from kakuro_cp.formats.refusals import unrecognised

    raise unrecognised(text, sheet)


def _detect(kind: str, text: str, content: str | Sheet) -> str | None:
    for name, entry in FORMATS.items():
        if entry.kind == kind and entry.telltale in text and codec(name).recognise(content):
            return name
    return None


def _read_as(format: str, text: str, content: str | Sheet) -> Reading:
    try:
        return codec(format).read(content)
    except NotAPuzzleError as error:
        from kakuro_cp.formats.refusals import foreign

        raise foreign(text, error) from None


def _require_a_puzzle(text: str, format: str, reading: Reading) -> None:
    """Refuse a grid without clues, since many texts that are no puzzle can be read as one.

    It is accepted only if the text is exactly what `convert` would write for it.
    """
    puzzle = reading.puzzle
    if any(run.clue is not None for run in puzzle.runs):
        return
    if FORMATS[format].suffix:
        unread = {line.number for line in reading.left_over}
        typed = [line.text for line in content_lines(text) if line.number not in unread]
        if " ".join(typed).split() == codec(format).write(puzzle, None).split():
            return
    from kakuro_cp.formats.refusals import refusal

    lacking = "clues" if puzzle.cells else "white cells"
    cause = f"{FOREIGN}: no puzzle found, since its grid has no {lacking}"
    raise refusal(text, InputError(cause))
