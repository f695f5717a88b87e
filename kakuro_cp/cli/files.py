"""Output files: replaced whole or not at all, and never when they are also an input."""

import errno
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.status import OutputError
from kakuro_cp.errors import OptionError


def require_writable(path: Path, inputs: Iterable[str]) -> None:
    if os.path.isdir(path):
        raise OptionError(f"cannot write {path}: it is a folder")
    if not os.path.isdir(path.parent):
        raise OptionError(f"cannot write {path}: there is no folder {path.parent}")
    if os.path.isfile(path) and any(_is_same_file(path, name) for name in inputs):
        raise OptionError(f"cannot write {path}: this command also reads it")


def require_different(outputs: Mapping[str, Path | None]) -> None:
    """Refuse two options that name the same file to write."""
    options: dict[str, str] = {}
    for option, path in outputs.items():
        if path is None or is_a_stream(path):
            continue
        if (first := options.setdefault(os.path.realpath(path), option)) != option:
            raise OptionError(f"cannot write {path} for both {first} and {option}")


def _is_same_file(path: Path, input_name: str) -> bool:
    try:
        source = os.fstat(sys.stdin.fileno()) if input_name == "-" else os.stat(input_name)
    except (OSError, ValueError):
        return False
    return os.path.samestat(source, path.stat())


def write_file(path: Path, content: str | bytes) -> None:
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if is_a_stream(path):
            with path.open("ab") as stream:
                stream.write(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError as error:
        raise OutputError(*error.args) from None
    except OSError as error:
        raise OptionError(f"cannot write {path}: {error.strerror}") from None


def is_a_stream(path: Path) -> bool:
    """A device, a pipe or an open descriptor such as /dev/stdout, which must not be replaced."""
    folder = os.path.realpath(path.parent)
    is_descriptor = re.fullmatch(r"/dev|/dev/fd|/proc/.*/fd", folder) is not None
    return path.exists() and (is_descriptor or not path.is_file())


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OptionError(f"cannot make the folder {path}: {error.strerror}") from None


@termination_raised()
def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".kakuro-cp-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
        if path.exists():
            if not os.access(path, os.W_OK):
                raise PermissionError(errno.EACCES, "Permission denied")
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
