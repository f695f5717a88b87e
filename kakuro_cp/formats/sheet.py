"""Finds the rows of a grid among the lines of a text.

A *half clue* has only one sum, as in `16\\`. The first lines with half clues show which divider the
grid uses and what its rows look like. The *block* runs from the first line that looks like a row to
the last that could be one. Within it, only rulers and comments are skipped. Whatever lies outside
is decoration. It is kept as `left_over`, to check that the puzzle is complete without it.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, filterfalse, islice, pairwise, takewhile
from typing import NamedTuple

from kakuro_cp.formats import tokens
from kakuro_cp.formats.lines import (
    SUM,
    comment_mark,
    counts_up,
    half_clue_dividers,
    is_a_date,
    is_column_numbers,
    is_markdown_rule,
    is_mostly_cells,
    is_ruler,
    is_size,
    stated_size,
    without_sums_of_prose,
)
from kakuro_cp.formats.text import MAX_LINES, Line, content_lines
from kakuro_cp.formats.tokens import GLANCE, has_word, is_cell, is_sum, words

_CONTEST_CELL = re.compile(r"""(?<![^\s,;|"'])(?:[xX]{5,}|\.{5,7})(?![^\s,;|"'])""")
_CLEAN_CONTEST_FILE = re.compile(
    r"[1-9]\d{0,2} [1-9]\d{0,2}\n(?:(?:XXXXX|\.{5}|(?:XX|\d\d)\\(?:XX|\d\d))[ \n])++", re.ASCII
)
_COMMA_ROW = re.compile(r'(?=.*,)[\s;"]*+(?:(?:-|\d*+,\d*+|0)(?:[\s;"]++|$)){2,}+', re.ASCII)
_COMMA_HALF_CLUE = re.compile(r"[1-9]0?,(?!\d)|(?<!\d),[1-9]")
_BOTH_HALVES = re.compile(r"0?[1-9]\d*\D0?[1-9]\d*")
_LETTERS = re.compile(r"[^\W\d_]{2,}")
_ROW_NUMBER = re.compile(r"""\A[ "|]*+[1-9]\d*+[ "]*+[,;\t|]?""")
# A page's number, a size, a time or a telephone number.
_NUMBERS = re.compile(r"\s*+(?:\d++(?:\.\d\d++|[ x]\d++)?\s*+$|\d{3}[\s-])")
# This quick test spares the lines of a long log all the others.
_SENTENCE = re.compile(r"(?:[^\W\d_]{2,}+[ ,.:]++(?:\d++[ ,.:]++)?){3}[\w ,.:'!?()-]*+")
MAX_HEADER_LINES = 1000
_SAMPLE_ROWS = 8


class Sheet(NamedTuple):
    """The size stated above the grid, if any, the lines of its rows, and the other lines.

    `every_line` is kept too, since lines of nothing but tabs are in neither list.
    """

    size: tuple[int, int] | None
    size_line: Line | None
    lines: list[Line]
    left_over: Sequence[Line] = ()
    every_line: Sequence[str] = ()


def find_sheet(text: str) -> Sheet:
    lines = content_lines(text)
    if _CLEAN_CONTEST_FILE.fullmatch(text):
        # A clean contest file needs no guessing, which would take longer than solving it.
        size_line, *rows = lines
        return Sheet(*stated_size([size_line]), rows)
    head = _with_a_plain_rule(list(islice(lines, MAX_HEADER_LINES + 2)))
    samples = _rows_with_clues(head) or [line for line in head if _has_only_cells(line.text)]
    sheet = _sheet(chain(head, lines), _Shape(samples, head, may_be_packed=False))
    return sheet._replace(every_line=text.split("\n", MAX_LINES))


def find_bare_sheet(text: str) -> Sheet:
    """As `find_sheet`, for a grid without clues. Its cells may be one character each, unspaced."""
    lines = content_lines(text)
    head = list(islice(lines, MAX_HEADER_LINES + 2))
    samples = _like_most([line for line in head if _has_only_packed_cells(line.text)])
    # Digits that count up may be a row. They number the columns if the grid has a black frame.
    others = [line for line in samples if not is_column_numbers(line.text)]
    is_framed = others and _is_a_frame(others)
    shape = _Shape(others if is_framed else samples, head, may_be_packed=True)
    return _sheet(chain(head, lines), shape)


def _like_most(lines: list[Line]) -> list[Line]:
    """The lines that have only digits, usual marks, and signs that full-length lines share."""
    packed = {line: "".join(words(line.text)) for line in lines}
    lengths = Counter(map(len, packed.values()))
    usual = max(lengths, key=lambda length: (lengths[length], length), default=0)
    uses = Counter(char for text in packed.values() if len(text) == usual for char in set(text))
    known = {char for char, count in uses.items() if count > 1}.union("0123456789#xX*._-")
    return [line for line, text in packed.items() if set(text) <= known] or lines


def _is_a_frame(rows: list[Line]) -> bool:
    """Whether no digit stands in the top row, nor first in another, but for a row's number."""
    is_numbered = all(_ROW_NUMBER.match(line.text) for line in rows)
    texts = [_ROW_NUMBER.sub("", line.text) if is_numbered else line.text for line in rows]
    return not re.search("[1-9]", texts[0]) and not any(map(_ROW_NUMBER.match, texts))


def _with_a_plain_rule(head: list[Line]) -> list[Line]:
    """Write a Markdown table's rule as a plain ruler, since `|-|-|` looks like a row of cells."""
    for index, (above, line) in enumerate(pairwise(head), 1):
        if "|" in above.text:
            if is_markdown_rule(line.text) and not is_ruler(above.text):
                head[index] = line._replace(text="---")
            break
    return head


def _sheet(lines: "chain[Line]", shape: "_Shape") -> Sheet:
    rows: list[Line] = []
    header: list[Line] = []
    skipped: list[Line] = []
    for line in lines:
        is_aside = comment_mark(line.text) or is_ruler(line.text)
        if rows and skipped and line.text == skipped[-1].text and rows[0] < skipped[-1]:
            skipped.append(line)  # The same ruler has been skipped inside the grid before.
        elif (rows and not is_aside) or shape.fits(line, is_inside=bool(rows)):
            rows.append(line)
        elif is_aside:
            skipped.append(line)
        else:
            header.append(line)
    titles = [line for line in header if not is_size(line.text)]
    below = split_off_below(rows, shape.could_end_the_block)
    return Sheet(*stated_size(header), rows, sorted(titles + skipped + below))


def split_off_below(rows: list[Line], could_be_a_row: Callable[[Line], bool]) -> list[Line]:
    """Take the lines after the last that could be a row off the list, and return them."""
    below = []
    while len(rows) > 1 and not could_be_a_row(rows[-1]):
        below.append(rows.pop())
    return below[::-1]


def _rows_with_clues(head: list[Line]) -> list[Line]:
    """The first lines that are plainly rows, in the dialect that has the most half clues."""
    black_word = _black_word(head)
    rows: dict[str, list[Line]] = {divider: [] for divider in "\\/:,"}
    clues: Counter[str] = Counter()
    for line in head:
        text = line.text[:GLANCE]
        if is_ruler(text) or not _is_plainly_cells(
            text.replace(black_word, "x") if black_word else text
        ):
            continue
        dividers = half_clue_dividers(text)
        if ("....." in text or "xxxxx" in text.lower()) and _CONTEST_CELL.search(text):
            dividers.append("\\")
        elif "," in text and _COMMA_ROW.fullmatch(text):
            dividers += ["," for _ in _COMMA_HALF_CLUE.findall(text)]
        clues.update(dividers)
        for divider in set(dividers):
            rows[divider].append(line)
        if any(len(each) == _SAMPLE_ROWS for each in rows.values()):
            break
    return rows[max(rows, key=clues.__getitem__)]


def _is_plainly_cells(text: str) -> bool:
    mark = comment_mark(text)
    if mark is None:
        return is_mostly_cells(text)
    return not has_word(text) and (mark == "#" or words(text).count(mark) > 1)


def _black_word(head: list[Line]) -> str | None:
    """The word that marks black cells, such as NA: the commonest word on lines with half clues."""
    by_line = (
        _LETTERS.findall(line.text, 0, GLANCE)
        for line in head
        if has_word(line.text) and half_clue_dividers(line.text) and not comment_mark(line.text)
    )
    # A line with several different words is prose, such as `step 1: a line of a log`.
    beside = Counter(word for found in by_line if len(set(found)) < 3 for word in found)
    return next((word for word, count in beside.most_common(1) if count > 1), None)


def _has_only_cells(text: str) -> bool:
    found = words(text)
    if len(found) < 2 or is_size(text) or counts_up(found) or comment_mark(text) == "//":
        return text.strip(" ,") in ("-", "\\")
    return all(map(is_cell, found))


def _has_only_packed_cells(text: str) -> bool:
    """Whether the line could be a row of a grid without clues. Even a line of digits could."""
    is_solid_ruler = is_ruler(text) and " " not in text.strip()
    return bool(words(text)) and not has_word(text) and not is_solid_ruler


class _Shape:
    """What the rows of one grid look like: their separator, their width and their marks."""

    def __init__(self, samples: list[Line], head: list[Line], may_be_packed: bool) -> None:
        self._samples = set(samples)
        self._separator = tokens.separator_of(samples[:3], may_be_packed)
        rows = [self._cells(line) for line in samples[:_SAMPLE_ROWS]]
        self._marks = {cell for row in rows for cell in row}
        self._words_for_black = list(filter(has_word, self._marks))
        # A row's width leaves out a spreadsheet's margins, which are the columns that no row uses.
        used = [col for row in rows for col, cell in enumerate(row) if cell] or [0]
        self._width = min([max(used) - min(used) + 1, *map(len, rows)])
        # `%` and `//` start comments, unless some line has one in the place of a cell.
        for line in head if rows else ():
            if (mark := comment_mark(line.text)) in ("//", "%") and not has_word(line.text):
                cells = self._cells(line)
                filled = list(filter(None, cells))
                if filled[0] == mark and len(rows[0]) in (len(cells), len(filled)):
                    self._marks.add(mark)

    def _cells(self, line: Line) -> list[str]:
        text = line.text[:GLANCE]
        if self._separator == tokens.PACKED and has_word(text):
            # The letters and digits of a remark are not cells, unless they may be a mistyped row.
            first, *others = text.split()
            is_row_wide = abs(len(first) - self._width) < 2
            text = first if is_row_wide else "".join(takewhile(is_cell, [first, *others]))
        return tokens.split(Line(line.number, text), self._separator)

    def could_end_the_block(self, line: Line) -> bool:
        """Whether the line could be the last row, however badly it was typed."""
        if line in self._samples:
            return True
        text = line.text[:GLANCE]
        for word in self._words_for_black:
            text = text.replace(word, "x")
        if _SENTENCE.fullmatch(text):
            return False
        found = words(text)
        if not found or is_column_numbers(text):
            return False
        if is_a_date(text):
            # With the grid's own divider, it may as well be a clue.
            return any(each in text for each in half_clue_dividers(" ".join(self._marks)))
        cells = self._cells(line)
        if self._starts_as_a_row(found) or self._is_a_row_with_a_slip(cells):
            return True
        prose = sum(map(has_word, found))
        if re.search(SUM, without_sums_of_prose(text) if prose else text):
            return prose <= 1 + sum(map(is_cell, found))
        is_a_number = _NUMBERS.match(text) and not self._marks.issuperset(found)
        has_separators = self._separator.strip(" ") and len(cells) >= max(2, self._width)
        signs = {*"".join(filterfalse(has_word, self._marks)), *".xX_-0123456789"}
        has_only_signs = set("".join(found)) <= signs and not is_a_number
        has_a_sign = found[0][0] in signs or any(map(is_sum, cells))
        if has_a_sign and self.fits(line, is_inside=True):
            return True
        return not prose and bool(has_separators or has_only_signs)

    def _is_a_row_with_a_slip(self, cells: list[str]) -> bool:
        """Whether there are about as many cells as in a row, and half of them are known."""
        known = [
            cell
            for cell in cells
            if cell in self._marks or is_sum(cell) or re.fullmatch("[1-9]", cell)
        ]
        is_wide_enough = abs(len(cells) - self._width) < 2
        return is_wide_enough and any(known) and 2 * len(known) >= len(cells)

    def _starts_as_a_row(self, found: list[str]) -> bool:
        """Whether the first words are a half clue, or a mark and a cell, whatever follows them."""
        marks = {*self._marks, "x"}
        start = list(takewhile(lambda word: is_cell(word) or word in marks, found))
        return bool(half_clue_dividers(" ".join(start))) or (len(start) > 1 and start[0] in marks)

    def fits(self, line: Line, is_inside: bool) -> bool:
        """Whether the line looks like a row of this grid.

        A size, a line of column numbers or a comment does not. Another line does if known marks and
        clues fill more than half a row. Once the grid has started (`is_inside`), it is enough to be
        as wide as a row and to have no word.
        """
        if line in self._samples:
            return True
        if not self._samples or is_size(line.text):
            return False
        cells = self._cells(line)
        filled = [cell for cell in cells if cell]
        if not filled or counts_up(filled):
            return False
        is_wordless = not any(has_word(cell) for cell in filled if cell not in self._marks)
        mark = comment_mark(line.text)
        if mark in ("//", "%") and (is_wordless or mark not in self._marks):
            # Two black cells that are run together make `//`, in a row that is a cell short.
            is_glued = is_wordless and mark[0] in self._marks and len(cells) < self._width
            return mark in self._marks or is_glued
        is_like_a_row = is_wordless and not is_ruler(line.text) and len(cells) >= self._width
        if is_like_a_row and is_inside and len(filled) == self._width:
            return True
        found = sum(
            cell in self._marks
            or self._is_clue(cell, is_inside)
            or (is_like_a_row and is_cell(cell))
            for cell in filled
        )
        if is_inside and filled[0] in self._marks:
            # Inside the grid, empty cells are white ones.
            found += len(cells) - len(filled)
        return found > 1 and 2 * found > self._width

    @staticmethod
    def _is_clue(cell: str, is_inside: bool) -> bool:
        """Whether the cell is a clue.

        A top row has only half clues, so above the grid `3/4` is a date.
        """
        return is_sum(cell) and (is_inside or not _BOTH_HALVES.fullmatch(cell))
