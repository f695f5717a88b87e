"""The judge for small puzzles. It reads only the squares, and shares no code with the product."""

from itertools import islice


def lines_through(squares, row, col):
    """The cells and the clue of the two runs through a white cell, counted from 0."""

    def is_white(r, c):
        return 0 <= r < len(squares) and 0 <= c < len(squares[0]) and type(squares[r][c]) is int

    for down, along, half in ((0, 1, "across"), (1, 0, "down")):
        r, c = row, col
        while is_white(r, c):
            r, c = r - down, c - along
        clue = getattr(squares[r][c], half) if min(r, c) >= 0 else None
        cells = []
        while is_white(r := r + down, c := c + along):
            cells.append((r, c))
        yield cells, clue


def each_solution(puzzle):
    """In reading order, so the smallest comes first."""
    squares = puzzle.squares
    grid = [[0 if type(square) is int else None for square in line] for line in squares]
    white = [(r, c) for r, line in enumerate(grid) for c, digit in enumerate(line) if digit == 0]
    runs = {cell: list(lines_through(squares, *cell)) for cell in white}

    def holds(cells, clue):
        digits = [grid[r][c] for r, c in cells if grid[r][c]]
        empty = len(cells) - len(digits)
        fits = clue is None or empty <= clue - sum(digits) <= 9 * empty
        return fits and len(set(digits)) == len(digits)

    def extend(index):
        if index == len(white):
            yield tuple(map(tuple, grid))
            return
        row, col = white[index]
        for digit in [squares[row][col]] if squares[row][col] else range(1, 10):
            grid[row][col] = digit
            if all(holds(*run) for run in runs[row, col]):
                yield from extend(index + 1)
        grid[row][col] = 0

    return extend(0)


def solutions(puzzle, limit=None):
    return list(islice(each_solution(puzzle), limit))


def is_solvable(puzzle):
    return bool(solutions(puzzle, 1))
