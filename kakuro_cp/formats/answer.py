"""Answers: bare rows of digits, the JSON that `solve` prints, or a puzzle file with entries."""

import re
from itertools import product

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats import table
from kakuro_cp.formats.text import MAX_LINES, Line, Reading, content_lines, parse_json, quoted
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, grid_of

_NO_DIGIT = re.compile(r"[_.0?#*xX\\-]*")
_WORD = re.compile(r"[^\W\d_xX]{2}")
_DELIMITER = re.compile(r"[,;|\t]")
_PADDING = " \t\"'"
_MAX_LINE = 20 * MAX_SIDE
_MAX_MARGIN = 100


def read_answer(text: str, puzzle: Puzzle) -> Grid:
    if text.lstrip().startswith("{") and '"grid"' in text:
        return _from_rows(_json_rows(text), puzzle)
    if re.search(r"\d\\|\\\d|pzprv3|[#?&]p=", text):
        try:
            return _from_puzzle_file(table.read(text, None), puzzle)
        except NotAPuzzleError:
            pass
    return _from_rows(_answer_lines(text, puzzle), puzzle)


def _answer_lines(text: str, puzzle: Puzzle) -> list[Line]:
    if "\t" in text and text.count("\n") < MAX_LINES:
        # A row of empty cells is tabs alone, which would pass for a blank line.
        text = re.sub(r"(?m)^(?=\t++$)", "_", text)
    lines = list(content_lines(text))
    first = next((n for n, line in enumerate(lines) if not _WORD.search(line.text)), 0)
    lines = [line for line in lines[first:] if not re.match(r"\s*#.*?[^\W\d_xX]", line.text[:200])]
    if len(lines) > puzzle.rows and lines[0].text.replace(",", " ").split() == [
        str(puzzle.rows),
        str(puzzle.cols),
    ]:
        del lines[0]
    return _without_margins(lines, puzzle) or lines


def _without_margins(lines: list[Line], puzzle: Puzzle) -> list[Line] | None:
    """Black cells may be as empty as a spreadsheet's margins, so the digits must show the place."""
    if not puzzle.rows <= len(lines) <= puzzle.rows + _MAX_MARGIN:
        return None
    table = [_DELIMITER.split(line.text[:_MAX_LINE]) for line in lines]
    spare_rows, spare_cols = len(lines) - puzzle.rows, min(map(len, table)) - puzzle.cols
    if not 0 <= spare_cols <= _MAX_MARGIN or spare_rows == spare_cols == 0:
        return None
    white = set(puzzle.cells)
    filled = [
        (row, col)
        for row, cells in enumerate(table, 1)
        for col, cell in enumerate(cells, 1)
        if not _NO_DIGIT.fullmatch(cell.strip(_PADDING))
    ]
    offsets = product(range(spare_rows + 1), range(spare_cols + 1))
    fits = [(r, c) for r, c in offsets if all((row - r, col - c) in white for row, col in filled)]
    if len(fits) > 1 and filled:
        size = f"{puzzle.rows} rows of {puzzle.cols} cells"
        raise lines[0].error(
            f"the digits fit the puzzle in several places; trim the answer to {size}"
        )
    if not fits:
        return None
    top, left = fits[0]
    window = zip(lines[top:], table[top : top + puzzle.rows], strict=False)
    return [Line(line.number, ",".join(cells[left : left + puzzle.cols])) for line, cells in window]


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
            token = match[0].strip(_PADDING)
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
    likeliest = delimited if len(delimited) > len(spaced) else spaced
    return next((each for each in (spaced, delimited, packed) if len(each) == cols), likeliest)
