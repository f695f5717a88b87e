"""The grid of clues like 16\\7, in its many dialects: text, CSV or TSV, one line a row."""

import re
from collections import Counter
from functools import lru_cache, partial
from itertools import chain, pairwise
from typing import NamedTuple

from kakuro_cp.cells import BLANK, WHITE, Black, Grid, Square
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats.doubts import bare_sum, missing_frame, mixed_whites
from kakuro_cp.formats.lines import has_clue, is_mostly_cells
from kakuro_cp.formats.matrix import Matrix
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.text import (
    EXAMPLE,
    READABLE_SHARE,
    Line,
    Reading,
    clue_square,
    located_puzzle,
    quoted,
)
from kakuro_cp.formats.tokens import is_cell, is_sum
from kakuro_cp.formats.trailers import is_answer_row, refuse_second_frame
from kakuro_cp.puzzle import MAX_SIDE, Puzzle
from kakuro_cp.puzzle.parts import down_excess

_BLACK = re.compile(r"[xX]+|#+|\*+")
_WHITE = re.compile(r"|_+|\.+|0(\.0)?|-|\?")
_GIVEN = re.compile(r"([1-9])(\.0)?")
_EMPTY_ROW = re.compile(r"""[ "]*+(?:[,;|\t][ "]*+)++""")
_EMPTY_ROW_ADVICE = "type its clue or # in its first cell, or delete it if it is no row of the grid"


class _Dialect(NamedTuple):
    """What the tokens of one grid mean.

    If the top left token could be a mark for black, it means `black` everywhere in the grid. A
    `word` for black, such as NA, may also stand for a missing half. `white` is an unusual mark.
    """

    divider: str
    black: str | None
    word: str
    white: str | None


def _dialect_of(counts: Counter[str], corner: str) -> _Dialect:
    sums = "".join(token * count for token, count in counts.items() if is_sum(token))
    divider = max("\\/:", key=(sums or "".join(counts)).count)
    word = re.fullmatch(r"([^\W\d_]+|!)(?:[\\/:]\1)?", corner)
    is_a_mark = len(corner) == 1 or is_cell(corner) or counts[corner] > 1 or word is not None
    has_whites = any(token != corner for token in filter(_WHITE.fullmatch, counts))
    is_black = corner == "-1" or (is_a_mark and not re.search(r"[1-9]|\d ", corner))
    # If the grid has none of the usual marks for white, then white is the commonest single
    # character that is neither a known kind of cell nor the corner's mark.
    others = (t for t in sorted(counts, key=lambda t: -counts[t]) if len(t) == 1 and not is_cell(t))
    white = None if has_whites else next((t for t in others if t != corner), None)
    black = corner if is_black and (corner or has_whites) else None
    return _Dialect(divider, black, word[1] if word else "", white)


@lru_cache(maxsize=4096)
def _square(dialect: _Dialect, token: str) -> Square:
    if token == dialect.black or _BLACK.fullmatch(token):
        return BLANK
    if token == dialect.white or _WHITE.fullmatch(token):
        return WHITE
    if match := _GIVEN.fullmatch(token):
        return int(match[1])
    half = rf"(?:([0-9]{{1,4}})|-1|{dialect.word}|[xX*_.#?-]++|)"
    clue = re.compile(rf"{half} *{re.escape(dialect.divider)} *{half}")
    if match := clue.fullmatch(token):
        return clue_square(match)
    cause = f"expected a white cell, a digit, a black cell or a clue, not {quoted(token)}"
    if clue.fullmatch(mended := re.sub(r"[\\/:]", lambda _: dialect.divider, token)):
        raise InputError(f"{cause}: write it like the other clues, as {mended}")
    if re.fullmatch(r"[0-9]{2}", token):
        raise InputError(f"{cause}: {_needs_divider(token, dialect.divider)}")
    raise InputError(cause, advice=EXAMPLE)


def recognise(sheet: Sheet) -> bool:
    return any(has_clue(line.text) for line in sheet.lines[:MAX_SIDE])


def read(sheet: Sheet) -> Reading:
    """Raises `NotAPuzzleError`, in place of any other, if the text is no grid after all."""
    matrix = Matrix(sheet)
    cells = matrix.cells()
    counts = Counter(chain.from_iterable(cells))
    dialect = _dialect_of(counts, "".join(cells[0][:1]))
    try:
        reading = _read(sheet, matrix, dialect, counts)
        if reading.doubt is None or _is_a_grid(cells, dialect):
            return reading
        raise reading.doubt
    except InputError as error:
        if _is_a_grid(cells, dialect):
            raise
        raise NotAPuzzleError(error.cause, line=matrix.rows[0].line.number) from None


def _is_a_grid(cells: list[list[str]], dialect: _Dialect) -> bool:
    """Whether most cells can be read, and are laid out as no list of runs or of data is.

    That takes sums in several columns, or more white cells than digits.
    """
    rows = (row for row in cells if is_mostly_cells(" ".join(row)) or any(map(is_sum, row)))
    tokens = [(col, token) for row in rows for col, token in enumerate(row)]
    squares, unreadable = [], 0
    for col, token in tokens:
        try:
            squares.append((col, _square(dialect, token)))
        except InputError:
            # A sum with no divider, or with the wrong one, is still part of a grid.
            unreadable += not is_cell(token)
    filled = sum(bool(token) for _, token in tokens)
    clue_columns = {col for col, each in squares if isinstance(each, Black) and each != BLANK}
    digits = [each for _, each in squares if isinstance(each, int)]
    is_laid_out = len(clue_columns) > 1 or 2 * digits.count(WHITE) > len(digits)
    return is_laid_out and filled - unreadable >= READABLE_SHARE * (filled - 1)


def _read(sheet: Sheet, matrix: Matrix, dialect: _Dialect, counts: Counter[str]) -> Reading:
    cells = matrix.cells()
    corner = "".join(cells[0][:1])
    if corner.isdigit() and dialect.black is None:
        cause = f"expected a black cell in the top left corner, not {quoted(corner)}"
        raise matrix.error(cause, (1, 1))
    if recognise(sheet):
        _refuse_bare_last_sum(matrix, dialect, cells)
        matrix.refuse_trailer()
    if dialect.black == "":
        matrix.keep_empty_rows()
    squares = matrix.squares(partial(_square, dialect))
    squares[0][0] = squares[0][0] or BLANK
    _refuse_bare_first_sum(matrix, dialect, squares)
    whites = {token for token in counts if _square(dialect, token) == WHITE}
    if not whites and recognise(sheet):
        _refuse_black_for_white(matrix, squares, corner)
    notes = _size_notes(sheet.size, len(squares), len(squares[0]))
    if notes or sheet.size is None:
        notes += refuse_second_frame([row.line for row in matrix.rows], squares)
    doubt = missing_frame(squares, matrix.error)
    if len(whites) > 1 and not doubt:
        doubt = mixed_whites(_white_marks(matrix.cells(), squares), matrix.error)
    if dialect.black != "" and not doubt:
        doubt = _empty_row_inside(sheet, matrix)
    try:
        puzzle = located_puzzle(squares, matrix.locate, notes)
    except InputError as error:
        # The doubtful place is the likelier cause of a clue without cells, or of too long a run.
        raise doubt or error from None
    if dialect.black != "" and not doubt:
        doubt = _empty_line_at_the_edge(sheet, matrix, puzzle, "" in whites)
    suspicion = None
    if cell := bare_sum(puzzle):
        total = str(squares[cell[0] - 1][cell[1] - 1])
        cause = f"this {total} seems to be a clue: {_needs_divider(total, dialect.divider)}"
        suspicion = matrix.error(f"{cause}; if it is a given digit, use --from grid", cell)
    return Reading(puzzle, sheet.left_over, doubt, suspicion=suspicion, place_of=matrix.place_of)


def _white_marks(cells: list[list[str]], squares: list[list[Square]]) -> dict[tuple[int, int], str]:
    return {
        (row, col): token.removesuffix(".0")
        for row, both in enumerate(zip(cells, squares, strict=True), 1)
        for col, (token, square) in enumerate(zip(*both, strict=True), 1)
        if square == WHITE
    }


def _empty_rows(sheet: Sheet, after: int, before: int) -> list[Line]:
    """The lines between these two that hold nothing but separators."""
    lines = map(Line, range(after + 1, before), sheet.every_line[after : before - 1])
    return [line for line in lines if _EMPTY_ROW.fullmatch(line.text)]


def _empty_row_inside(sheet: Sheet, matrix: Matrix) -> InputError | None:
    """A row of empty cells between two others, unless there are as many between every two."""
    numbers = [row.line.number for row in matrix.rows]
    if numbers[-1] - numbers[0] < len(numbers):
        return None
    gaps = [_empty_rows(sheet, above, below) for above, below in pairwise(numbers)]
    spacing = min(map(len, gaps)) if len(gaps) > 1 else 0
    uneven = next((gap for gap in gaps if len(gap) > spacing), None)
    return uneven[0].error(f"this row is empty: {_EMPTY_ROW_ADVICE}") if uneven else None


def _empty_line_at_the_edge(
    sheet: Sheet, matrix: Matrix, puzzle: Puzzle, is_empty_white: bool
) -> InputError | None:
    """An empty row below the grid, or column to its right, if the sums show that it may be lost.

    Otherwise it is a spreadsheet's margin.
    """
    last = matrix.rows[-1].line
    below = _empty_rows(sheet, last.number, last.number + 2)
    is_open_right = is_empty_white and matrix.has_empty_last_column()
    if not (below or is_open_right):
        return None
    is_clued = all(run.clue for run in puzzle.runs)
    excess = down_excess(puzzle.runs)
    reaches_down = any(row == puzzle.rows for row, _ in puzzle.cells)
    reaches_right = any(col == puzzle.cols for _, col in puzzle.cells)
    if below and reaches_down and (excess > 0 or not is_clued):
        return below[0].error(
            f"this row is empty, and the sums above it do not balance: {_EMPTY_ROW_ADVICE}"
        )
    if is_open_right and reaches_right and (excess < 0 or not is_clued):
        cause = "the last column is empty, and the sums beside it do not balance"
        advice = "type its clue in this cell, or delete the separators at the ends of the rows"
        return matrix.error(f"{cause}: {advice}", (1, puzzle.cols + 1))
    return None


def _refuse_black_for_white(matrix: Matrix, squares: list[list[Square]], corner: str) -> None:
    """With no white cell at all, a mark for black that is not the corner's was meant as white."""
    if any(isinstance(square, int) for line in squares for square in line):
        return
    for row, line in enumerate(matrix.cells(), 1):
        for col, token in enumerate(line, 1):
            if _BLACK.fullmatch(token) and token.lower() != corner.lower():
                cause = f"{token} was taken for black, which leaves no cell white"
                raise matrix.error(f"{cause}; mark white cells with a dot", (row, col))


def _refuse_bare_last_sum(matrix: Matrix, dialect: _Dialect, cells: list[list[str]]) -> None:
    """Refuse a last row that starts with a sum without its divider, such as `7 . .`.

    It looks like the start of an answer below the grid, but an answer has more than one row.
    """
    is_answer = [is_answer_row(row.line.text) for row in matrix.rows[-2:]]
    if is_answer == [False, True] and len(cells[-1]) == len(cells[0]) and cells[-1][0].isdecimal():
        cause = f"a digit in the frame: {_needs_divider(cells[-1][0], dialect.divider)}"
        raise matrix.error(cause, (len(cells), 1))


def _refuse_bare_first_sum(matrix: Matrix, dialect: _Dialect, squares: list[list[Square]]) -> None:
    """A top row without an empty white cell is the frame. A digit there lacks its divider."""
    for col, square in enumerate(squares[0], 1):
        if isinstance(square, int) and WHITE not in squares[0]:
            cause = f"a digit in the frame: {_needs_divider(str(square), dialect.divider)}"
            raise matrix.error(cause, (1, col))


def _needs_divider(total: str, divider: str) -> str:
    name = "backslash" if divider == "\\" else divider
    return f"a sum needs its {name}, as {total}{divider} for down or {divider}{total} for across"


def _size_notes(size: tuple[int, int] | None, rows: int, cols: int) -> list[str]:
    """A note if the stated size fits the grid in neither order, with or without the frame."""
    if size is None or sorted(size) in (sorted((rows, cols)), sorted((rows - 1, cols - 1))):
        return []
    return [f"the size says {size[0]} by {size[1]}, but the grid has {rows} rows of {cols} cells"]


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    def token(square: Square, digit: int | None) -> str:
        if isinstance(square, int):
            return str(digit or square or "")
        return f"{square.down or ''}\\{square.across or ''}"

    digits = solution or [[None] * puzzle.cols] * puzzle.rows
    rows = zip(puzzle.squares, digits, strict=True)
    return "".join(",".join(map(token, squares, line)) + "\n" for squares, line in rows)
