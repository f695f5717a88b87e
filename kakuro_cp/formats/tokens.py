"""Splits a line of a grid into cells, for puzzles, answers and patterns alike."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache

from kakuro_cp.formats.text import Line

SPACES = " "
PACKED = ""
# Only the start of a line is examined, so that a huge one costs nothing.
GLANCE = 2000
# The longest line that is split. It has room for all of a spreadsheet's 16,384 columns.
_MAX_LINE = 40_000
_OPENING = {"]": "[", ")": "("}
_SEPARATORS = ("|", "\t", ",", ";", SPACES, *_OPENING)

HALF = r"(?:\d++|-1|[xX*_.#?!-]++|[A-Za-z])?"
# As in 16/NA, where the word for black stands for the missing half.
_WITH_A_WORD = r"[A-Za-z]{2,5} *[\\/:] *\d++|\d++ *[\\/:] *[A-Za-z]{2,5}"
_CELL = re.compile(
    rf"{HALF} *[\\/:] *{HALF}|-1|\d\d?(?:\.0)?|[xX*_.#?-]+|\d+,\d*|,\d+|{_WITH_A_WORD}"
)
_SUM = re.compile(rf"(?=.*[1-9]){HALF} *[\\/:,] *{HALF}|{_WITH_A_WORD}")
_IN_BRACKETS = re.compile(r"\([^()]*\)|\[[^][]*\]")
_BETWEEN_WORDS = str.maketrans(dict.fromkeys(""",;|"'[]()""", " "))
_WORD = re.compile(r"[^\W\d_xX][^\W\d_]|[xX][^\W\d_xX]")

# Grids repeat their tokens and their rulers, so what is found out about each is remembered.
remembered = lru_cache(maxsize=2048)


@remembered
def is_cell(token: str) -> bool:
    """Whether this looks like a cell in some dialect."""
    return _CELL.fullmatch(token) is not None


@remembered
def is_sum(token: str) -> bool:
    """Whether this is a clue with a sum in it, whichever its divider."""
    return _SUM.fullmatch(token) is not None


def has_word(text: str) -> bool:
    # Most rows have no letter at all, which is far quicker to see.
    has_letters = not text.isascii() or text.lower() != text.upper()
    return has_letters and _WORD.search(text, 0, GLANCE) is not None


def words(text: str) -> list[str]:
    """The first tokens of a line, whichever separator it uses."""
    return text[:GLANCE].translate(_BETWEEN_WORDS).split()


def separator_of(lines: Sequence[Line], may_be_packed: bool = False) -> str:
    """The separator that finds the most cells. Packed cells are a character each."""
    glances = tuple(Line(line.number, line.text[:GLANCE]) for line in lines)
    return _best_separator(glances, may_be_packed)


# A grid's first rows are asked about twice: to find its other rows, and then to read them all.
@lru_cache(maxsize=1)
def _best_separator(glances: Sequence[Line], may_be_packed: bool) -> str:
    packed = may_be_packed and not any(re.search("[,;|\t]", line.text) for line in glances)

    def cells_found(separator: str) -> int:
        cells = [cell for line in glances for cell in split(line, separator)]
        others = [cell for cell in cells if cell and not is_cell(cell)]
        # A token that holds another separator shows that this one is wrong.
        return len(cells) - len(others) - sum(cell[-1] in ",;|" or " " in cell for cell in others)

    for separator in "|\t,;":
        if any(_has_spaced_clues(line, separator) for line in glances):
            return separator
    present = [
        each for each in _SEPARATORS if each == SPACES or any(each in g.text for g in glances)
    ]
    return max([*present, PACKED] if packed else present, key=cells_found)


def _has_spaced_clues(line: Line, separator: str) -> bool:
    """Whether splitting here gives some cells with blanks, and all are clues like `9 / 0`."""
    if separator not in line.text or " " not in line.text:
        return False
    cells = [cell.strip() for cell in line.text.split(separator)]
    spaced = [cell for cell in cells if " " in cell]
    return sum(map(bool, cells)) > 1 and bool(spaced) and all(map(is_cell, spaced))


def split(line: Line, separator: str) -> list[str]:
    if len(line.text) > _MAX_LINE:
        raise line.error("this line is too long for a row within the limit of 500 cells")
    if separator == PACKED:
        return list("".join(line.text.split()))
    cells = line.text.split(None if separator == SPACES else separator)
    if separator in _OPENING:
        cells = [cell.lstrip(" \t,;|").removeprefix(_OPENING[separator]) for cell in cells]
    elif separator != SPACES and '"' in line.text:
        try:
            cells = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise line.error(f"the quotes cannot be read: {error}") from None
    # Most lines have nothing around their cells, which is far quicker to see.
    joined = "".join(cells)
    if '"' in joined or "'" in joined or " " in joined or "\t" in joined:
        cells = [cell.strip("\"' \t") for cell in cells]
    if "(" in line.text or "[" in line.text:
        return [cell[1:-1].strip() if _IN_BRACKETS.fullmatch(cell) else cell for cell in cells]
    return cells


def offset(line: Line, separator: str, index: int) -> int:
    """Where in the line a cell starts, for an error to point at."""
    pattern = {SPACES: r"\S+", PACKED: r"\S"}.get(separator)
    if pattern:
        starts = [match.start() for match in re.finditer(pattern, line.text)]
    else:
        starts = [0, *(match.end() for match in re.finditer(rf"[\{separator}] *", line.text))]
    return starts[index] if index < len(starts) else len(line.text)
