"""The grid and its runs."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike

from kakuro_cp.cells import ALL_DIGITS, BLANK, CELL_NAMES, Black, Cell, Grid, Run, Square, bit
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import InputError, OptionError, require_rows, require_type, whole_number
from kakuro_cp.puzzle.scanning import are_squares, lay_out, scan

MAX_SIDE = 500

Answer = Sequence[Sequence[int | None]]


@dataclass(frozen=True, init=False, repr=False)
class Puzzle(Drawable):
    """An immutable Kakuro. Each white cell lies in exactly one across and one down run.

    `cells` lists the white cells in reading order, and `givens` their printed digits (0 for
    none). `runs` has the across runs first. `notes` holds the parser's warnings.
    `entries` are a player's digits, if the file held any. They are no part of the puzzle.
    """

    squares: tuple[tuple[Square, ...], ...]
    cells: tuple[Cell, ...] = field(compare=False)
    givens: tuple[int, ...] = field(compare=False)
    runs: tuple[Run, ...] = field(compare=False)
    notes: tuple[str, ...] = field(compare=False)
    entries: Mapping[Cell, int] = field(compare=False)

    def __init__(
        self,
        squares: Iterable[Iterable[Square]],
        notes: Iterable[str] = (),
        entries: Mapping[Cell, int] | None = None,
    ) -> None:
        try:
            rows, notes = tuple(map(tuple, squares)), tuple(notes)
        except TypeError as error:
            raise OptionError(f"expected rows of squares, and a list of notes: {error}") from None
        _check_shape(rows)
        require_type("entries", entries, Mapping | None, "a dict from (row, col) to a digit")
        if not are_squares(rows):
            rows = tuple(
                tuple(_converted(square, (row, col)) for col, square in enumerate(line, 1))
                for row, line in enumerate(rows, 1)
            )
        cells, givens, runs = scan(rows)
        self.__dict__.update(
            squares=rows,
            cells=cells,
            givens=givens,
            runs=runs,
            notes=notes,
            entries=dict(entries or {}),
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
        return Puzzle, (self.squares, self.notes, self.entries)

    def _picture(self) -> Picture:
        return Picture(self.squares)

    def _with(self, progress: Answer) -> Picture:
        return Picture(self.squares, grid_of(self, answer_digits(self, progress)))

    def with_clue(self, run: Run, clue: int | None) -> "Puzzle":
        """A copy in which `run` has another clue, or none."""
        require_type("run", run, Run, "one of the puzzle's runs")
        return with_clues(self, {run: clue})

    def with_givens(self, givens: Mapping[Cell, int]) -> "Puzzle":
        """A copy with these digits printed in white cells; 0 rubs a given out."""
        require_type("givens", givens, Mapping, "a dict from (row, col) to a digit")
        if strays := givens.keys() - set(self.cells):
            raise InputError(f"only a white cell can hold a digit; {CELL_NAMES}", cell=min(strays))
        rows = [list(line) for line in self.squares]
        for (row, col), digit in givens.items():
            rows[row - 1][col - 1] = digit
        return Puzzle(rows, self.notes)


def with_clues(puzzle: Puzzle, clues: Mapping[Run, int | None]) -> Puzzle:
    rows = [list(line) for line in puzzle.squares]
    for run, clue in clues.items():
        holder = rows[run.row - 1][run.col - 1]
        if not isinstance(holder, Black) or run.starts_at_edge:
            raise InputError(f"{run.name} has no black cell to hold a clue")
        rows[run.row - 1][run.col - 1] = holder._replace(**{run.direction: clue})
    return Puzzle(rows, puzzle.notes)


def with_repeats_allowed(puzzle: Puzzle, runs: Collection[Run]) -> Puzzle:
    """A puzzle for the DFS alone, in which these unclued runs are cut into single cells."""
    cut: list[Run] = []
    for run in puzzle.runs:
        pieces = zip(zip(run.cells), zip(run.indices), strict=True)
        singles = (run._replace(cells=cell, indices=index) for cell, index in pieces)
        cut += singles if run in runs else [run]
    relaxed = Puzzle(puzzle.squares)
    relaxed.__dict__["runs"] = tuple(cut)
    return relaxed


def entered_grid(puzzle: Puzzle) -> Grid | None:
    """The player's entries as an answer, or None if there are none."""
    entries = puzzle.entries
    return grid_of(puzzle, (entries.get(cell, 0) for cell in puzzle.cells)) if entries else None


def starting_masks(puzzle: Puzzle) -> list[int]:
    """The candidates of each white cell before any clue is used: its given, or 1 to 9."""
    return [bit(given) if given else ALL_DIGITS for given in puzzle.givens]


def without_givens(puzzle: Puzzle) -> Puzzle:
    return puzzle.with_givens(dict.fromkeys(puzzle.cells, 0))


def with_frame(puzzle: Puzzle) -> Puzzle:
    """The puzzle with a black top row and left column, if its white cells reach those edges."""
    if not any(run.starts_at_edge for run in puzzle.runs):
        return puzzle
    rows = [list(line) for line in puzzle.squares]
    if any(run.col == 0 for run in puzzle.runs):
        rows = [[BLANK, *line] for line in rows]
    if any(run.row == 0 for run in puzzle.runs):
        rows.insert(0, [BLANK for _ in rows[0]])
    return Puzzle(rows, puzzle.notes)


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
    return lay_out(puzzle.squares, list(digits))


def digits_of(puzzle: Puzzle, grid: Answer) -> list[int]:
    """The inverse of `grid_of`, with 0 for an empty cell."""
    return [grid[row - 1][col - 1] or 0 for row, col in puzzle.cells]


def answer_digits(puzzle: Puzzle, answer: Answer) -> list[int]:
    """The answer's digit for each white cell. Where it leaves a given empty, the given is used."""
    require_rows("a grid of digits", answer)
    if len(answer) != puzzle.rows or any(len(line) != puzzle.cols for line in answer):
        raise InputError(f"the answer must be {puzzle.rows} rows of {puzzle.cols} cells")
    for row, (line, squares) in enumerate(zip(answer, puzzle.squares, strict=True), 1):
        for col, (digit, square) in enumerate(zip(line, squares, strict=True), 1):
            is_white = isinstance(square, int)
            if digit not in (None, 0) and not (is_white and digit in range(1, 10)):
                raise InputError(f"this cell cannot hold {digit!r}", cell=(row, col))
    pairs = zip(digits_of(puzzle, answer), puzzle.givens, strict=True)
    return [int(digit) or given for digit, given in pairs]


def check_size(rows: int, cols: int) -> None:
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise InputError(f"the grid is {rows}x{cols}, over the limit of {MAX_SIDE}x{MAX_SIDE}")


def _check_shape(rows: tuple[tuple[Square, ...], ...]) -> None:
    if not rows or not rows[0]:
        raise InputError("the grid has no cells")
    check_size(len(rows), len(rows[0]))
    for row, line in enumerate(rows, 1):
        if len(line) != len(rows[0]):
            raise InputError(f"row {row} has {len(line)} cells, but row 1 has {len(rows[0])}")


def _converted(square: Square, cell: Cell) -> Square:
    """The square with NumPy's integers turned into Python's. An invalid one raises `InputError`."""
    plain = Black(*map(whole_number, square)) if type(square) is Black else whole_number(square)
    if not are_squares(((plain,),)):
        cause = f"expected 0 to 9, or a Black with positive sums, not {square!r}"
        raise InputError(cause, cell=cell)
    return plain
