"""Finds where a grid starts in a text, below any titles, comments and size lines."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kakuro_cp.cells import BLANK, Black, Square
from kakuro_cp.formats.text import Line, content_lines

_SEPARATORS = re.compile(r"""[\s,;|"']+""")
_FILLER = r"(?:\d++|[xX*_.#?-]*+)"
_CLUE = re.compile(rf"{_FILLER}[\\/]{_FILLER}")
_UNMISTAKABLE = re.compile(rf"{_FILLER}\\{_FILLER}|[xX]{{5,}}|\.{{5,7}}")
_CELL = re.compile(rf"{_CLUE.pattern}|\d|[xX*_.#?-]+")
_BLACK = re.compile(r"[xX]+|[#*0-]")
_COMMA_ROW = re.compile(r"\s*(?:-|\d*,\d*|0)(?:\s++(?:-|\d*,\d*|0))++\s*", re.ASCII)
_COMMENT_MARK = re.compile(r"""[\s,;"]*+(//|%|#)""")
_WORD = re.compile(r"[^\W\d_xX][^\W\d_]|[xX][^\W\d_xX]")
_ACROSS_CLUE = re.compile(r"\\ *0*[1-9]")
_RULER = re.compile(r"(?=.*?(?:\+|--|==))[-+=|: \t]+")
_SIZE = re.compile(r"""[\s,;"]*+(\d{1,9})(?:[\s,;"x\u00d7]++(\d{1,9}))?[\s,;"]*+""", re.ASCII)
_ANSWER_ROW = re.compile(r"""[\s,;|"]*+(?:[1-9_.-][\s,;|"]*+){2,}+""")
# Only the start of a line is examined, so that a huge one costs nothing.
_GLANCE = 2000
_MAX_HEADER_LINES = 1000


class Sheet(NamedTuple):
    """The size stated above the grid, if any, and every line from the grid's first row on."""

    size: tuple[int, int] | None
    size_line: Line | None
    lines: list[Line]


def find_sheet(text: str) -> Sheet:
    header: list[Line] = []
    lines: list[Line] = []
    for count, line in enumerate(content_lines(text)):
        if count > _MAX_HEADER_LINES and not lines:
            break
        start = line.text[:_GLANCE]
        if _is_comment(start) or _RULER.fullmatch(start):
            continue
        if len(lines) == 1 and _is_ornament(lines[0].text[:_GLANCE], start):
            lines.clear()
        (lines if lines or _is_grid_row(start) else header).append(line)
    if lines and header and _is_mistyped_frame(header[-1].text[:_GLANCE], lines[0].text[:_GLANCE]):
        lines.insert(0, header.pop())
    return Sheet(*_stated_size(header), lines)


def _stated_size(header: list[Line]) -> tuple[tuple[int, int] | None, Line | None]:
    """The last two numbers that stand alone, on one line or on two."""
    size, size_line, lone_number = None, None, None
    for line in header:
        if match := _SIZE.fullmatch(line.text[:_GLANCE]):
            if match[2]:
                size, size_line = (int(match[1]), int(match[2])), line
            elif lone_number is not None:
                size, size_line = (lone_number, int(match[1])), line
            lone_number = None if match[2] else int(match[1])
    return size, size_line


def _is_comment(text: str) -> bool:
    """`#` is also a black cell, and a row with a stray letter in it must not vanish."""
    if not (mark := _COMMENT_MARK.match(text)):
        return False
    tokens = words(text)
    if mark[1] != "#" or (len(tokens) == 1 and not re.search(r"[\\,;|\t]", text)):
        return True
    worded = sum(_WORD.search(token) is not None for token in tokens)
    return worded > 0 and (3 * worded >= len(tokens) or not has_clue(text))


def _is_ornament(text: str, following: str) -> bool:
    """A line like `* * *` is a black row only if the next line is as wide."""
    if not all(map(_BLACK.fullmatch, tokens := words(text))) or _UNMISTAKABLE.search(text):
        return False
    delimited = any(text.count(mark) == following.count(mark) > 0 for mark in ",;|\t")
    return not delimited and len(tokens) != len(following.split())


def _is_mistyped_frame(text: str, following: str) -> bool:
    """A first row has no across clue, so a line of cells above one is the frame, not a title."""
    tokens = words(text)
    cells = sum(is_cell(token) or token.isdigit() or "\\" in token for token in tokens)
    return (
        bool(_ACROSS_CLUE.search(following)) and not is_size(text) and 2 * cells > len(tokens) > 1
    )


def refuse_second_frame(lines: list[Line], squares: Sequence[Sequence[Square]]) -> list[str]:
    """With no size to trust, a second puzzle would be read as more rows of the first.

    A black row that follows a new gap is refused; one without a gap is legal, and gets a note.
    """
    steps = [after.number - before.number for before, after in pairwise(lines)]
    for row in range(2, len(lines) - 1):
        if all(isinstance(s, Black) for s in squares[row]) and set(squares[row]) != {BLANK}:
            if steps[row - 1] > max(steps[max(0, row - 4) : row - 1]):
                raise lines[row].error(describe_trailer(lines[row:]))
            return [f"row {row + 1} is all black: if a second puzzle starts there, give it a file"]
    return []


def words(text: str) -> list[str]:
    """The first cells of a line, whichever separator it uses."""
    return [word for word in _SEPARATORS.split(text[:_GLANCE]) if word]


def is_cell(token: str) -> bool:
    return _CELL.fullmatch(token) is not None


def has_clue(text: str) -> bool:
    return any(map(_CLUE.fullmatch, words(text)))


def is_size(text: str) -> bool:
    return _SIZE.fullmatch(text[:_GLANCE]) is not None


def is_answer_row(text: str) -> bool:
    return _ANSWER_ROW.fullmatch(text[:_GLANCE]) is not None


def describe_trailer(lines: list[Line]) -> str:
    """What the lines after a complete grid appear to be."""
    following = [line.text[:_GLANCE] for line in lines[:4]]
    if any(is_answer_row(text) and not is_size(text) for text in following) and not any(
        map(has_clue, following)
    ):
        return "an answer seems to follow the grid; keep it in a file of its own"
    if len(following) > 1 and any(map(_is_grid_row, following)):
        return "a second puzzle seems to start here; give each puzzle a file of its own"
    return "expected nothing after the grid; start a comment with #"


def _is_grid_row(text: str) -> bool:
    if is_size(text) and not re.search(r"\s\d*,|,\d*\s", text.strip()):
        return False
    tokens = words(text)
    if len(tokens) > 2 and tokens[0].isdigit() and tokens[1].isdigit():
        tokens = tokens[2:]
    mostly_cells = 2 * sum(map(is_cell, tokens)) >= len(tokens)
    if mostly_cells and any(map(_UNMISTAKABLE.fullmatch, tokens)):
        return True
    if len(tokens) > 1 and all(map(_BLACK.fullmatch, tokens)):
        return True
    if (
        mostly_cells
        and not _WORD.search(text)
        and sum(bool(_CLUE.fullmatch(t)) for t in tokens) > 1
    ):
        return True
    spaced = text.split()
    comma_cells = sum(re.fullmatch(r"-|\d+,\d*|,\d+", token) is not None for token in spaced)
    return bool(tokens) and (
        text.strip() == "-"
        or (comma_cells > 1 and 2 * comma_cells > len(spaced))
        or (comma_cells > 0 and _COMMA_ROW.fullmatch(text) is not None)
    )
