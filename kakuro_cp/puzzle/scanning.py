"""The loops over a whole grid, such as that which finds its runs. They are compiled, for batches.

`Puzzle` calls `scan` on the squares that a parser has read. `Square` and `Run` are in `cells.py`.
"""

from kakuro_cp.cells import BLANK, MAX_RUN, Black, Cell, Direction, Grid, Run, Square
from kakuro_cp.errors import InputError

Rows = tuple[tuple[Square, ...], ...]


def are_squares(rows: Rows) -> bool:
    for line in rows:
        for square in line:
            if type(square) is Black:
                for half in square:
                    if half is not None and (type(half) is not int or half <= 0):
                        return False
            elif type(square) is not int or not 0 <= square <= 9:
                return False
    return True


def scan(rows: Rows) -> tuple[tuple[Cell, ...], tuple[int, ...], tuple[Run, ...]]:
    """The white cells in reading order, their givens, and the runs, across first."""
    height, width = len(rows), len(rows[0])
    cells: list[Cell] = []
    givens = []
    # For each square, row by row: its place among the white cells, or the `Black` that it is.
    places: list[Square] = []
    for row in range(height):
        for col in range(width):
            square = rows[row][col]
            if isinstance(square, int):
                places.append(len(cells))
                cells.append((row + 1, col + 1))
                givens.append(square)
            else:
                places.append(square)
    runs: list[Run] = []
    for row in range(height):
        add_runs(runs, "across", row + 1, places[row * width : (row + 1) * width], cells)
    for col in range(width):
        add_runs(runs, "down", col + 1, places[col::width], cells)
    return tuple(cells), tuple(givens), tuple(runs)


def add_runs(
    runs: list[Run], direction: Direction, number: int, line: list[Square], cells: list[Cell]
) -> None:
    """Cut one row or column at its black cells, and append its runs to `runs`.

    `line` has a `Black` for each black cell, and for each white cell its index in `cells`.
    """
    is_across = direction == "across"
    start = 0
    clue = None
    held: list[Cell] = []
    for position in range(len(line) + 1):
        # The edge of the grid ends a run as a black cell does.
        square = line[position] if position < len(line) else BLANK
        if isinstance(square, int):
            held.append(cells[square])
            continue
        if held or clue:
            row, col = (number, start) if is_across else (start, number)
            if not 0 < len(held) <= MAX_RUN:
                cause = _bad_length(direction, clue, len(held))
                raise InputError(cause, cell=(max(row, 1), max(col, 1)))
            # This makes the same as `Run(*fields)`, without a slow call of Python code.
            fields = row, col, direction, clue, tuple(held), tuple(line[start:position])
            runs.append(tuple.__new__(Run, fields))
            held = []
        start = position + 1
        clue = square.across if is_across else square.down


def lay_out(rows: Rows, digits: list[int]) -> Grid:
    """One digit for each white cell, as rows with None for black."""
    grid = []
    taken = 0
    for line in rows:
        laid: list[int | None] = [None] * len(line)
        for col in range(len(line)):
            if isinstance(line[col], int):
                laid[col] = digits[taken]
                taken += 1
        grid.append(tuple(laid))
    return tuple(grid)


def unmet_runs(runs: tuple[Run, ...], digits: list[int]) -> list[Run]:
    """The runs that are not full of different digits that make their clue. 0 is an empty cell."""
    unmet = []
    for run in runs:
        # Bit 0 is set from the start, so that an empty cell counts as a repeat.
        total, seen, repeats = 0, 1, 0
        for index in run.indices:
            digit = digits[index]
            total += digit
            repeats |= seen & 1 << digit
            seen |= 1 << digit
        if repeats or total != run.clue:
            unmet.append(run)
    return unmet


def _bad_length(direction: Direction, clue: int | None, length: int) -> str:
    if length:
        return f"this {direction} run has {length} cells, but 9 digits fill at most 9"
    side = "to its right" if direction == "across" else "below it"
    return f"the {direction} clue {clue} has no white cells {side}"
