"""The grid and its runs."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from typing import NamedTuple

from kakuro_cp.cells import BLANK, WHITE, Black, Cell, Direction, Grid, Square
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import InputError, OptionError, whole_number

MAX_RUN = 9
MAX_SIDE = 500

Answer = Sequence[Sequence[int | None]]


class Run(NamedTuple):
    """A maximal line of white cells, named by the black cell before it.

    A run that starts at the edge of a frameless grid has `row` or `col` 0, and no clue.
    `indices` are the places of its `cells` in `Puzzle.cells`.
    """

    row: int
    col: int
    direction: Direction
    clue: int | None
    cells: tuple[Cell, ...]
    indices: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"r{self.row}c{self.col} {self.direction}"


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Drawable):
    """An immutable Kakuro. Each white cell lies in exactly one across and one down run.

    `cells` lists the white cells in reading order, and `givens` their printed digits (0 for
    none). `runs` has the across runs first. `notes` holds a reader's warnings.
    """

    squares: tuple[tuple[Square, ...], ...]
    cells: tuple[Cell, ...] = field(compare=False)
    givens: tuple[int, ...] = field(compare=False)
    runs: tuple[Run, ...] = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)

    def __init__(self, squares: Iterable[Iterable[Square]], notes: Iterable[str] = ()) -> None:
        rows = _checked_rows(list(map(tuple, squares)))
        cells = tuple(
            [
                (row, col)
                for row, line in enumerate(rows, 1)
                for col, square in enumerate(line, 1)
                if type(square) is int
            ]
        )
        givens = [square for line in rows for square in line if type(square) is int]
        by_column = sorted(range(len(cells)), key=[col for _, col in cells].__getitem__)
        runs = _runs(rows, "across", cells, tuple(range(len(cells))))
        runs += _runs(zip(*rows, strict=True), "down", cells, tuple(by_column))
        self.__dict__.update(
            squares=rows,
            cells=cells,
            givens=tuple(givens),
            runs=tuple(runs),
            notes=tuple(notes),
        )

    @property
    def rows(self) -> int:
        return len(self.squares)

    @property
    def cols(self) -> int:
        return len(self.squares[0])

    def __repr__(self) -> str:
        return f"<Puzzle {self.rows}x{self.cols}, {len(self.cells)} white cells>"

    def __reduce__(self) -> tuple[type["Puzzle"], tuple[object, ...]]:
        return Puzzle, (self.squares, self.notes)

    def _picture(self) -> Picture:
        return Picture(self.squares)

    def with_clue(self, run: Run, clue: int | None) -> "Puzzle":
        """A copy in which `run` has another clue, or none."""
        return with_clues(self, {run: clue})

    def with_givens(self, givens: Mapping[Cell, int]) -> "Puzzle":
        """A copy with these digits printed in white cells; 0 rubs a given out."""
        if strays := givens.keys() - set(self.cells):
            raise InputError("only a white cell can hold a digit", cell=min(strays))
        rows = [list(line) for line in self.squares]
        for (row, col), digit in givens.items():
            rows[row - 1][col - 1] = digit
        return Puzzle(rows, self.notes)


def with_clues(puzzle: Puzzle, clues: Mapping[Run, int | None]) -> Puzzle:
    rows = [list(line) for line in puzzle.squares]
    for run, clue in clues.items():
        holder = rows[run.row - 1][run.col - 1]
        if not isinstance(holder, Black) or 0 in (run.row, run.col):
            raise InputError(f"{run.name} has no black cell to hold a clue")
        rows[run.row - 1][run.col - 1] = holder._replace(**{run.direction: clue})
    return Puzzle(rows, puzzle.notes)


def with_frame(puzzle: Puzzle) -> Puzzle:
    """With a black top row and left column added where white cells reach the edge."""
    top, left = (any(run[side] == 0 for run in puzzle.runs) for side in range(2))
    squares = [(BLANK,) * left + line for line in puzzle.squares]
    return (
        Puzzle([(BLANK,) * len(squares[0])] * top + squares, puzzle.notes)
        if top or left
        else puzzle
    )


def with_sums(layout: Puzzle, fill: Sequence[int]) -> Puzzle:
    """The puzzle whose clues are the sums of these digits, one for each white cell."""
    return with_clues(layout, {run: sum(fill[i] for i in run.indices) for run in layout.runs})


def require_puzzle(puzzle: object) -> None:
    if isinstance(puzzle, str | bytes | PathLike):
        raise OptionError("expected a Puzzle: call load on a path or a link, or parse on its text")
    if not isinstance(puzzle, Puzzle):
        raise OptionError(f"expected a Puzzle, not {type(puzzle).__name__}")


def grid_of(puzzle: Puzzle, digits: Iterable[int]) -> Grid:
    """Lay out one digit per white cell as rows."""
    following = iter(digits).__next__
    return tuple(
        tuple([following() if isinstance(square, int) else None for square in line])
        for line in puzzle.squares
    )


def digits_of(puzzle: Puzzle, grid: Answer) -> list[int]:
    """The inverse of `grid_of`, with 0 for an empty cell."""
    return [grid[row - 1][col - 1] or 0 for row, col in puzzle.cells]


def answer_digits(puzzle: Puzzle, answer: Answer) -> list[int]:
    """One digit per white cell, with the givens that the answer did not bother to copy."""
    if len(answer) != puzzle.rows or any(len(line) != puzzle.cols for line in answer):
        raise InputError(f"the answer must be {puzzle.rows} rows of {puzzle.cols} cells")
    for row, (line, squares) in enumerate(zip(answer, puzzle.squares, strict=True), 1):
        for col, (digit, square) in enumerate(zip(line, squares, strict=True), 1):
            if digit not in (None, *range(10 if isinstance(square, int) else 1)):
                raise InputError(f"this cell cannot hold {digit!r}", cell=(row, col))
    pairs = zip(digits_of(puzzle, answer), puzzle.givens, strict=True)
    return [int(digit) or given for digit, given in pairs]


def check_size(rows: int, cols: int) -> None:
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise InputError(f"the grid is {rows}x{cols}, over the limit of {MAX_SIDE}x{MAX_SIDE}")


def _checked_rows(rows: list[tuple[Square, ...]]) -> tuple[tuple[Square, ...], ...]:
    if not rows or not rows[0]:
        raise InputError("the grid has no cells")
    check_size(len(rows), len(rows[0]))
    for row, line in enumerate(rows, 1):
        if len(line) != len(rows[0]):
            raise InputError(f"row {row} has {len(line)} cells, but row 1 has {len(rows[0])}")
        for square in line:
            if square is not WHITE and not _is_square(square):
                rows[row - 1] = tuple(_converted(s, (row, col)) for col, s in enumerate(line, 1))
                break
    return tuple(rows)


def _converted(square: Square, cell: Cell) -> Square:
    """With Python's integers in place of NumPy's."""
    plain = Black(*map(whole_number, square)) if type(square) is Black else whole_number(square)
    if not _is_square(plain):
        cause = f"expected 0 to 9, or a Black with positive sums, not {square!r}"
        raise InputError(cause, cell=cell)
    return plain


def _is_square(square: object) -> bool:
    if type(square) is Black:
        down, across = square
        return (down is None or (type(down) is int and down > 0)) and (
            across is None or (type(across) is int and across > 0)
        )
    return type(square) is int and 0 <= square <= MAX_RUN


def _runs(
    lines: Iterable[Sequence[Square]],
    direction: Direction,
    cells: tuple[Cell, ...],
    order: tuple[int, ...],
) -> list[Run]:
    """The runs along `lines`, which meet the white cells in this `order`."""
    runs = []
    across = direction == "across"
    ordered = cells if across else tuple([cells[index] for index in order])
    taken = 0
    for number, line in enumerate(lines, 1):
        start, clue = 0, None
        for position, square in enumerate((*line, BLANK), 1):
            if type(square) is not Black:
                continue
            length = position - start - 1
            if length or clue:
                row, col = (number, start) if across else (start, number)
                if not 0 < length <= MAX_RUN:
                    cell = max(row, 1), max(col, 1)
                    raise InputError(_bad_length(direction, clue, length), cell=cell)
                span = slice(taken, taken := taken + length)
                # `Run(...)` would add a Python call to the hottest loop of reading.
                runs.append(
                    tuple.__new__(Run, (row, col, direction, clue, ordered[span], order[span]))
                )
            start, clue = position, square[across]
    return runs


def _bad_length(direction: Direction, clue: int | None, length: int) -> str:
    if length:
        return f"this {direction} run has {length} cells, but 9 digits fill at most 9"
    side = "to its right" if direction == "across" else "below it"
    return f"the {direction} clue {clue} has no white cells {side}"
