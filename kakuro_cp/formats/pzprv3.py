"""pzprv3, the file format of the puzz.link editor. Its clues are `ACROSS,DOWN`."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from kakuro_cp.cells import WHITE, Black, Cell, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.links import VARIANT_NOTE
from kakuro_cp.formats.text import Line, Reading, error_at, line_at, located_puzzle, quoted
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, check_size

_HEADER = re.compile(
    r"(?:^[ \t]*+|[?/&]|%2[fF])(pzprv3(?:\.\d+)?)[ \t]*(?:$|/|%2[fF])", re.MULTILINE
)
_RECORD = re.compile(r"[^\s/][^\n/]*+")
_SUM = r"(-1|[0-9]{1,4})"


class _Record(NamedTuple):
    """One line of the file, where a slash also ends a line."""

    line: Line
    offset: int
    text: str

    def place(self, index: int) -> int:
        starts = [match.start() for match in re.finditer(r"\S+", self.text[:20_000])]
        return self.offset + (starts[index] if index < len(starts) else len(self.text))


def recognise(text: str) -> bool:
    return _HEADER.search(text) is not None


def read(text: str) -> Reading:
    if not (header := _HEADER.search(text)):
        raise InputError("expected a first line 'pzprv3'")
    variant = re.search(
        r"(?:^|[?/&])v(?::|%3[aA])", text[max(0, header.start() - 200) : header.start(1)], re.M
    )
    if header[0].startswith(("?", "&")) or "%" in header[0] or "%20" in text:
        if text.count("%") > 4 * MAX_SIDE**2:
            raise InputError("the link holds more than a 500x500 grid can need")
        text = text[: header.start(1)] + unquote(text[header.start(1) :])
    records = _records(text, header.start(1))
    last = next(records)

    def take(expected: str) -> _Record:
        nonlocal last
        if (record := next(records, None)) is None:
            raise last.line.error(f"the file ends here; expected {expected}", len(last.line.text))
        last = record
        return record

    if (kind := take("'kakuro'").text.strip()) != "kakuro":
        raise last.line.error(f"this is a {quoted(kind)} puzzle, not a Kakuro", last.offset)
    rows, cols = (_side(take(f"the number of {what}")) + 1 for what in ("rows", "columns"))
    check_size(rows, cols)
    board = [take(f"{rows} lines of clues, frame included") for _ in range(rows)]
    squares = [_clue_row(record, row, cols) for row, record in enumerate(board, 1)]

    def locate(cell: Cell) -> tuple[Line, int]:
        return board[cell[0] - 1].line, board[cell[0] - 1].place(cell[1] - 1)

    puzzle = located_puzzle(squares, locate, [VARIANT_NOTE] if variant else [])
    entries = {
        (row, col): int(token[0])
        for row, record in zip(range(2, rows + 1), records, strict=False)
        for col, token in enumerate(record.text.split(None, cols)[: cols - 1], 2)
        if re.fullmatch(r"[1-9](\[.*)?", token) and squares[row - 1][col - 1] == WHITE
    }
    if second := _HEADER.search(text, header.end()):
        cause = "a second puzzle starts here; give each a file of its own"
        raise error_at(text, second.start(1), cause)
    return Reading(Puzzle(puzzle.squares, puzzle.notes, entries) if entries else puzzle)


def _records(text: str, start: int) -> Iterator[_Record]:
    line, offset = line_at(text, start)
    line_start = start - offset
    for match in _RECORD.finditer(text, start):
        if match.start() > line_start + len(line.text):
            number = line.number + text.count("\n", line_start, match.start())
            line_start = text.rfind("\n", 0, match.start()) + 1
            end = text.find("\n", match.start())
            line = Line(number, text[line_start : end if end >= 0 else None])
        yield _Record(line, match.start() - line_start, match[0])


def _side(record: _Record) -> int:
    if not re.fullmatch(r"[0-9]{1,9}\s*", record.text):
        raise record.line.error(f"expected a size, not {quoted(record.text)}", record.offset)
    return int(record.text)


def _clue_row(record: _Record, row: int, cols: int) -> list[Square]:
    tokens = record.text.split(None, MAX_SIDE)
    if len(tokens) != cols:
        shared = min(len(tokens), cols)
        cause = f"row {row} has {len(tokens)} cells, expected {cols} with the frame"
        raise record.line.error(cause, record.place(shared), (row, shared + 1))
    squares: list[Square] = []
    for col, token in enumerate(tokens, 1):
        in_frame = 1 in (row, col)
        if token == "." and not in_frame:
            squares.append(WHITE)
        elif match := re.fullmatch(_SUM if in_frame else f"{_SUM},{_SUM}", token):
            sums = [max(int(half), 0) or None for half in match.groups()]
            if in_frame:
                squares.append(Black(down=sums[0]) if row == 1 else Black(across=sums[0]))
            else:
                squares.append(Black(down=sums[1], across=sums[0]))
        else:
            expected = "a sum" if in_frame else "a dot or ACROSS,DOWN"
            cause = f"expected {expected}, not {quoted(token)}"
            raise record.line.error(cause, record.place(col - 1), (row, col))
    return squares


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    def token(row: int, col: int, square: Square) -> str:
        if isinstance(square, int):
            return "."
        if row == col == 0:
            return "0"
        if 0 in (row, col):
            return str(square.down or square.across or -1)
        return f"{square.across or -1},{square.down or -1}"

    lines = ["pzprv3", "kakuro", str(puzzle.rows - 1), str(puzzle.cols - 1)]
    for row, squares in enumerate(puzzle.squares):
        lines.append("".join(f"{token(row, col, each)} " for col, each in enumerate(squares)))
    for digits in (solution or [[None] * puzzle.cols] * puzzle.rows)[1:]:
        lines.append("".join(f"{digit or '.'} " for digit in digits[1:]))
    return "\n".join([*lines, ""])
