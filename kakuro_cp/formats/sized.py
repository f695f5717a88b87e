"""The reading and writing that is shared by formats which state a size and then list cells."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice

from kakuro_cp.cells import Cell, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.lines import is_size
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.text import Line, Reading, located_puzzle
from kakuro_cp.formats.trailers import describe_trailer, is_answer_row, refuse_second_frame
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, check_size

_MAX_TOKENS = 2 * MAX_SIDE * MAX_SIDE
_LEADING_SIZE = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})\s+(?=[^\s\d]|\d+[\\,])", re.ASCII)


def read_sized(sheet: Sheet, token: re.Pattern[str], square_of: Callable[[str], Square]) -> Reading:
    """Read cells matching `token`. `square_of` raises `InputError` for one that it cannot read."""
    size, size_line, lines = sheet.size, sheet.size_line, sheet.lines
    if not lines:
        where = size_line or Line(1, "")
        raise where.error("expected the rows of the grid, but found none")
    if size is None and (match := _LEADING_SIZE.match(lines[0].text)) and match[1] != "0":
        size, size_line = (int(match[1]), int(match[2])), lines[0]
        lines = [
            Line(lines[0].number, " " * match.end() + lines[0].text[match.end() :]),
            *lines[1:],
        ]
    if size is not None and size_line is not None:
        if 0 in size:
            raise size_line.error("expected a size of at least 1 row and 1 column")
        try:
            check_size(*size)
        except InputError as error:
            raise size_line.error(error.cause) from None
    lines, tokens = _tokenise(lines, token)
    rows, cols = size or (len(lines), _usual_width(tokens))
    check_size(rows, cols)

    def locate(cell: Cell) -> tuple[Line, int]:
        index = (cell[0] - 1) * cols + cell[1] - 1
        for line, found in zip(lines, tokens, strict=True):
            if index < len(found):
                return line, _offset(line, token, index)
            index -= len(found)
        raise AssertionError(cell)

    if not _fits(tokens, rows, cols, wrapping=size is not None):
        raise _misfit(lines, tokens, (rows, cols), size_line, token, square_of)
    squares: list[Square] = []
    try:
        for found in tokens:
            squares.extend(map(square_of, found))
    except InputError as error:
        cell = (len(squares) // cols + 1, len(squares) % cols + 1)
        line, offset = locate(cell)
        if is_answer_row(line.text) and cell[0] > 1:
            raise line.error(describe_trailer([line]), offset) from None
        raise line.error(error.cause, offset, cell) from None
    grid = [squares[at : at + cols] for at in range(0, len(squares), cols)]
    puzzle = located_puzzle(grid, locate, [] if size else refuse_second_frame(lines, grid))
    return Reading(puzzle, sheet.left_over)


def write_sized(puzzle: Puzzle, token_of: Callable[[Square], str]) -> str:
    rows = (" ".join(map(token_of, line)) for line in puzzle.squares)
    return "\n".join([f"{puzzle.rows} {puzzle.cols}", *rows, ""])


def _tokenise(lines: list[Line], token: re.Pattern[str]) -> tuple[list[Line], list[list[str]]]:
    kept, tokens, total = [], [], 0
    for line in lines:
        if len(line.text) < _MAX_TOKENS:
            text = line.text
            # Most lines have only spaces to split at, which is several times faster.
            is_plain = not ("," in text or ";" in text or '"' in text or "'" in text)
            found = text.split() if is_plain else token.findall(text)
        else:
            found = [match[0] for match in islice(token.finditer(line.text), _MAX_TOKENS + 1)]
        total += len(found)
        if total > _MAX_TOKENS:
            raise line.error(f"there are more cells than the limit of {MAX_SIDE}x{MAX_SIDE}")
        if found:
            kept.append(line)
            tokens.append(found)
    if not kept:
        raise lines[0].error("expected the rows of the grid, but found none")
    return kept, tokens


def _offset(line: Line, token: re.Pattern[str], index: int) -> int:
    match = next(islice(token.finditer(line.text), index, None), None)
    return match.start() if match else len(line.text.rstrip())


def _usual_width(tokens: list[list[str]]) -> int:
    return Counter(map(len, tokens)).most_common(1)[0][0]


def _fits(tokens: list[list[str]], rows: int, cols: int, wrapping: bool) -> bool:
    """Whether the tokens fill the grid. With a stated size, a row may wrap over several lines.

    Lines that look like uneven rows, or like the size with its two numbers swapped, do not fit.
    """
    if sum(map(len, tokens)) != rows * cols:
        return False
    if all(len(found) == cols for found in tokens):
        return True
    width = _usual_width(tokens)
    ragged = len(tokens) == rows and width == cols
    swapped = len(tokens) == cols and width == rows and min(rows, cols) > 1
    return wrapping and not ragged and not swapped


def _misfit(
    lines: list[Line],
    tokens: list[list[str]],
    size: tuple[int, int],
    size_line: Line | None,
    token: re.Pattern[str],
    square_of: Callable[[str], Square],
) -> InputError:
    rows, cols = size
    width = _usual_width(tokens[:rows])
    if size_line is not None and width != cols:
        total = sum(map(len, tokens))
        cause = f"the size says {rows} rows of {cols} cells"
        if (len(tokens), _usual_width(tokens)) == (cols, rows):
            return size_line.error(
                f"{cause}, but the grid has {cols} rows of {rows}: the size is rows then columns, "
                f"so write '{cols} {rows}'"
            )
        if all(len(found) == width for found in tokens):
            return size_line.error(f"{cause}, but the grid has {len(tokens)} rows of {width}")
        if len(tokens[0]) != cols:
            return lines[-1].error(f"{cause}, {rows * cols} in all, but the file has {total}")
    for row, (line, found) in enumerate(zip(lines[:rows], tokens, strict=False), 1):
        if len(found) == cols:
            continue
        if row > 1 and size_line is None and (is_size(line.text) or is_answer_row(line.text)):
            return line.error(describe_trailer(lines[row - 1 :]))
        # An unreadable cell, such as two that were run together, explains the wrong width best.
        for col, text in enumerate(found[:cols], 1):
            try:
                square_of(text)
            except InputError as error:
                return line.error(error.cause, _offset(line, token, col - 1), (row, col))
        shared = min(len(found), cols)
        cause = f"row {row} has {len(found)} cells, expected {cols}"
        return line.error(cause, _offset(line, token, shared), (row, shared + 1))
    if len(lines) < rows:
        cause = f"the file ends after {len(lines)} of its {rows} rows"
        return lines[-1].error(cause, len(lines[-1].text.rstrip()), (len(lines) + 1, 1))
    extra = tokens[rows:]
    if len(extra) < 3 and all(len(found) == cols for found in extra):
        return lines[rows].error(f"the size says {rows} rows, but the grid has {len(lines)}")
    return lines[rows].error(describe_trailer(lines[rows:]))
