"""Finds a grid's rows in a text, by one rule: a line that could be a row is never skipped.

The first lines that are plainly rows show what one looks like. Any line that is mostly such cells
goes to the reader, to be read or refused. Only the others can be titles, comments or rulers.
"""

import re
from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

from kakuro_cp.formats import tokens
from kakuro_cp.formats.text import Line, content_lines
from kakuro_cp.formats.tokens import GLANCE, HALF, has_word, is_cell, words

_TOKEN = r"""(?<![^\s,;|"'\[(])(?:{})(?![^\s,;|"'\])])"""
_BACKSLASH = re.compile(_TOKEN.format(rf"[xX]{{5,}}|\.{{5,7}}|{HALF}\\{HALF}"))
_SLASH = re.compile(_TOKEN.format(rf"\d++[/:]{HALF}|{HALF}[/:]\d++"))
_COMMA_ROW = re.compile(r'(?=.*,)[\s;"]*+(?:(?:-|\d*+,\d*+|0)(?:[\s;"]++|$)){2,}+', re.ASCII)
_COMMENT = re.compile(r"""[\s,;"]*+(?:(//|%)|#)""")
_LETTER = re.compile(r"[^\W\d_xX]")
_RULER = re.compile(r"(?=.*?(?:\+|--|==))[-+=|: \t]+")
_ASIDE = re.compile(rf"{_COMMENT.pattern}|(?=[-+=|: \t]){_RULER.pattern}$")
_SIZE = re.compile(r"""[\s,;"]*+(\d{1,9})(?:[\s,;"x\u00d7]++(\d{1,9}))?[\s,;"]*+""", re.ASCII)
_MAX_HEADER_LINES = 1000
_SAMPLE_ROWS = 8


class Sheet(NamedTuple):
    """The size stated above the grid, if any, and the lines from its first row on."""

    size: tuple[int, int] | None
    size_line: Line | None
    lines: list[Line]


def find_sheet(text: str, may_be_packed: bool = False) -> Sheet:
    """`may_be_packed` is for a grid without clues, whose cells are a character each."""
    following = content_lines(text)
    head = list(islice(following, _MAX_HEADER_LINES + 2))
    for is_plain, least in _SIGNS_WITHOUT_CLUES if may_be_packed else _SIGNS:
        plain = (line for line in head if is_plain(line.text[:GLANCE]))
        if len(samples := list(islice(plain, least))) == least:
            break
    else:
        return Sheet(*stated_size(head), [])

    shape = None
    header: list[Line] = []
    rows: list[Line] = []
    for line in (*head, *following):
        start = line.text[:GLANCE]
        is_aside = _ASIDE.match(start)
        is_row = bool(rows and not is_aside) or line is samples[0] or is_plain(start)
        if not is_row and not is_size(start):
            shape = shape or _Shape([*samples, *islice(plain, _SAMPLE_ROWS)], head, may_be_packed)
            is_row = shape.could_be_row(line, bool(rows))
        if is_row:
            rows.append(line)
        elif not is_aside:
            header.append(line)
    return Sheet(*stated_size(header), rows)


class _Shape:
    """What the rows of one grid look like. It is worked out only if some line is in doubt."""

    def __init__(self, samples: Sequence[Line], head: Sequence[Line], may_be_packed: bool) -> None:
        self._separator = tokens.separator_of(samples[:3], may_be_packed)
        rows = list(map(self._cells, samples))
        # A spreadsheet's margins are in no column that a row uses.
        used = [col for row in rows for col, cell in enumerate(row) if cell] or [0]
        self._width = min(max(used) - min(used) + 1, *map(len, rows))
        self._known = {cell for row in rows for cell in row}
        self._dividers = set("\\/:,").intersection("".join(self._known))
        # These start a comment, unless one stands where a row's first cell would.
        for mark in ("%", "//"):
            marked = (self._cells(line) for line in head if line.text.lstrip().startswith(mark))
            if any(
                c[0] == mark and len(c) == len(rows[0]) and not has_word(str(c)) for c in marked
            ):
                self._known.add(mark)

    def _cells(self, line: Line) -> list[str]:
        return tokens.split(line._replace(text=line.text[:GLANCE]), self._separator)

    def could_be_row(self, line: Line, is_inside: bool) -> bool:
        """Whether over half of a row is there. A clue tips the balance."""
        cells = self._cells(line)
        filled = list(filter(None, cells))
        mark = _COMMENT.match(line.text)
        is_remark = mark and mark[1] and mark[1] not in self._known
        if is_remark or not filled or _counts_up(filled):
            return False
        clues = [cell for cell in filled if self._dividers.intersection(cell)]
        # Marks and numbers that the grid does not use count only in a wordless line of its width.
        is_bare = len(cells) >= self._width and not has_word(line.text)
        any_counts = is_bare and not _RULER.fullmatch(line.text[:GLANCE])
        if is_inside and self._is_mistyped_row(line, filled):
            return True
        counted = [
            cell in self._known or cell in clues or (any_counts and is_cell(cell))
            for cell in filled[: self._width]
        ]
        found = sum(counted)
        if is_inside and (found > 1 or (counted[0] and " " not in filled[0])):
            found += len(cells) - len(filled)
        return found > 1 and 2 * found + bool(clues) > self._width

    def _is_mistyped_row(self, line: Line, filled: list[str]) -> bool:
        """A character for each cell: spaced with wrong marks, or run together with right ones."""
        marks = "".join(filled)
        if len(marks) != self._width or has_word(line.text) or _RULER.fullmatch(marks):
            return False
        return self._width > 2 and (len(filled) == self._width or not {*"._0"}.isdisjoint(marks))


def _has_backslash_cells(text: str) -> bool:
    if not _BACKSLASH.search(text) or ((mark := _COMMENT.match(text)) and mark[1]):
        return False
    if not has_word(text):
        return True
    cells, prose = (sum(map(test, words(text))) for test in (is_cell, has_word))
    return cells > 2 * prose if mark else cells >= prose


def _has_comma_cells(text: str) -> bool:
    return _COMMA_ROW.fullmatch(text) is not None and not re.fullmatch(r"\s*\d+,\d+\s*", text)


def _has_slash_cells(text: str) -> bool:
    return (
        _SLASH.search(text) is not None
        and not has_word(text)
        and len(words(text)) > 1
        and "//" not in text
    )


def _has_only_cells(text: str) -> bool:
    found = words(text)
    if len(found) < 2 or is_size(text) or _counts_up(found):
        return text.strip() == "-"
    return all(map(is_cell, found))


def _has_only_packed_cells(text: str) -> bool:
    """Such a grid may lack a frame, so even a line of digits is a row."""
    is_ruler = _RULER.fullmatch(text) is not None and " " not in text.strip()
    return bool(words(text)) and not has_word(text) and not is_ruler


# From the surest to the least, with how many lines must show it.
_SIGNS: Sequence[tuple[Callable[[str], bool], int]] = (
    (_has_backslash_cells, 1),
    (_has_comma_cells, 1),
    (_has_slash_cells, 2),
    (_has_only_cells, 1),
)
_SIGNS_WITHOUT_CLUES = ((_has_only_packed_cells, 1),)


def _counts_up(cells: list[str]) -> bool:
    """As the column numbers of a data frame do. A frame has no digits, so this is no first row."""
    return len(cells) > 2 and any(
        all(cell == str(number) for number, cell in enumerate(cells, first)) for first in (0, 1)
    )


def stated_size(header: list[Line]) -> tuple[tuple[int, int] | None, Line | None]:
    """The last two numbers that stand alone, on one line or on two."""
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


def is_comment(text: str) -> bool:
    """For a text whose number of rows is known, so that no row can vanish unnoticed."""
    mark = _COMMENT.match(text)
    return mark is not None and (mark[1] is not None or _LETTER.search(text, 0, GLANCE) is not None)


def has_clue(text: str) -> bool:
    """In any dialect but the comma's."""
    clues = (*_BACKSLASH.findall(text, 0, GLANCE), *_SLASH.findall(text, 0, GLANCE))
    return any(re.search(r"[\\/:]", clue) for clue in clues)
