"""What SOURCE arguments stand for: files, folders, links and standard input."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from io import BufferedIOBase
from pathlib import Path
from typing import NamedTuple, cast

from kakuro_cp.checking.slips import unclued_note
from kakuro_cp.cli.console import tell
from kakuro_cp.cli.files import is_a_stream
from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.formats import batches, loading
from kakuro_cp.formats.text import plain_text, read_limited
from kakuro_cp.puzzle import Puzzle

STDIN = "-"
_GLANCE = 2**16
_OTHER_SUFFIXES = (
    *(".out", ".ans", ".answer", ".sol", ".solution", ".givens", ".log"),
    *(".md", ".rst", ".html", ".py", ".pyc", ".sh", ".toml", ".mzn", ".pb", ".pbtxt"),
    *(".svg", ".png", ".jpg", ".pdf", ".zip", "~"),
)
# These are compared with a name up to its first dot, so the empty one matches hidden files.
_OTHER_NAMES = ("", "readme", "license", "licence", "copying", "makefile")


class Source(NamedTuple):
    """One puzzle to read.

    `content` is set once it has been read, which a worker process could not do for standard input.
    `line` is set for one of several puzzles in a file, and `content` is then that line.
    A source `in_folder` is passed over if it is no puzzle. A title among links counts as one too.
    """

    name: str
    in_folder: bool = False
    content: str | bytes | None = None
    line: int | None = None

    @property
    def label(self) -> str:
        """How messages name it."""
        return f"{self._file_label}, line {self.line}" if self.line else self._file_label

    @property
    def reference(self) -> str:
        """How JSON and CSV name it."""
        return f"{self.name}:{self.line}" if self.line else self.name

    @property
    def _file_label(self) -> str:
        return "standard input" if self.name == STDIN else loading.label(self.name)

    def load(self, format: str | None) -> tuple[Puzzle, list[str]]:
        """The puzzle, and the notes about it for standard error."""
        try:
            if self.content is None:
                puzzle = loading.load(self.name, format)
            else:
                puzzle = loading.parse(self.content, format, source=self._file_label)
        except InputError as error:
            error.line = self.line or error.line
            raise
        notes = filter(None, (*puzzle.notes, unclued_note(puzzle)))
        return puzzle, [self.note(note) for note in notes]

    @property
    def title(self) -> str:
        """The puzzle's name for a web page.

        Pages get shared, so it leaves out the user's folders.
        """
        return (
            "" if self.name == STDIN or loading.is_link(self.name) else os.path.basename(self.name)
        )

    def note(self, text: str) -> str:
        return f"{self.label}: note: {text}"


def expand(arguments: Sequence[str] | None) -> list[Source]:
    """A source for each puzzle that the arguments stand for."""
    return [each for source in _files_and_links(arguments) for each in _split(source)]


def _split(source: Source) -> list[Source]:
    """A source for each line, if this one holds a puzzle on each of several lines."""
    if (
        source.content is None
        and not source.in_folder
        and (loading.is_link(source.name) or os.path.isdir(source.name))
    ):
        return [source]
    try:
        content = (
            source.content if isinstance(source.content, bytes) else loading.file_bytes(source.name)
        )
        # A small file is kept, so that it is not read twice. A stream can be read only here.
        if len(content) <= _GLANCE or is_a_stream(Path(source.name)):
            source = source._replace(content=content)
        # Without its NUL bytes, a UTF-16 file shows the ASCII `TELLTALES` too.
        start = content[:_GLANCE].replace(b"\0", b"")
        if not any(telltale in start for telltale in batches.TELLTALES):
            return [source]
        text = plain_text(content)
        lines = batches.puzzle_lines(text)
    except InputError:
        return [source]  # The batch reports the fault when this source has its turn.
    return [
        source._replace(content=line.text, line=line.number, in_folder=batches.is_a_title(line))
        for line in lines
    ] or [source._replace(content=text)]


def _files_and_links(arguments: Sequence[str] | None) -> list[Source]:
    sources = []
    for argument in arguments or [STDIN]:
        if argument == STDIN:
            sources.append(Source(STDIN, content=read_stdin()))
        elif os.path.isdir(argument):
            found = [Source(path, in_folder=True) for path in _files(argument)]
            # A folder without puzzles stays in the list, so that the batch reports it in its place.
            sources += found or [Source(argument)]
        else:
            sources.append(Source(argument))
    return sources


def expand_one(argument: str | None) -> list[Source]:
    if argument and os.path.isdir(argument):
        raise OptionError(f"{argument} is a folder, and this command takes one puzzle")
    return _files_and_links([STDIN if argument is None else argument])


def load_one(argument: str | None, format: str | None) -> tuple[Source, Puzzle]:
    (source,) = expand_one(argument)
    puzzle, notes = source.load(format)
    for note in notes:
        tell(note)
    return source, puzzle


def read_stdin() -> bytes:
    if sys.stdin is None:
        raise InputError("standard input is closed; name a file")
    if sys.stdin.isatty():
        ending = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        tell(f"Reading standard input; end with {ending}.")
    try:
        return read_limited(cast(BufferedIOBase, sys.stdin.buffer))
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", source="standard input") from None


def _files(folder: str) -> Iterator[str]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", source=error.filename)

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = sorted((name for name in folders if name[0] != "."), key=_natural)
        for name in sorted(names, key=_natural):
            lower, path = name.lower(), os.path.join(parent, name)
            is_other = lower.endswith(_OTHER_SUFFIXES) or lower.partition(".")[0] in _OTHER_NAMES
            if not is_other and os.path.isfile(path):
                yield path


def _natural(name: str) -> tuple[str, str]:
    """A sort key that compares numbers by value, so that seed8 comes before seed10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(30), name), name
