"""Takes off what stands beside the rows: their numbers, and remarks beyond an empty column."""

import re
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import TypeVar

from kakuro_cp.errors import InputError
from kakuro_cp.formats import tokens
from kakuro_cp.formats.lines import has_clue, is_mostly_cells, is_plainly_a_remark
from kakuro_cp.formats.registry import document_format
from kakuro_cp.formats.text import Line
from kakuro_cp.formats.tokens import GLANCE, has_word, is_cell

# A row's number with a word or some punctuation, and any separator after it. A bare number may be
# a cell, so `Matrix` decides about that.
_LABEL = r"(?i:row|r) ?+(\d{1,3})[.:)]?|[(\[]?(\d{1,3})[.:)\]]|(\d{1,3})(?: -| ?\|(?=[^|\n]*$))"
_ROW_NUMBER = re.compile(rf"""^[ \t"]*+(?:{_LABEL})"?(?: *+[,;\t]| ++)""", re.MULTILINE)
# A grid lies within these, below its titles and with a blank line or a ruler after each row.
_LINES_WITH_REMARKS = 2000
_GAP = re.compile(r" {2,}+(?=\S)")

_T = TypeVar("_T")


def read_within_margins(text: str, read: Callable[[str], _T]) -> _T:
    """What `read` makes of the text without its margins. Lines and columns keep their numbers."""
    bare = _without_row_numbers(text)
    try:
        return read(bare)
    except InputError as error:
        if bare != text:
            # In a grid that has the across sum first, `1:` and `2:` may be clues.
            with suppress(InputError):
                return read(text)
        # Remarks are looked for only now, since that would slow down every clean file.
        if document_format(bare) or (narrow := _without_remarks(bare)) == bare:
            raise
        try:
            return read(narrow)
        except InputError as remaining:
            raise (remaining if remaining.cell else error) from None


def _without_row_numbers(text: str) -> str:
    """Blank out the labels that count up from 0 or 1, through two lines or more."""
    starts: set[int] = set()
    for above, label in pairwise(_ROW_NUMBER.finditer(text)):
        if _number(label) == _number(above) + 1 and (above.start() in starts or _number(above) < 2):
            starts.update([above.start(), label.start()])
    if not starts:
        return text
    return _ROW_NUMBER.sub(lambda m: " " * len(m[0]) if m.start() in starts else m[0], text)


def _number(label: re.Match[str]) -> int:
    return int(label[1] or label[2] or label[3])


def _without_remarks(text: str) -> str:
    *lines, rest = f"{text}\n".split("\n", _LINES_WITH_REMARKS)
    for separator in ",;\t|":
        table = {at: _split(line, separator) for at, line in enumerate(lines) if separator in line}
        rows = [cells for cells in table.values() if any(map(is_cell, cells))]
        if len(rows) < 2:
            continue
        kept = _columns_of_the_grid(rows)
        for at, cells in table.items():
            inside = [cell if col in kept else "" for col, cell in enumerate(cells)]
            outside = " ".join(cell for col, cell in enumerate(cells) if col not in kept)
            if any(inside) and has_word(outside) and is_plainly_a_remark(outside):
                lines[at] = separator.join(inside)
    return "\n".join([*_cut_after_a_gap(lines), rest]).removesuffix("\n")


def _split(line: str, separator: str) -> list[str]:
    with suppress(InputError):
        return tokens.split(Line(0, line), separator)
    return []


def _columns_of_the_grid(rows: list[list[str]]) -> range:
    """The columns between the empty ones that part the grid from the remarks on either side."""
    used = {col for cells in rows for col, cell in enumerate(cells) if cell}
    with_cells = [
        col for cells in rows for col in range(_start_of_remark(cells)) if is_cell(cells[col])
    ]
    first, last = min(with_cells, default=0), max(with_cells, default=max(used, default=0))
    while first - 1 in used:
        first -= 1
    while last + 1 in used:
        last += 1
    return range(first, last + 1)


def _start_of_remark(cells: list[str]) -> int:
    """The first cell of words after which there is no cell of a grid, but perhaps a number."""
    start = len(cells)
    for col in reversed(range(len(cells))):
        if is_cell(cells[col]) and not cells[col].isdecimal():
            break
        if has_word(cells[col]):
            start = col
    return start


def _cut_after_a_gap(lines: list[str]) -> list[str]:
    """In text that is set out with spaces, a remark starts to the right of where every row ends."""

    # A word that starts a row is the mark for black.
    marks = {line.split()[0] for line in lines if has_clue(line)}

    def head(line: str) -> str:
        for gap in _GAP.finditer(line, 0, GLANCE):
            first, tail = line[gap.end() :].split()[0], line[gap.end() :]
            if not is_cell(first) and first not in marks and has_word(tail) and not has_clue(tail):
                return line[: gap.start()]
        return line

    heads = [head(line) for line in lines]
    rows = (each for each in heads if is_mostly_cells(each))
    reach = max((len(each.rstrip()) for each in rows), default=0)
    pairs = zip(lines, heads, strict=True)
    return [line if line[len(head) : reach + 1].strip() else head for line, head in pairs]
