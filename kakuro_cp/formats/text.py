"""Turns a file's bytes into plain lines of text, within the size limits."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BufferedIOBase
from typing import Any, NamedTuple

from kakuro_cp.cells import Black, Cell, Square
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.escaping import printable

MAX_BYTES = 16 * 2**20
# This is enough for the largest grid, even if it is written with one cell on each line.
MAX_LINES = 260_000
MAX_SUM = 9999

FOREIGN = "this is not a form that is read"
# A reader knows a text for its own if it can read this share of the cells. A few typing mistakes
# stay above it, and another notation falls below.
READABLE_SHARE = 0.7
EXAMPLE = """A puzzle can be typed like this, with each clue as DOWN\\ACROSS:
  #   4\\  6\\
  \\3  .   .
  \\7  .   ."""

_SWAPPED_NOTE = "the frame shows that each clue has its across sum first, so it was read that way"
# Windows-1256 gives every byte a meaning, and has the same punctuation as 1252. So a file with a
# title in any other 8-bit code page is still read.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1256"]
_CONTROL = re.compile(r"[\x01-\x08]")
# The first bytes of PNG, JPEG, GIF, TIFF, WebP, HEIC, PDF and SVG files.
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp|%PDF-"
    rb"|(?:<\?xml.{0,300})?<svg",
    re.DOTALL,
)
_NO_PICTURES = (
    "a picture or a PDF cannot be read: type the puzzle, or click it into the editor at "
    "https://puzz.link/p?kakuro and give its link"
)
# An e-mail or Markdown puts these before each line that it quotes.
_QUOTE_MARKS = re.compile(r"^(?: ?>)++ ?", re.MULTILINE)
_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
# A log that was saved from a terminal has these.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*+m")
_CONTENT_LINE = re.compile(r"^[ \t]*+[^ \t\n][^\n]*+", re.MULTILINE)
# Unicode's normalisation knows what else word processors and East Asian keyboards put in place of
# plain characters. It leaves these: invisible characters, dashes and quotation marks.
_LOOKALIKES: dict[int, str | None] = {
    **dict.fromkeys([*range(0x200B, 0x2010), 0x2060, 0xAD, 0xFEFF]),
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
}


class Line(NamedTuple):
    number: int
    text: str

    def error(
        self, cause: str, offset: int | None = None, cell: Cell | None = None, advice: str = ""
    ) -> InputError:
        column = None if offset is None else offset + 1
        return InputError(
            cause, line=self.number, column=column, cell=cell, text=self.text, advice=advice
        )


class Reading(NamedTuple):
    """A puzzle, and the lines that are not in it.

    `doubt` is the error to raise if the text can be read in another way too. An answer has none to
    fear, since its puzzle says which cells are white. `fill` has a setter's digits, one a cell.
    `suspicion` is a doubt that the user can settle by naming the format. `place_of` gives a cell's
    row and column in a spreadsheet.
    """

    puzzle: Puzzle
    left_over: Sequence[Line] = ()
    doubt: InputError | None = None
    fill: Sequence[int] = ()
    suspicion: InputError | None = None
    place_of: Callable[[Cell], Cell] | None = None


def too_large() -> InputError:
    return InputError(f"the input is over the limit of {MAX_BYTES // 2**20} MB")


def read_limited(stream: BufferedIOBase) -> bytes:
    """Read a stream up to just past the size limit, so that even an endless one is refused."""
    pieces, size = [], 0
    # `read` would swallow the Ctrl-D that ends a typed puzzle, and then wait for another.
    while size <= MAX_BYTES and (piece := stream.read1(2**16)):
        pieces.append(piece)
        size += len(piece)
    return b"".join(pieces)


def plain_text(content: str | bytes) -> str:
    if len(content) > MAX_BYTES:
        raise too_large()
    if not isinstance(content, str) and _PICTURE.match(content):
        raise NotAPuzzleError(_NO_PICTURES, advice=EXAMPLE)
    text = content if isinstance(content, str) else _decode(content)
    if text is None or _CONTROL.search(text):
        raise NotAPuzzleError("this is binary data: neither text nor an xlsx or ods workbook")
    # Without its byte-order mark, UTF-16 reads as text with a NUL beside each character.
    text = text.replace("\0", "")
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    for line_end in ("\r\n", *"\r\f\v\x85\u2028\u2029"):
        text = text.replace(line_end, "\n")
    # Python takes these for white space in some functions and not in others.
    for separator in "\x1c\x1d\x1e\x1f":
        text = text.replace(separator, " ")
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    if ">" in text:
        text = _QUOTE_MARKS.sub("", text)
    if "```" in text:
        text = _CODE_FENCE.sub("", text, count=2)
    return text.rstrip("\x1a")


def _decode(content: bytes) -> str | None:
    from charset_normalizer import from_bytes

    # A grid is mostly punctuation, which the library would take for a sign of a wrong encoding.
    match = from_bytes(
        content,
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
        cp_isolation=_ENCODINGS,
    ).best()
    return None if match is None else str(match)


def content_lines(text: str) -> Iterator[Line]:
    """The lines that are not blank, numbered as an editor numbers them."""
    number, position = 1, 0
    for count, match in enumerate(_CONTENT_LINE.finditer(text)):
        number += text.count("\n", position, match.start())
        position = match.end()
        if count == MAX_LINES:
            raise InputError("there are more lines than a 500x500 grid can need", line=number)
        yield Line(number, match[0])


def lines_outside(text: str, start: int, end: int) -> list[Line]:
    """The text's lines without the stretch from `start` to `end`, keeping their line numbers."""
    gap = "\n" * text.count("\n", start, end)
    return list(content_lines(text[:start] + gap + text[end:]))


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
        try:
            return Puzzle(rows, notes)
        except InputError:
            if not _is_across_first(rows):
                raise
        swapped = (
            [s if isinstance(s, int) else Black(s.across, s.down) for s in row] for row in rows
        )
        return Puzzle(swapped, [*notes, _SWAPPED_NOTE])
    except InputError as error:
        if error.cell is None:
            raise
        line, offset = locate(error.cell)
        raise line.error(error.cause, offset, error.cell) from None


def _is_across_first(rows: list[tuple[Square, ...]]) -> bool:
    """Whether the frame shows that clues are written with the across sum first.

    The top row can hold only down sums, and the left column only across sums.
    """
    top = [square for line in rows[:1] for square in line if isinstance(square, Black)]
    left = [line[0] for line in rows[1:] if isinstance(line[0], Black)]
    right = [square.down for square in top] + [square.across for square in left]
    wrong = [square.across for square in top] + [square.down for square in left]
    return sum(map(bool, wrong)) > sum(map(bool, right)) + 1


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
