"""The backslash grid, in its many dialects: text, CSV or TSV, one line a row."""

import csv
import re
from typing import NamedTuple

from kakuro_cp.cells import BLANK, WHITE, Cell, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.sheet import (
    Sheet,
    describe_trailer,
    has_clue,
    is_answer_row,
    is_cell,
    is_size,
    refuse_second_frame,
)
from kakuro_cp.formats.text import Line, Reading, clue_square, located_puzzle, quoted
from kakuro_cp.puzzle import MAX_SIDE, Puzzle

# None stands for runs of spaces.
_SEPARATORS = ("|", "\t", ",", ";", None)
_HALF = r"(?:([0-9]{1,4})|-1|[xX*_.#?-]*+)"
_CLUE = re.compile(rf"{_HALF} *\\ *{_HALF}")
_BLACK = re.compile(r"[xX]+|#+|\*+")
_WHITE = re.compile(r"_+|\.+|0(\.0)?|-|\?")
_GIVEN = re.compile(r"([1-9])(\.0)?")
# Room for a spreadsheet's 16,384 columns, and a bound on what one row can cost.
_MAX_LINE = 40_000
_EMPTY_IN_FRAME = (
    "this cell of the frame is empty, so an empty cell could mean black or white; "
    "put \\ in the black cells"
)


class _Row(NamedTuple):
    line: Line
    cells: list[str]


def recognise(sheet: Sheet) -> bool:
    return any(has_clue(line.text) for line in sheet.lines[:MAX_SIDE])


def read(sheet: Sheet) -> Reading:
    if not sheet.lines:
        raise InputError("expected rows of cells with clues like 16\\7, but found none")
    separator = max(_SEPARATORS, key=lambda each: _cells_found(sheet.lines[:3], each))
    rows = _rows(sheet.lines, separator)
    filled = [row for row in rows if any(row.cells)]
    if not filled:
        raise sheet.lines[0].error("expected rows of cells with clues like 16\\7")
    _refuse_trailer(filled)
    _refuse_ragged(filled, separator)
    # A spreadsheet's empty columns, and the bars around a table, lie outside the frame.
    used = [
        col for col, cells in enumerate(zip(*(r.cells for r in filled), strict=True)) if any(cells)
    ]
    if len(used) > 1 and _is_row_numbers(filled, used[0]):
        del used[0]
    left, right = used[0], used[-1] + 1
    if right - left > MAX_SIDE:
        raise filled[0].line.error(f"the grid has {right - left} columns; the limit is {MAX_SIDE}")
    black = _black_token(filled, left)
    if black == "":
        # Empty cells are black here, so an empty row inside the grid is part of it.
        blank = [""] * right
        inside = rows[rows.index(filled[0]) : rows.index(filled[-1]) + 1]
        filled = [row if any(row.cells) else _Row(row.line, blank) for row in inside]

    def locate(cell: Cell) -> tuple[Line, int]:
        line = filled[cell[0] - 1].line
        return line, _offset(line, separator, left + cell[1] - 1)

    known: dict[str, Square] = {black: BLANK}
    squares: list[list[Square]] = []
    try:
        for row in filled:
            squares.append([])
            for token in row.cells[left:right]:
                if token not in known:
                    known[token] = _square(token)
                squares[-1].append(known[token])
    except InputError as error:
        cell = len(squares), len(squares[-1]) + 1
        line, offset = locate(cell)
        raise line.error(error.cause, offset, cell) from None
    if not filled[0].cells[left]:
        squares[0][0] = BLANK
    frame = [(1, col) for col in range(2, right - left + 1)]
    for cell in frame + [(row, 1) for row in range(2, len(filled) + 1)]:
        token = filled[cell[0] - 1].cells[left + cell[1] - 1]
        # A top row with no empty white cell is a frame, where a digit is no given.
        lost_backslash = cell[0] == 1 and _GIVEN.fullmatch(token) and WHITE not in squares[0]
        if lost_backslash or (black and not token):
            line, offset = locate(cell)
            cause = (
                f"a digit in the frame: write {token}\\ for a down clue"
                if token
                else _EMPTY_IN_FRAME
            )
            raise line.error(cause, offset, cell)
    notes = _size_notes(sheet.size, len(squares), right - left)
    if notes or sheet.size is None:
        notes += refuse_second_frame([row.line for row in filled], squares)
    return Reading(located_puzzle(squares, locate, notes), {})


def _size_notes(size: tuple[int, int] | None, rows: int, cols: int) -> list[str]:
    """Dialects differ on a size's order and on the frame, so the grid is trusted over it."""
    if size is None or sorted(size) in (sorted((rows, cols)), sorted((rows - 1, cols - 1))):
        return []
    return [f"the size says {size[0]} by {size[1]}, but the grid has {rows} rows of {cols} cells"]


def _is_row_numbers(rows: list[_Row], col: int) -> bool:
    """Data frames and copied spreadsheets put these before the frame."""
    first = rows[0].cells[col]
    start = int(first) if re.fullmatch("[0-9]{1,6}", first) else -1
    counts_up = all(row.cells[col] == str(number) for number, row in enumerate(rows, start))
    return start >= 0 and len(rows) > 1 and counts_up


def _split(line: Line, separator: str | None) -> list[str]:
    if len(line.text) > _MAX_LINE:
        raise line.error(f"this line is too long for a row of at most {MAX_SIDE} cells")
    cells = line.text.split(separator)
    if separator and '"' in line.text:
        try:
            cells = next(csv.reader([line.text], delimiter=separator, skipinitialspace=True))
        except csv.Error as error:
            raise line.error(f"the quotes cannot be read: {error}") from None
    return [cell.strip().strip("\"' ") for cell in cells]


def _cells_found(lines: list[Line], separator: str | None) -> int:
    cells = (cell for line in lines for cell in _split(line, separator))
    return sum(is_cell(cell) or _CLUE.fullmatch(cell) is not None for cell in cells)


def _rows(lines: list[Line], separator: str | None) -> list[_Row]:
    rows = []
    filled = 0
    for line in lines:
        is_empty = not line.text.strip(f"\"' \t{separator or ''}")
        rows.append(_Row(line, [] if is_empty else _split(line, separator)))
        filled += not is_empty
        if filled > MAX_SIDE:
            raise line.error(f"the grid has more rows than the limit of {MAX_SIDE}")
        if sum(map(bool, rows[-1].cells)) > MAX_SIDE:
            raise line.error(f"this row has more cells than the limit of {MAX_SIDE}")
    return rows


def _offset(line: Line, separator: str | None, index: int) -> int:
    if separator is None:
        starts = [match.start() for match in re.finditer(r"\S+", line.text)]
    else:
        starts = [0, *(match.end() for match in re.finditer(rf"[{separator}] *", line.text))]
    return starts[index] if index < len(starts) else len(line.text)


def _refuse_trailer(rows: list[_Row]) -> None:
    """An answer, a size or a title below the grid would otherwise pass for rows of it."""
    corner = next(filter(None, rows[0].cells))
    for index, row in enumerate(rows[1:], 1):
        tokens = list(filter(None, row.cells))
        if tokens[0] == corner or _BLACK.fullmatch(tokens[0]) or "\\" in row.line.text:
            continue
        is_prose = len(tokens) < len(rows[0].cells) // 2 and not any(map(is_cell, tokens))
        if is_prose or is_size(row.line.text) or (is_answer_row(row.line.text) and tokens[1:]):
            raise row.line.error(describe_trailer([each.line for each in rows[index:]]))


def _refuse_ragged(rows: list[_Row], separator: str | None) -> None:
    widths = [len(row.cells) for row in rows]
    usual = max(dict.fromkeys(widths), key=widths.count)
    for number, (line, cells) in enumerate(rows, 1):
        if len(cells) != usual:
            cause = f"row {number} has {len(cells)} cells, but the others have {usual}"
            if separator and len(cells) < usual:
                cause += "; an empty white cell still needs its separator"
            shared = min(len(cells), usual)
            raise line.error(cause, _offset(line, separator, shared), (number, shared + 1))


def _black_token(rows: list[_Row], left: int) -> str:
    """Whatever stands in the corner means black throughout."""
    corner = rows[0].cells[left]
    recurs = sum(row.cells.count(corner) for row in rows) > 1
    if _GIVEN.fullmatch(corner) or (len(corner) > 1 and not is_cell(corner) and not recurs):
        cause = f"expected a black cell in the top left corner, not {quoted(corner)}"
        raise rows[0].line.error(cause, rows[0].line.text.find(corner), (1, 1))
    if corner:
        return "\\" if re.search(r"[1-9]|/", corner) else corner
    marks_white = any(_WHITE.fullmatch(cell) for row in rows for cell in row.cells if cell)
    return "" if marks_white else "\\"


def _square(token: str) -> Square:
    if not token or _WHITE.fullmatch(token):
        return WHITE
    if _BLACK.fullmatch(token):
        return BLANK
    if match := _GIVEN.fullmatch(token):
        return int(match[1])
    if match := _CLUE.fullmatch(token):
        return clue_square(match)
    hint = ""
    if _CLUE.fullmatch(mended := token.replace("/", "\\")):
        hint = f": write a clue with a backslash, as {mended}"
    elif re.fullmatch(r"[0-9]{2}", token):
        hint = f": write {token}\\ for a down clue, or \\{token} for an across clue"
    expected = "a white cell, a digit, a black cell or a clue like 16\\7"
    raise InputError(f"expected {expected}, not {quoted(token)}{hint}")


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    def token(square: Square, digit: int | None) -> str:
        if isinstance(square, int):
            return str(digit or square or "")
        return f"{square.down or ''}\\{square.across or ''}"

    digits = solution or [[None] * puzzle.cols] * puzzle.rows
    rows = zip(puzzle.squares, digits, strict=True)
    return "".join(",".join(map(token, squares, line)) + "\n" for squares, line in rows)
