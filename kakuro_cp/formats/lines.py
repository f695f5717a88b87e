"""Tests of what one line looks like: a row with clues, a comment, a remark, a ruler or a size."""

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
SUM = r"\d[\\/:|]|\d-(?!\w)|[\\/:|]\d|[(\[]\s*\d+\s*,\s*\d+\s*[)\]]"
"""A pattern for a sum with any divider, even a mistyped one."""
_PAIR = r"[1-9]\d*+(?:[/:](?!0\b)\d++)++"
_DATES_ALONE = re.compile(rf"""(?:#\s|[\s,;"])*+{_PAIR}(?:[\s-]++{_PAIR})?[\s,;"]*+""")
_FULL_CLUE = r"0*+[1-9]\d*+(?:[\\/:](?!0\b)\d++)++"
# What may look like a sum in ordinary prose: a date, a time, a clue given as an example, a web
# address, or a number before a colon.
_USUAL_IN_PROSE = re.compile(
    rf"""(?<![^\s,;"(]){_FULL_CLUE}(?![^\s,;.")])|\w++://\S++|\b\d++: (?=[^\W\d]{{2}})"""
)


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


def is_column_numbers(text: str) -> bool:
    """Whether the line numbers the columns, with any separator or none."""
    found = words(text)
    return counts_up(list(found[0]) if len(found) == 1 else found)


def is_a_date(text: str) -> bool:
    is_a_row = comment_mark(text) and re.search("[,;]", text)
    return _DATES_ALONE.fullmatch(text) is not None and not is_a_row


def without_sums_of_prose(text: str) -> str:
    return _USUAL_IN_PROSE.sub("", text)


def is_plainly_a_remark(text: str, is_frame_missing: bool = False) -> bool:
    """Whether the line is a remark, such as `Friday 3/4`, `12/25` or anything behind `// `."""
    mark, found = comment_mark(text), words(text)
    if counts_up(found) or is_a_date(text):
        return True
    if mark and re.search(SUM, found[0]) and "://" not in found[0]:
        return False  # The mark is part of a mistyped cell.
    prose = sum(map(has_word, found))
    if prose and not re.search(SUM, without_sums_of_prose(text)):
        return True
    if is_frame_missing:
        return False  # Whatever stands beside these sums, they may be the lost top row.
    if mark in ("//", "%") and found.count(mark) == 1:
        return True
    return prose >= max(1, sum(is_cell(word) for word in found if word != mark))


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
