"""The data files of the MiniZinc benchmark suite's Kakuro model."""

import re
from collections.abc import Iterable, Sequence

from kakuro_cp.cells import BLANK, WHITE, Black, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import MAX_SUM, Reading, error_at, line_at, located_puzzle, quoted
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, check_size

_SIGNATURE = re.compile(r"\b(?:grid_data|[hv]_clue)\s*=")
_COMMENT = re.compile(r"%[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)")
_STATEMENT = re.compile(r"\b(h|w|n_h|n_v|grid_data|h_clue|v_clue)\s*+=\s*+([^;=]*+)")
_MATRIX = re.compile(r"\[\|(?s:(.*))\|\]\s*")
_FLAT = re.compile(r"(?:array2d\s*+\([^\[]*+)?\[([^\]|]*+)\]\s*+\)?\s*")
_CLUE_LISTS = (("across", "n_h", "h_clue"), ("down", "n_v", "v_clue"))
_MAX_CELLS = MAX_SIDE * MAX_SIDE

# A row of a matrix: its position in the text, and its numbers.
_Row = tuple[int, list[int]]


class _Data:
    """The file's statements. Comments are blanked out, so places still match the original."""

    def __init__(self, text: str) -> None:
        self.text = text
        if text.count("%") + text.count("/*") > _MAX_CELLS:
            raise InputError("there are more comments than a 500x500 grid can need")
        self.values: dict[str, re.Match[str]] = {}
        for match in _STATEMENT.finditer(_COMMENT.sub(lambda found: " " * len(found[0]), text)):
            if match[1] in self.values:
                cause = f"{match[1]} is set twice; is this a second puzzle?"
                raise error_at(text, match.start(), cause)
            self.values[match[1]] = match

    def error(self, name: str, cause: str) -> InputError:
        return error_at(self.text, self.values[name].start(), cause)

    def value(self, name: str) -> re.Match[str]:
        if name not in self.values:
            raise InputError(f"expected a statement '{name} = ...;'")
        return self.values[name]

    def number(self, name: str) -> int:
        text = self.value(name)[2].strip()
        if not re.fullmatch(r"[0-9]{1,9}", text):
            raise self.error(name, f"expected a number and a semicolon, not {quoted(text)}")
        return int(text)

    def matrix(self, name: str, height: int, width: int) -> list[_Row]:
        value = self.value(name)
        if match := _MATRIX.fullmatch(value[2]):
            # The last row may end in a bar of its own.
            body = match[1].rstrip().removesuffix("|")
            found = body.count("|") + 1 if body.strip() else 0
            pieces = body.split("|", _MAX_CELLS)
        elif (match := _FLAT.fullmatch(value[2])) and width:
            body = match[1].rstrip().removesuffix(",")
            found = -(-(body.count(",") + 1) // width) if body.strip() else 0
            numbers = body.split(",", 4 * _MAX_CELLS)
            pieces = [",".join(numbers[at : at + width]) for at in range(0, len(numbers), width)]
        else:
            raise self.error(name, "expected a matrix like [| 1, 2 | 3, 4 |] and a semicolon")
        if found != height or height > _MAX_CELLS:
            raise self.error(name, f"{name} has {found} rows, expected {min(height, _MAX_CELLS)}")
        rows = []
        position = value.start(2) + match.start(1)
        for piece in pieces if found else ():
            start = position + len(piece) - len(piece.lstrip())
            position += len(piece) + 1
            items = [item.strip() for item in piece.strip().rstrip(",").split(",", width)]
            if len(items) != width or not all(re.fullmatch("[0-9]{1,9}", item) for item in items):
                raise error_at(self.text, start, f"expected {width} numbers in this row of {name}")
            rows.append((start, list(map(int, items))))
        return rows


def recognise(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read(text: str) -> Reading:
    data = _Data(text)
    rows, cols = data.number("h"), data.number("w")
    check_size(rows, cols)
    layout = data.matrix("grid_data", rows, cols)
    squares: list[list[Square]] = []
    for start, flags in layout:
        if max(flags) > 1:
            raise error_at(text, start, "grid_data holds 1 for white and 0 for black, nothing else")
        squares.append([WHITE if flag else BLANK for flag in flags])
    for direction, count, name in _CLUE_LISTS:
        for start, numbers in data.matrix(name, data.number(count), 4):
            if cause := _place_clue(squares, direction, *numbers):
                raise error_at(text, start, cause, (numbers[0], numbers[1]))
    return Reading(located_puzzle(squares, lambda cell: line_at(text, layout[cell[0] - 1][0])))


def _place_clue(
    squares: list[list[Square]], direction: str, row: int, col: int, length: int, total: int
) -> str | None:
    """Put the clue in its cell, or say why it cannot go there."""
    inside = 1 <= row <= len(squares) and 1 <= col <= len(squares[0])
    holder = squares[row - 1][col - 1] if inside else None
    if not isinstance(holder, Black):
        return f"this {direction} clue is not in a black cell of the grid"
    if getattr(holder, direction) is not None:
        return f"this cell already has a clue for {direction}"
    if total > MAX_SUM:
        return f"{total} is not a sum"
    following = (
        squares[row - 1][col : col + 10]
        if direction == "across"
        else [line[col - 1] for line in squares[row : row + 10]]
    )
    actual = [*(square == WHITE for square in following), False].index(False)
    if actual != min(length, 10):
        return f"this {direction} clue gives a length of {length}, but its run has {actual} cells"
    squares[row - 1][col - 1] = holder._replace(**{direction: total or None})
    return None


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    flags = ([int(isinstance(square, int)) for square in line] for line in puzzle.squares)
    statements = [f"h = {puzzle.rows}", f"w = {puzzle.cols}", f"grid_data = {_matrix(flags)}"]
    for direction, count, name in _CLUE_LISTS:
        clues = [
            (run.row, run.col, len(run.cells), run.clue)
            for run in puzzle.runs
            if run.direction == direction and run.clue
        ]
        statements += [f"{count} = {len(clues)}", f"{name} = {_matrix(clues)}"]
    return "".join(f"{statement};\n" for statement in statements)


def _matrix(rows: Iterable[Sequence[int]]) -> str:
    body = " |\n".join("  " + ", ".join(map(str, row)) for row in rows)
    return f"[|\n{body}\n|]" if body else "array2d(1..0, 1..4, [])"
