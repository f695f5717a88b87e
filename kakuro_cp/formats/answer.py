"""Answers: bare rows of digits, the JSON that `solve` prints, or a puzzle file with entries."""

import re

from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats import table
from kakuro_cp.formats.sheet import is_size
from kakuro_cp.formats.text import Line, Reading, content_lines, parse_json, quoted
from kakuro_cp.puzzle import MAX_SIDE, Grid, Puzzle, grid_of

_NO_DIGIT = re.compile(r"[_.0?#*xX\\-]*")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_MAX_LINE = 20 * MAX_SIDE


def read_answer(text: str, puzzle: Puzzle) -> Grid:
    if text.lstrip().startswith("{") and '"grid"' in text:
        return _from_rows(_json_rows(text), puzzle)
    if re.search(r"\d\\|\\\d|pzprv3|[#?&]p=", text):
        try:
            return _from_puzzle_file(table.read(text, None), puzzle)
        except NotAPuzzleError:
            pass
    lines = list(content_lines(text))
    first = next((n for n, line in enumerate(lines) if not _WORD.search(line.text)), len(lines))
    lines = [line for line in lines[first:] if not re.match(r"\s*#.*?[^\W\d_xX]", line.text[:200])]
    if len(lines) != puzzle.rows:
        lines = [line for line in lines if line.text.strip(',;" \t')]
    if len(lines) == puzzle.rows + 1 and is_size(lines[0].text):
        del lines[0]
    return _from_rows(lines, puzzle)


def _json_rows(text: str) -> list[Line]:
    rows = parse_json(text, text.index("{"))[0].get("grid")
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and all(item is None or type(item) is int for item in row)
        for row in rows
    ):
        raise InputError("expected the JSON field 'grid' to hold rows of digits", line=1)
    return [Line(1, " ".join(str(item or "_") for item in row)) for row in rows]


def _from_puzzle_file(reading: Reading, puzzle: Puzzle) -> Grid:
    other = reading.puzzle
    if strays := set(other.cells) ^ set(puzzle.cells):
        raise InputError("the answer is for a puzzle with other white cells", cell=min(strays))
    pairs = zip(other.cells, other.givens, strict=True)
    return grid_of(puzzle, (reading.entries.get(cell, given) for cell, given in pairs))


def _from_rows(lines: list[Line], puzzle: Puzzle) -> Grid:
    if len(lines) != puzzle.rows:
        cause = f"the answer has {len(lines)} rows, but the puzzle has {puzzle.rows}"
        raise lines[: puzzle.rows + 1][-1].error(cause) if lines else InputError(cause)
    digits = []
    for row, (line, squares) in enumerate(zip(lines, puzzle.squares, strict=True), 1):
        tokens = _tokens(line.text[:_MAX_LINE], puzzle.cols)
        if len(tokens) != puzzle.cols:
            raise line.error(f"row {row} has {len(tokens)} cells, but the puzzle has {puzzle.cols}")
        for col, (match, square) in enumerate(zip(tokens, squares, strict=True), 1):
            token = match[0].strip(" \t\"'")
            is_white = isinstance(square, int)
            if _NO_DIGIT.fullmatch(token):
                digits += [0] * is_white
            elif is_white and re.fullmatch(r"[1-9](\.0)?", token):
                digits.append(int(token[0]))
            else:
                expected = "a digit from 1 to 9, or . if empty" if is_white else "_ in a black cell"
                cause = f"expected {expected}, not {quoted(token)}"
                raise line.error(cause, match.start(), (row, col))
    return grid_of(puzzle, digits)


def _tokens(text: str, cols: int) -> list[re.Match[str]]:
    """The first way of splitting the line that gives the puzzle's width."""
    spaced = list(re.finditer(r"[^\s,;|]+", text))
    delimited = list(re.finditer(r"(?:^|(?<=[,;|\t]))[^,;|\t]*", text))
    packed = list(re.finditer(r"\S", text)) if len(spaced) == 1 else []
    return next((each for each in (spaced, delimited, packed) if len(each) == cols), spaced)
