"""The JSON data of the PyCSP3 Kakuro model: `x` is across and `y` is down."""

import json
import re
from itertools import islice

from kakuro_cp.cells import WHITE, Black, Cell, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import (
    MAX_SUM,
    Line,
    Reading,
    error_at,
    line_at,
    located_puzzle,
    parse_json,
    quoted,
)
from kakuro_cp.puzzle import Puzzle, check_size

_SIGNATURE = re.compile(r'"(?:nRows|nCols)"\s*:|"clues"\s*+:[\s\[]*+\{\s*+"[xy]"')
_START = re.compile(r"^[ \t]*+([{\[])", re.MULTILINE)


def recognise(text: str) -> bool:
    return _SIGNATURE.search(text) is not None


def read(text: str) -> Reading:
    if not (start := _START.search(text)):
        raise InputError("expected a JSON object with nRows, nCols and clues")
    data, end = parse_json(text, start.start(1))
    if extra := re.compile(r"[{}\]]").search(text, end):
        raise error_at(text, extra.start(), "expected one puzzle, but more follows it")
    if not isinstance(data, dict) or not data.keys() >= {"nRows", "nCols", "clues"}:
        raise error_at(text, start.start(1), "expected an object with nRows, nCols and clues")
    rows, cols, clues = _whole(data["nRows"]), _whole(data["nCols"]), data["clues"]
    if type(rows) is not int or type(cols) is not int or min(rows, cols) < 1:
        raise error_at(text, max(0, text.find('"nRows"')), "nRows and nCols must be 1 or more")
    check_size(rows, cols)
    clues_at = max(0, text.find('"clues"'))
    if not isinstance(clues, list) or not all(isinstance(line, list) for line in clues):
        raise error_at(text, clues_at, "expected clues to be a list of rows")
    if len(clues) != rows:
        raise error_at(text, clues_at, f"nRows is {rows}, but clues has {len(clues)} rows")

    def locate(cell: Cell) -> tuple[Line, int]:
        objects = re.compile(r"\{").finditer(text, clues_at)
        match = next(islice(objects, (cell[0] - 1) * cols + cell[1] - 1, None), None)
        return line_at(text, match.start() if match else clues_at)

    squares: list[list[Square]] = []
    for row, items in enumerate(clues, 1):
        squares.append([])
        try:
            if len(items) != cols:
                raise InputError(f"nCols is {cols}, but row {row} has {len(items)} cells")
            squares[-1].extend(map(_square, items))
        except InputError as error:
            cell = (row, len(squares[-1]) + 1)
            line, offset = locate(cell)
            raise line.error(error.cause, offset, cell) from None
    return Reading(located_puzzle(squares, locate))


def _whole(value: object) -> object:
    """Accept 16.0 for 16, since data tools often write whole numbers that way."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _square(item: object) -> Square:
    halves = (item.get("x"), item.get("y")) if isinstance(item, dict) else (None, None)
    across, down = map(_whole, halves)
    if type(across) is not int or type(down) is not int:
        raise InputError('expected a cell like {"x": 16, "y": -1}, with whole numbers')
    if not -1 <= min(across, down) <= max(across, down) <= MAX_SUM:
        raise InputError(f"expected sums, 0 or -1, not {quoted(f'{across}, {down}')}")
    return WHITE if across == down == 0 else Black(max(down, 0) or None, max(across, 0) or None)


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    def item(square: Square) -> dict[str, int]:
        if isinstance(square, int):
            return {"x": 0, "y": 0}
        return {"x": square.across or -1, "y": square.down or -1}

    rows = ",\n".join(f"    {json.dumps(list(map(item, line)))}" for line in puzzle.squares)
    # The PyCSP3 model reads the three keys by position, so their order matters.
    size = f'  "nRows": {puzzle.rows},\n  "nCols": {puzzle.cols},'
    return f'{{\n{size}\n  "clues": [\n{rows}\n  ]\n}}\n'
