"""Output files: replaced whole or not at all, and never when they are also an input."""

import os
import re
import shutil
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import kakuro_cp
from kakuro_cp.cli.console import show, tell
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import PICTURE_TYPES, require_drawable, require_matplotlib
from kakuro_cp.drawing.terminal import ASCII
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.table import FORMATS
from kakuro_cp.puzzle import Puzzle

_Item = TypeVar("_Item", bound=Drawable)


def check_target(path: Path | None, inputs: Iterable[str] = ()) -> None:
    """Refuse a target before the work is done, rather than after."""
    if path is None:
        return
    if os.path.isdir(path):
        raise OptionError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(path.parent):
        raise OptionError(f"cannot write {path}: there is no folder {path.parent}")
    if not os.path.isfile(path):
        return
    target = path.stat()
    for name in inputs:
        with suppress(OSError, ValueError):
            source = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            if os.path.samestat(source, target):
                break
    else:
        return
    raise OptionError(f"cannot write {path}: it is also the input")


def check_picture_target(path: Path, inputs: Iterable[str]) -> None:
    kind_of(path, PICTURE_SUFFIXES, None)
    check_target(path, inputs)
    require_matplotlib()


def deliver(content: str | bytes, path: Path | None) -> None:
    if path is None or str(path) == "-":
        show(content)
        return
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if _is_a_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OptionError(f"cannot write {path}: {error.strerror}") from None


def _is_a_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor such as /dev/stdout, which must not be replaced."""
    folder = os.path.realpath(path.parent)
    is_descriptor = re.fullmatch(r"/dev|/dev/fd|/proc/.*/fd", folder) is not None
    return path.exists() and (is_descriptor or not path.is_file())


def note_untouched(path: Path | None) -> None:
    if path is not None and path.is_file() and not _is_a_stream(path):
        tell(f"note: nothing was written, so {path} still holds what it held before")


def is_folder(output: str) -> bool:
    return output.endswith(("/", os.sep)) or os.path.isdir(output)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OptionError(f"cannot make the folder {path}: {error.strerror}") from None


def in_terminal_characters(text: str) -> str:
    return text if "utf" in sys.stdout.encoding.lower() else text.translate(ASCII)


def deliver_picture(content: str | bytes, output: Path | None) -> None:
    is_shown = output is None and isinstance(content, str)
    deliver(in_terminal_characters(str(content)) if is_shown else content, output)


def drawn(job: Callable[[], _Item], puzzle: Puzzle, path: Path | None) -> _Item:
    """The job's result, also drawn if there is a path. The text names cells, so it has labels."""
    if path is None:
        return job()
    require_drawable(puzzle.rows, puzzle.cols)
    item = job()
    deliver(kakuro_cp.render(item, kind_of(path, PICTURE_SUFFIXES, None), labels=True), path)
    return item


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".kakuro-cp-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
        if path.exists():
            if not os.access(path, os.W_OK):
                raise PermissionError(13, "Permission denied")
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def kind_of(path: Path | None, by_suffix: Mapping[str, str], default: str | None) -> str:
    """The kind of output that a file name asks for. With no default, it must ask for one."""
    name = path.name.lower() if path else ""
    for suffix, kind in by_suffix.items():
        if name.endswith(suffix):
            return kind
    if default is None:
        raise OptionError(f"cannot tell what to write to {path}: end it in {', '.join(by_suffix)}")
    if name.endswith(_NOT_TEXT):
        advice = "`kakuro-cp render` draws SVG, PNG and PDF, and a spreadsheet opens CSV"
        raise OptionError(f"cannot write {path}: this output is plain text; {advice}")
    return default


PICTURE_SUFFIXES = {f".{kind}": kind for kind in PICTURE_TYPES}
_NOT_TEXT = (*PICTURE_SUFFIXES, ".jpg", ".jpeg", ".gif", ".xls", ".xlsx", ".ods", ".docx")
# Several formats share .txt, so it asks for none.
PUZZLE_SUFFIXES = {
    entry.suffix: name for name, entry in FORMATS.items() if entry.suffix and entry.suffix != ".txt"
}
