"""What a command that the user typed stands for: its words, its program and its files."""

import os
import re
import shlex
import shutil
import sys

from kakuro_cp.errors import OptionError


def words_of(command: str) -> list[str]:
    """Split a command as a shell would, but with nothing expanded."""
    if "\0" in command:
        raise OptionError(f"cannot run {command!r}: it names no program")
    # The user's own shell takes the quotes off a path with spaces before we see it.
    if executable(command):
        return [command]
    splitter = shlex.shlex(command, posix=True)
    splitter.whitespace_split, splitter.commenters = True, ""
    if sys.platform == "win32":
        splitter.escape = ""  # A backslash separates folders there.
    try:
        words = list(splitter)
    except ValueError as error:
        raise OptionError(f"cannot split the command {command!r}: {error}") from None
    if not words:
        raise OptionError(f"cannot run {command!r}: it names no program")
    return words


def executable(name: str) -> str | None:
    """The full path of the program with this name, or None if there is none."""
    # Before Python 3.12, `which` tries Windows' suffixes only on a name without a folder.
    found = (sys.platform == "win32" and shutil.which(f"{name}.exe")) or shutil.which(name)
    return found and os.path.abspath(found)


def files_in(command: str) -> list[str]:
    """The command's program, and every word in it that may name a file, even within `sh -c`."""
    program, *arguments = words_of(command)
    pieces = (piece for each in arguments for piece in re.split(r"""[\s;|&<>='"]+""", each))
    return [executable(program) or program, *arguments, *pieces]
