"""Finds a prefix that every line of a text has, as in a comment or a log that holds a puzzle."""

import re
from typing import NamedTuple

from kakuro_cp.formats.tokens import words

_FIRST_WORD = re.compile(r"\s*+([^\s\d]{1,12}+)(?=\s)")


class Unprefixed(NamedTuple):
    """A text without its prefix, and whether that prefix could be a column of the grid."""

    text: str
    is_a_cell_too: bool


def unprefixed(text: str) -> Unprefixed | None:
    """The text without the word that starts each of its lines, or None if there is no such word.

    Blank lines do not count.
    """
    if not (first := _FIRST_WORD.match(text)):
        return None
    prefix = re.escape(first[1])
    if re.search(rf"(?m)^[ \t]*+(?!{prefix}(?:\s|$))\S", text):
        return None
    rest = re.sub(rf"(?m)^[ \t]*+{prefix} ?", "", text)
    return Unprefixed(rest, first[1][-1] in ",;|" or first[1] in words(rest))
