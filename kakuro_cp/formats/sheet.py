"""Finds where a grid starts in a text, below any titles, comments and size lines."""

import re
from typing import NamedTuple

from kakuro_cp.formats.text import Line, content_lines

_SEPARATORS = re.compile(r"""[\s,;|"']+""")
_FILLER = r"(?:\d++|[xX*_.#?-]*+)"
_CLUE = re.compile(rf"{_FILLER}[\\/]{_FILLER}")
_UNMISTAKABLE = re.compile(rf"{_FILLER}\\{_FILLER}|[xX]{{5,}}|\.{{5,7}}")
_CELL = re.compile(rf"{_CLUE.pattern}|\d|[xX*_.#?-]+")
_BLACK = re.compile(r"[xX]+|[#*0-]")
_COMMA_ROW = re.compile(r"\s*(?:-|\d*,\d*|0)(?:\s++(?:-|\d*,\d*|0))++\s*", re.ASCII)
_COMMENT = re.compile(r"""[\s,;"]*+(?:(?:#|//|%).*?[^\W\d_xX]|(?://|%|#[^\s,;|#"]))""")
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
    size, size_line = None, None
    lone_number = None
    lines: list[Line] = []
    for count, line in enumerate(content_lines(text)):
        if count > _MAX_HEADER_LINES and not lines:
            break
        start = line.text[:_GLANCE]
        if _COMMENT.match(start) or _RULER.fullmatch(start):
            continue
        if lines or _is_grid_row(start):
            lines.append(line)
        elif match := _SIZE.fullmatch(start):
            if match[2] or lone_number is not None:
                first = int(match[1]) if match[2] else lone_number
                size, size_line = (first or 0, int(match[2] or match[1])), line
            lone_number = None if match[2] else int(match[1])
    return Sheet(size, size_line, lines)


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
    if len(tokens) > 1 and mostly_cells and sum(bool(_CLUE.fullmatch(t)) for t in tokens) > 1:
        return True
    spaced = text.split()
    comma_cells = sum(re.fullmatch(r"-|\d+,\d*|,\d+", token) is not None for token in spaced)
    return bool(tokens) and (
        text.strip() == "-"
        or (comma_cells > 1 and 2 * comma_cells > len(spaced))
        or (comma_cells > 0 and _COMMA_ROW.fullmatch(text) is not None)
    )
