"""Makes a user's text safe to print, so that a terminal or a file format shows it as text."""

import re
import shlex
import sys
import unicodedata

_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{WORD JOINER}"


def is_spacing(char: str) -> bool:
    """A space of any width, or a joiner. Python calls them unprintable, but text needs them."""
    return char in _JOINERS or unicodedata.category(char) == "Zs"


def printable(text: str) -> str:
    """The text, with anything that could steer a terminal or break XML spelt out."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or is_spacing(char) else ascii(char)[1:-1] for char in text
    )


def shell_word(text: str) -> str:
    """The text, quoted for this system's shell. On Windows no file name has a double quote."""
    if sys.platform == "win32":
        return text if re.fullmatch(r"[\w.:\\/-]+", text) else f'"{text}"'
    return shlex.quote(text)
