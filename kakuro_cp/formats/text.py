"""From bytes as they were saved to plain lines, within the size limits."""

import codecs
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

from kakuro_cp.cells import Black, Cell, Square
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.escaping import printable
from kakuro_cp.puzzle import Puzzle

MAX_BYTES = 16 * 2**20
# Enough for the largest grid at one cell a line.
MAX_LINES = 260_000
MAX_SUM = 9999

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08]")
_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
_CONTENT_LINE = re.compile(r"^[ \t]*+[^ \t\n][^\n]*+", re.MULTILINE)
# What word processors, web pages and East Asian keyboards put in place of plain characters.
_LOOKALIKES: dict[int, str | None] = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xAD, 0xFEFF]),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **{code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)},
    0x2026: "...",
}


class Line(NamedTuple):
    number: int
    text: str

    def error(self, cause: str, offset: int | None = None, cell: Cell | None = None) -> InputError:
        column = None if offset is None else offset + 1
        return InputError(cause, line=self.number, column=column, cell=cell, text=self.text)


class Reading(NamedTuple):
    """A puzzle, and the digits that a player has entered in it, which are not givens."""

    puzzle: Puzzle
    entries: Mapping[Cell, int]


def too_large() -> InputError:
    return InputError(f"the input is over the limit of {MAX_BYTES // 2**20} MB")


def read_limited(stream: BinaryIO) -> bytes:
    """Stops just past the limit, so that an endless stream is refused too."""
    pieces, size = [], 0
    while size <= MAX_BYTES and (piece := stream.read(2**16)):
        pieces.append(piece)
        size += len(piece)
        if size == len(piece):
            _encoding(piece)
    return b"".join(pieces)


def plain_text(content: str | bytes) -> str:
    if len(content) > MAX_BYTES:
        raise too_large()
    text = content if isinstance(content, str) else _decode(content)
    if _CONTROL.search(text):
        raise _binary()
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n").replace("\v", "\n")
    # Python takes these for white space in some functions and not in others.
    for separator in "\x1c\x1d\x1e\x1f":
        text = text.replace(separator, " ")
    if "```" in text:
        text = _CODE_FENCE.sub("", text, count=2)
    return (text if text.isascii() else text.translate(_LOOKALIKES)).rstrip("\x1a")


def _binary() -> InputError:
    return NotAPuzzleError("this is binary data, not text; save a spreadsheet as CSV first")


def _encoding(start: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    if b"\0" not in start:
        return None
    even, odd = start[0:512:2], start[1:512:2]
    for low, high, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if high.count(0) > len(high) * 0.7 and low.count(0) <= len(low) * 0.1:
            return encoding
    raise _binary()


def _decode(content: bytes) -> str:
    encoding = _encoding(content)
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(f"the {encoding} text is damaged at byte {error.start}") from None
        return content.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")


def content_lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, numbered as an editor numbers them."""
    number, position = 1, 0
    for count, match in enumerate(_CONTENT_LINE.finditer(text)):
        number += text.count("\n", position, match.start())
        position = match.end()
        if count == MAX_LINES:
            raise InputError("there are more lines than a 500x500 grid can need", line=number)
        yield Line(number, match[0])


def line_at(text: str, position: int) -> tuple[Line, int]:
    """The line that holds a position in the text, and the offset within it."""
    start = text.rfind("\n", 0, position) + 1
    end = text.find("\n", position)
    line = Line(text.count("\n", 0, start) + 1, text[start : end if end >= 0 else None])
    return line, position - start


def error_at(text: str, position: int, cause: str, cell: Cell | None = None) -> InputError:
    line, offset = line_at(text, position)
    return line.error(cause, offset, cell)


def quoted(token: str) -> str:
    """A user's token for a message: short, with backslashes single and controls escaped."""
    return f"'{printable(token[:24])}{'...' if len(token) > 24 else ''}'"


def clue_square(halves: re.Match[str]) -> Black:
    """The cell whose down and across sums are the two groups. A missing half, or 0, is no sum."""
    return Black(*(int(half or 0) or None for half in halves.groups()))


def located_puzzle(
    squares: Iterable[Iterable[Square]],
    locate: Callable[[Cell], tuple[Line, int | None]],
    notes: Iterable[str] = (),
) -> Puzzle:
    """Build the puzzle, tying a fault in its structure to the place where that cell was read."""
    rows = list(map(tuple, squares))
    try:
        return Puzzle(rows, notes)
    except InputError as error:
        if error.cell is None:
            raise
        line, offset = locate(error.cell)
        raise line.error(error.cause + _swap_hint(rows), offset, error.cell) from None


def _swap_hint(rows: list[tuple[Square, ...]]) -> str:
    try:
        Puzzle([s if isinstance(s, int) else Black(s.across, s.down) for s in row] for row in rows)
    except InputError:
        return ""
    return "; down and across seem to be swapped throughout, since the other way round they all fit"


def parse_json(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start` and where it ends, refused before it can exhaust memory."""
    if text.count("[") + text.count("{") > 800_000 or text.count(",") > 2_500_000:
        raise InputError("the JSON holds more values than a 500x500 grid can need")
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise error_at(text, error.pos, f"this is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError:
        raise InputError("the JSON holds a number that is too long") from None
