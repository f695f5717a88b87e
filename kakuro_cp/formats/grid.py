"""The backslash grid, in its many dialects: text, CSV or TSV, one line a row."""

import csv
import re
from typing import NamedTuple

from kakuro_cp.errors import InputError
from kakuro_cp.formats.sheet import (
    Sheet,
    describe_trailer,
    has_clue,
    is_answer_row,
    is_cell,
    is_size,
)
from kakuro_cp.formats.text import Line, Reading, located_puzzle, quoted
from kakuro_cp.puzzle import BLANK, MAX_SIDE, WHITE, Black, Cell, Grid, Puzzle, Square

# None stands for runs of spaces.
_SEPARATORS = ("|", "\t", ",", ";", None)
_HALF = r"(?:([0-9]{1,4})|-1|[xX*_.#?-]*+)"
_CLUE = re.compile(rf"{_HALF} *\\ *{_HALF}")
_BLACK = re.compile(r"[xX]+|#+|\*+")
_WHITE = re.compile(r"_+|\.+|0(\.0)?|-|\?")
_GIVEN = re.compile(r"([1-9])(\.0)?")
# Room for a spreadsheet's 16,384 columns, and a bound on what one row can cost.
_MAX_LINE = 40_000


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
    squares = []
    for number, row in enumerate(filled, 1):
        line_squares: list[Square] = []
        for col, token in enumerate(row.cells[left:right], 1):
            try:
                if not token and black and 1 in (number, col):
                    line_squares.append(_empty_in_frame((number, col)))
                    continue
                if token not in known:
                    known[token] = _square(token)
            except InputError as error:
                line, offset = locate((number, col))
                raise line.error(error.cause, offset, (number, col)) from None
            line_squares.append(known[token])
        squares.append(line_squares)
    return Reading(located_puzzle(squares, locate), {})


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
    """With no size to trust, what follows the grid would be read as more of it."""
    corner = next(filter(None, rows[0].cells))
    steps = [rows[n].line.number - rows[n - 1].line.number for n in range(1, len(rows))]
    for index, row in enumerate(rows[1:], 1):
        tokens = list(filter(None, row.cells))
        clued = any("\\" in token for token in tokens)
        starts_black = tokens[0] == corner or _BLACK.fullmatch(tokens[0]) is not None
        foreign = (
            not clued
            and not starts_black
            and (
                is_size(row.line.text)
                or (is_answer_row(row.line.text) and len(tokens) > 1)
                or (len(tokens) < len(rows[0].cells) // 2 and not any(map(is_cell, tokens)))
            )
        )
        after_gap = index > 1 and steps[index - 1] > max(steps[: index - 1][-3:])
        new_frame = (
            after_gap
            and index + 1 < len(rows)
            and len(tokens) == sum(map(bool, rows[0].cells))
            and all(token == corner or re.search(r"\\\D*$|[xX#*]$", token) for token in tokens)
        )
        if foreign or new_frame:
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
    if _GIVEN.fullmatch(corner) or (corner and not is_cell(corner) and len(corner) > 1):
        cause = f"expected a black cell in the top left corner, not {quoted(corner)}"
        raise rows[0].line.error(cause, rows[0].line.text.find(corner), (1, 1))
    if corner:
        return "\\" if re.search(r"[1-9]|/", corner) else corner
    marks_white = any(_WHITE.fullmatch(cell) for row in rows for cell in row.cells if cell)
    return "" if marks_white else "\\"


def _empty_in_frame(cell: Cell) -> Square:
    if cell == (1, 1):
        return BLANK
    raise InputError(
        "this cell of the frame is empty, so an empty cell could mean black or white; "
        "put \\ in the black cells"
    )


def _square(token: str) -> Square:
    if not token or _WHITE.fullmatch(token):
        return WHITE
    if _BLACK.fullmatch(token):
        return BLANK
    if match := _GIVEN.fullmatch(token):
        return int(match[1])
    if match := _CLUE.fullmatch(token):
        return Black(*(int(half or 0) or None for half in match.groups()))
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
