"""Tests of what one line looks like: a row with clues, a comment, a ruler or a size."""

import re

from kakuro_cp.formats.text import Line
from kakuro_cp.formats.tokens import GLANCE, HALF, has_word, is_cell, remembered, words

_START, _END = r"""(?<![^\s,;|"'\[(])""", r"""(?![^\s,;|"'\])])"""
_NUMBER, _NO_NUMBER = r"0*+[1-9][0-9]*+", r"(?:0++|-1|[xX*_.#?!-]++|[A-Za-z]++)?"
_HALF_CLUE = re.compile(rf"{_NUMBER}([\\/:]){_NO_NUMBER}|{_NO_NUMBER}([\\/:]){_NUMBER}")
_CLUE = re.compile(rf"{_START}(?:{HALF}\\{HALF}|\d++[/:]{HALF}|{HALF}[/:]\d++){_END}")
_COMMENT = re.compile(r"""[\s,;"]*+(//|%|#)""")
_LETTER = re.compile(r"[^\W\d_xX]")
_RULER = re.compile(r"(?=.*?(?:\+|--|==))[-+=|: \t]+")
_MARKDOWN_RULE = re.compile(r"\s*+\|?(?:\s*+:?-++:?\s*+(?:\||$))++\s*+")
_SIZE = re.compile(r"""[\s,;"]*+(\d{1,9})(?:[\s,;"x\u00d7]++(\d{1,9}))?[\s,;"]*+""", re.ASCII)


def half_clue_dividers(text: str) -> list[str]:
    """The divider of each clue that has one sum only, such as `16\\` or `0/7`.

    The first and last rows of a grid hold no other clues, while dates and fractions have both
    halves. So these are the surest sign of a grid.
    """
    found = list(filter(None, map(_divider_of, words(text))))
    return found or list(filter(None, map(_divider_of, words(_closed_up(text)))))


@remembered
def _divider_of(token: str) -> str | None:
    half_clue = _HALF_CLUE.fullmatch(token)
    return (half_clue[1] or half_clue[2]) if half_clue else None


def _closed_up(text: str) -> str:
    """Remove the blanks in clues such as `4 / `, if something else separates the cells."""
    cells = re.split(r"[,;|\t]", text[:GLANCE])
    return ",".join(cell.replace(" ", "") for cell in cells) if len(cells) > 1 else ""


def has_clue(text: str) -> bool:
    """Whether the line holds a clue whose divider is a backslash, a slash or a colon."""
    return bool(_CLUE.search(text, 0, GLANCE) or half_clue_dividers(text))


def comment_mark(text: str) -> str | None:
    """The `#`, `%` or `//` that starts the line, if any. The first two may also be black cells."""
    match = _COMMENT.match(text, 0, GLANCE)
    return match[1] if match else None


def is_comment(text: str) -> bool:
    """Whether the line is a comment. Use this only where the number of rows is known.

    It can mistake a row for a comment, so the caller must be able to notice that a row is missing.
    """
    mark = comment_mark(text)
    return mark is not None and (mark != "#" or _LETTER.search(text, 0, GLANCE) is not None)


@remembered
def is_ruler(text: str) -> bool:
    return _RULER.fullmatch(text, 0, GLANCE) is not None


def is_markdown_rule(text: str) -> bool:
    """Whether the line could stand below a table's heading, as `|-|:-:|` does."""
    return "|" in text and _MARKDOWN_RULE.fullmatch(text, 0, GLANCE) is not None


def is_mostly_cells(text: str) -> bool:
    return not has_word(text) or sum(map(is_cell, words(text))) > sum(map(has_word, words(text)))


def counts_up(cells: list[str]) -> bool:
    """Whether the cells are 0, 1, 2, ... or 1, 2, 3, ..., as a spreadsheet's column numbers are."""
    return len(cells) > 2 and any(
        all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1)
    )


def stated_size(header: list[Line]) -> tuple[tuple[int, int] | None, Line | None]:
    """The size that is stated above a grid, and its line: the last two numbers that stand alone."""
    size, size_line, lone_number = None, None, None
    for line in header:
        if match := _SIZE.fullmatch(line.text[:GLANCE]):
            if match[2]:
                size, size_line = (int(match[1]), int(match[2])), line
            elif lone_number is not None:
                size, size_line = (lone_number, int(match[1])), line
            lone_number = None if match[2] else int(match[1])
    return size, size_line


def is_size(text: str) -> bool:
    return _SIZE.fullmatch(text[:GLANCE]) is not None
