"""The grid of clues like 16\\7, in its many dialects: text, CSV or TSV, one line a row."""

import re
from collections import Counter

from kakuro_cp.cells import BLANK, WHITE, Cell, Grid, Square
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats.assumptions import empty_row, mixed_whites, skipped_lines
from kakuro_cp.formats.judge import is_whole
from kakuro_cp.formats.lines import has_clue
from kakuro_cp.formats.matrix import Matrix
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.text import (
    EXAMPLE,
    FOREIGN,
    TIMES_FOR_A_NOTATION,
    Reading,
    clue_square,
    located_puzzle,
    quoted,
)
from kakuro_cp.formats.tokens import is_cell, is_sum
from kakuro_cp.formats.trailers import is_answer_row, refuse_second_frame
from kakuro_cp.puzzle import MAX_SIDE, Puzzle

_BLACK = re.compile(r"[xX]+|#+|\*+")
_WHITE = re.compile(r"|_+|\.+|0(\.0)?|-|\?")
_GIVEN = re.compile(r"([1-9])(\.0)?")
NEEDS_DIVIDER = "a sum needs its"
_EMPTY_IN_FRAME = (
    "this cell of the frame is empty, so an empty cell could mean black or white; "
    "put \\ in the black cells"
)


class _Dialect:
    """What the tokens of one grid mean.

    If the top left token could be a mark for black, it means black everywhere in the grid.
    """

    def __init__(self, rows: list[list[str]]) -> None:
        counts = Counter(token for row in rows for token in row)
        corner = "".join(rows[0][:1])
        sums = "".join(token for token in counts.elements() if is_sum(token)) or "".join(counts)
        self.divider = max("\\/:", key=sums.count)
        # A word for black, such as NA, may also stand for a missing half.
        word = re.fullmatch(r"([^\W\d_]+|!)(?:[\\/:]\1)?", corner)
        half = rf"(?:([0-9]{{1,4}})|-1|{word[1] if word else ''}|[xX*_.#?-]++|)"
        self._clue = re.compile(rf"{half} *{re.escape(self.divider)} *{half}")
        is_a_mark = len(corner) == 1 or is_cell(corner) or counts[corner] > 1 or word is not None
        self.black: str | None = (
            corner if is_a_mark and not re.search(r"[1-9]|\d ", corner) else None
        )
        self.has_lone_corner = counts[corner] == 1 and bool(corner) and not is_cell(corner)
        self.whites = {token for token in counts if _WHITE.fullmatch(token)} - {corner}
        if not corner and not self.whites:
            self.black = None
        # If the grid has none of the usual marks for white, then white is the commonest single
        # character that is neither a known kind of cell nor the corner's mark.
        others = (t for t, _ in counts.most_common() if len(t) == 1 and not is_cell(t))
        self.white = None if self.whites else next((t for t in others if t != corner), None)

    def square(self, token: str) -> Square:
        if token == self.black or _BLACK.fullmatch(token):
            return BLANK
        if token == self.white or _WHITE.fullmatch(token):
            return WHITE
        if match := _GIVEN.fullmatch(token):
            return int(match[1])
        if match := self._clue.fullmatch(token):
            return clue_square(match)
        cause = f"expected a white cell, a digit, a black cell or a clue, not {quoted(token)}"
        if self._clue.fullmatch(mended := re.sub(r"[\\/:]", lambda _: self.divider, token)):
            raise InputError(f"{cause}: write it like the other clues, as {mended}")
        if re.fullmatch(r"[0-9]{2}", token):
            raise InputError(f"{cause}: {_needs_divider(token, self.divider)}")
        raise InputError(cause, advice=EXAMPLE)

    def reads(self, row: list[str]) -> bool:
        try:
            return all(self.square(token) is not None for token in row)
        except InputError:
            return False


def recognise(sheet: Sheet) -> bool:
    return any(has_clue(line.text) for line in sheet.lines[:MAX_SIDE])


def read(sheet: Sheet) -> Reading:
    matrix = Matrix(sheet)
    dialect = _Dialect(cells := matrix.cells())
    corner = "".join(cells[0][:1])
    if corner.isdigit() and dialect.black is None:
        cause = f"expected a black cell in the top left corner, not {quoted(corner)}"
        raise matrix.error(cause, (1, 1))
    # If most of the first rows cannot be read, this is another format and not a typing mistake.
    is_foreign = 2 * sum(map(dialect.reads, cells[:4])) < len(cells[:4]) - 1
    if not is_foreign and recognise(sheet):
        _refuse_bare_last_sum(matrix, dialect, cells)
        matrix.refuse_trailer()
    if dialect.black == "":
        matrix.keep_empty_rows()
    try:
        squares = matrix.squares(dialect.square)
    except InputError as error:
        if error.advice and (is_foreign or _is_a_notation(cells, error.cell)):
            cause = f"{FOREIGN}: {error.cause}"
            raise NotAPuzzleError(
                cause, line=error.line, cell=error.cell, column=error.column, text=error.text
            ) from None
        raise
    squares[0][0] = squares[0][0] or BLANK
    _check_frame(matrix, dialect, squares)
    notes = _size_notes(sheet.size, len(squares), len(squares[0]))
    if notes or sheet.size is None:
        notes += refuse_second_frame([row.line for row in matrix.rows], squares)
    puzzle = located_puzzle(squares, matrix.locate, notes)
    if "-" in dialect.whites and len(dialect.whites) > 1:
        _refuse_black_dashes(matrix, squares)
    assumed = _assumptions(sheet, matrix, dialect, puzzle)
    return Reading(puzzle, left_over=sheet.left_over, assumed=assumed)


def _assumptions(sheet: Sheet, matrix: Matrix, dialect: _Dialect, puzzle: Puzzle) -> list[str]:
    lines, tokens = [row.line for row in matrix.rows], matrix.cells()
    assumed = skipped_lines(lines, sheet.left_over)
    if WHITE in puzzle.squares[0] and lines[0].number > 1:
        assumed.append(f"line {lines[0].number} was read as the top row, and nothing above it")
    assumed += empty_row(sheet.text, lines[-1].number + 1)
    if "" in dialect.whites and matrix.has_empty_last_column():
        assumed.append(f"the empty last column of line {lines[-1].number} and above was left out")
    if dialect.white or dialect.black == "":
        corner = quoted(tokens[0][0]) if tokens[0][0] else "an empty cell"
        white = f", and {quoted(dialect.white)} as white" if dialect.white else ""
        assumed.append(
            f"{corner} was read as black, like the corner in line {lines[0].number}{white}"
        )
    if len(dialect.whites) > 1:
        empty = (cell for cell, given in zip(puzzle.cells, puzzle.givens, strict=True) if not given)
        assumed += mixed_whites(
            ((row, col), tokens[row - 1][col - 1], lines[row - 1].number) for row, col in empty
        )
    return assumed


def _is_a_notation(cells: list[list[str]], unreadable: Cell | None) -> bool:
    """Whether the unreadable token comes so often that it is meant, and is no typing mistake."""
    row, col = unreadable or (1, 1)
    return sum(line.count(cells[row - 1][col - 1]) for line in cells) >= TIMES_FOR_A_NOTATION


def _refuse_black_dashes(matrix: Matrix, squares: list[list[Square]]) -> None:
    """Refuse a grid whose dashes were read as white, if its clues also fit with them black."""
    cells = matrix.cells()
    dashes = [
        (row, col)
        for row, line in enumerate(cells, 1)
        for col, token in enumerate(line, 1)
        if token == "-"
    ]
    darkened = [list(line) for line in squares]
    for row, col in dashes:
        darkened[row - 1][col - 1] = BLANK
    try:
        fits = is_whole(located_puzzle(darkened, matrix.locate))
    except InputError:
        return
    if fits:
        cause = f"the clues also fit if '-' is black, but the corner has {quoted(cells[0][0])}"
        raise matrix.error(f"{cause}; mark all black cells alike", dashes[0])


def _refuse_bare_last_sum(matrix: Matrix, dialect: _Dialect, cells: list[list[str]]) -> None:
    """Refuse a last row that starts with a sum without its divider, such as `7 . .`.

    It looks like the start of an answer below the grid, but an answer has more than one row.
    """
    is_answer = [is_answer_row(row.line.text) for row in matrix.rows[-2:]]
    if is_answer == [False, True] and len(cells[-1]) == len(cells[0]) and cells[-1][0].isdecimal():
        cause = f"a digit in the frame: {_needs_divider(cells[-1][0], dialect.divider)}"
        raise matrix.error(cause, (len(cells), 1))


def _check_frame(matrix: Matrix, dialect: _Dialect, squares: list[list[Square]]) -> None:
    cells = matrix.cells()
    frame = [(1, col) for col in range(2, len(cells[0]) + 1)]
    for row, col in frame + [(row, 1) for row in range(2, len(cells) + 1)]:
        token = cells[row - 1][col - 1]
        if not token and dialect.black != "":
            raise matrix.error(_EMPTY_IN_FRAME, (row, col))
        if squares[row - 1][col - 1] == WHITE and dialect.has_lone_corner:
            cause = (
                f"the corner, {quoted(cells[0][0])}, shows what is black, but is in no other cell"
            )
            raise matrix.error(cause, (1, 1))
        # A top row without an empty white cell is the frame. A digit there is a sum that lacks its
        # divider, not a given.
        if row == 1 and _GIVEN.fullmatch(token) and WHITE not in squares[0]:
            cause = f"a digit in the frame: {_needs_divider(token, dialect.divider)}"
            raise matrix.error(cause, (row, col))


def _needs_divider(total: str, divider: str) -> str:
    name = "backslash" if divider == "\\" else divider
    return f"{NEEDS_DIVIDER} {name}, as {total}{divider} for down or {divider}{total} for across"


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
