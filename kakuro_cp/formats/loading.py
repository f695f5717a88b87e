"""Puzzles and answers from text, files and links."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError
from kakuro_cp.formats import table
from kakuro_cp.formats.text import MAX_BYTES, Reading, plain_text, read_limited
from kakuro_cp.puzzle import Puzzle, require_puzzle

Source = str | os.PathLike[str]

_LINK = re.compile(r"https?://|(?:www\.)?(?:puzz\.link|pzv\.jp|[\w-]+\.github\.io)/.*[?#]", re.I)


def parse(text: str | bytes, format: str | None = None, *, source: str | None = None) -> Puzzle:
    """Read a puzzle in any format, detected by content unless named. `source` labels errors."""
    return read(text, format, source).puzzle


def read(text: str | bytes, format: str | None, source: str | None) -> Reading:
    """As `parse`, with any digits that were entered in the grid."""
    with _naming(source):
        content, notes = _text(text)
        puzzle, entries = table.read(content, format)
        return Reading(
            Puzzle(puzzle.squares, [*notes, *puzzle.notes]) if notes else puzzle, entries
        )


def load(source: Source, format: str | None = None) -> Puzzle:
    """Read a puzzle from a file, or from a puzz.link or Penpa+ link, which is never fetched."""
    return parse(_content(source), format, source=label(source))


def parse_answer(text: str | bytes, puzzle: Puzzle, *, source: str | None = None) -> Grid:
    """Read someone's digits for a puzzle; 0 marks a cell that they left empty."""
    from kakuro_cp.formats.answer import read_answer

    require_puzzle(puzzle)
    with _naming(source):
        return read_answer(_text(text)[0], puzzle)


def load_answer(source: Source, puzzle: Puzzle) -> Grid:
    """As `parse_answer`, from a file or a link."""
    return parse_answer(_content(source), puzzle, source=label(source))


def load_layout(source: Source) -> Puzzle:
    """A setter's pattern: rows of `#` and `.`, a grid of digits, or any puzzle."""
    from kakuro_cp.formats.pattern import read_pattern

    with _naming(label(source)):
        text = _text(_content(source))[0]
        try:
            return read_pattern(text) or table.read(text, None).puzzle
        except InputError:
            with suppress(InputError):
                return table.read(text, "filled").puzzle
            raise


def is_link(source: Source) -> bool:
    return isinstance(source, str) and _LINK.match(source) is not None


def label(source: Source) -> str:
    """How a message names a source: a long link is cut short."""
    name = os.fspath(source)
    return f"{name[:57]}..." if len(name) > 60 and is_link(source) else name


def _text(content: str | bytes) -> tuple[str, list[str]]:
    """The text of a file or of a workbook's sheet, and any notes about it."""
    notes: list[str] = []
    if isinstance(content, bytes) and content.startswith(b"PK\3\4") and len(content) <= MAX_BYTES:
        from kakuro_cp.formats.workbook import workbook_text

        content, notes = workbook_text(content)
    return plain_text(content), notes


def _content(source: Source) -> str | bytes:
    return os.fspath(source) if is_link(source) else file_bytes(source)


def file_bytes(source: Source) -> bytes:
    with _naming(label(source)):
        try:
            with open(source, "rb", buffering=0) as stream:
                return read_limited(stream)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot be read: {getattr(error, 'strerror', error)}") from None


@contextmanager
def _naming(source: str | None) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.source = source
        raise
