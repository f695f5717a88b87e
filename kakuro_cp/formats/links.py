"""Finds the one link in a text. Links are decoded, never fetched."""

import re

from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import Line, error_at, line_at

VARIANT_NOTE = "its author marks this puzzle as a rule variant; it is read by the standard rules"


def only_link(
    text: str, pattern: re.Pattern[str], expected: str
) -> tuple[re.Match[str], Line, int]:
    """The one link in the text: its match, its line, and the shift from text to line positions."""
    match = pattern.search(text)
    if match is None:
        raise InputError(f"expected {expected}")
    for other in pattern.finditer(text, match.end()):
        # A Markdown link states the same address twice.
        if other[1] != match[1]:
            cause = "a second puzzle starts here; give each link a file of its own"
            raise error_at(text, other.start(), cause)
    line, offset = line_at(text, match.start())
    return match, line, offset - match.start()
