"""Reads a puzzle from a text, a file or a link."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeVar

from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.formats import registry
from kakuro_cp.formats.batches import unwrapped
from kakuro_cp.formats.margins import read_within_margins
from kakuro_cp.formats.text import MAX_BYTES, Reading, plain_text, read_limited
from kakuro_cp.formats.tokens import words
from kakuro_cp.puzzle import Puzzle

Source = str | os.PathLike[str]

_T = TypeVar("_T")
_ZIP = b"PK\3\4"
_FIRST_WORD = re.compile(r"\s*+([^\s\d]{1,12}+)(?=\s)")
_LINK = re.compile(r"https?://|(?:www\.)?(?:puzz\.link|pzv\.jp|[\w-]+\.github\.io)/.*[?#]", re.I)


def parse(text: str | bytes, format: str | None = None, *, source: str | None = None) -> Puzzle:
    """Read a puzzle in any format, detected by content unless named. `source` labels errors."""
    return read(text, format, source).puzzle


def read(text: str | bytes, format: str | None, source: str | None) -> Reading:
    """As `parse`, with a setter's digits if the format holds them."""
    with naming(source):
        reading, notes = read_content(text, partial(_read_text, format=format))
    if not notes:
        return reading
    puzzle = reading.puzzle
    return reading._replace(puzzle=Puzzle(puzzle.squares, [*notes, *puzzle.notes], puzzle.entries))


def _read_text(text: str, format: str | None) -> Reading:
    """Read the text as it is, or without the prefix that all its lines have."""
    text = unwrapped(text)
    if (prefix := _common_prefix(text)) is None:
        return registry.read(text, format)
    bare = re.sub(rf"(?m)^[ \t]*+{re.escape(prefix)} ?", "", text)
    try:
        reading = registry.read(bare, format)
    except InputError:
        return registry.read(text, format)
    is_a_cell_too = prefix[-1] in ",;|" or prefix in words(bare)
    if is_a_cell_too or any(run.starts_at_edge for run in reading.puzzle.runs):
        # The prefix may be the black frame, and then the whole text is the better reading.
        with suppress(InputError):
            return registry.read(text, format)
    return reading


def _common_prefix(text: str) -> str | None:
    """The word that starts every line, as in a comment or a log that holds a puzzle."""
    if not (first := _FIRST_WORD.match(text)):
        return None
    other_line = re.search(rf"(?m)^[ \t]*+(?!{re.escape(first[1])}(?:\s|$))\S", text)
    return None if other_line else first[1]


def load(source: Source, format: str | None = None) -> Puzzle:
    """Read a puzzle from a file, or from a puzz.link or Penpa+ link, which is never fetched."""
    return parse(content_of(source), format, source=label(source))


def load_layout(source: Source) -> Puzzle:
    """A setter's pattern: rows of `#` and `.`, a grid of digits, or any puzzle."""
    from kakuro_cp.formats.pattern import read_layout

    content = content_of(source)
    with naming(label(source)):
        layout, _ = read_content(content, read_layout)
    return layout


def is_link(source: Source) -> bool:
    return isinstance(source, str) and _LINK.match(source) is not None


def label(source: Source) -> str:
    """How a message names a source: a long link is cut short."""
    name = os.fspath(source)
    return f"{name[:57]}..." if len(name) > 60 and is_link(source) else name


def read_content(content: str | bytes, reader: Callable[[str], _T]) -> tuple[_T, list[str]]:
    """What the reader makes of a text or of a workbook's sheet, and any notes about that."""
    if not isinstance(content, str | bytes | bytearray):
        raise OptionError(f"expected text or bytes, not {type(content).__name__}")
    if isinstance(content, bytes) and content.startswith(_ZIP) and len(content) <= MAX_BYTES:
        from kakuro_cp.formats.workbooks.book import read_workbook

        return read_workbook(content, partial(read_within_margins, read=reader))
    return read_within_margins(plain_text(content), reader), []


def content_of(source: Source) -> str | bytes:
    if not isinstance(source, str | bytes | os.PathLike):
        advice = "for an open file, call parse on what it reads"
        raise OptionError(f"expected a path or a link, not {type(source).__name__}: {advice}")
    return os.fspath(source) if is_link(source) else file_bytes(source)


def file_bytes(source: Source) -> bytes:
    with naming(label(source)):
        try:
            with open(source, "rb") as stream:
                return read_limited(stream)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None


@contextmanager
def naming(source: str | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.source = source
        raise
