"""puzz.link and pzv.jp URLs: `https://puzz.link/p?kakuro/W/H/BODY`, sized without the frame."""

import re
import string
from itertools import groupby

from kakuro_cp.cells import BLANK, WHITE, Black, Cell, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.links import VARIANT_NOTE, only_link
from kakuro_cp.formats.text import Line, Reading, located_puzzle, quoted
from kakuro_cp.puzzle import Puzzle, check_size

_LINK = re.compile(r"(?:[?&]|^)kakuro(?:_edit|_play)?/([^\s\"'<>)\]&#,;*?!]*+)", re.MULTILINE)
_PARTS = re.compile(r"(v:[^/]*+/)?([0-9]{1,9})/([0-9]{1,9})/([^/]*+)(?:/\.*)?")
_SUMS = "-123456789abcdefghij" + string.ascii_uppercase
_STRETCHES = "klmnopqrstuvwxyz"


class _Body:
    def __init__(self, text: str, line: Line, offset: int) -> None:
        self.text = text
        self.line = line
        self.offset = offset
        self.position = 0

    def error(self, cause: str, cell: Cell | None = None) -> InputError:
        return self.line.error(cause, self.offset + self.position, cell)

    def peek(self, cell: Cell) -> str:
        if self.position == len(self.text):
            raise self.error("the link ends too soon; was all of it copied?", cell)
        return self.text[self.position]

    def take_sum(self, cell: Cell) -> int | None:
        char = self.peek(cell).replace("0", "-")
        if char not in _SUMS:
            raise self.error(f"expected a sum (0-9, a-j, A-Z or -), not {quoted(char)}", cell)
        self.position += 1
        return _SUMS.index(char) or None


def recognise(text: str) -> bool:
    return _LINK.search(text) is not None


def read(text: str) -> Reading:
    link, line, shift = only_link(text, _LINK, "a link like https://puzz.link/p?kakuro/W/H/BODY")
    start = link.start(1) + shift
    if not (parts := _PARTS.fullmatch(link[1])):
        raise line.error("expected WIDTH/HEIGHT/BODY after 'kakuro/'", start)
    width, height = int(parts[2]), int(parts[3])
    check_size(height + 1, width + 1)
    body = _Body(parts[4], line, start + parts.start(4))
    inner, places = _inner_cells(body, width, height)
    rows: list[list[Square]] = [[BLANK] * (width + 1)]
    rows += [[BLANK, *inner[row * width : (row + 1) * width]] for row in range(height)]
    for col in range(1, width + 1 if height else 0):
        if rows[1][col] == WHITE:
            rows[0][col] = Black(down=body.take_sum((1, col + 1)))
    for row in range(1, height + 1 if width else 0):
        if rows[row][1] == WHITE:
            rows[row][0] = Black(across=body.take_sum((row + 1, 1)))
    # A full stop may end the sentence that the link is in.
    if body.text[body.position :].strip("."):
        raise body.error(f"the link goes on after its {width}x{height} grid is complete")

    def locate(cell: Cell) -> tuple[Line, int | None]:
        index = (cell[0] - 2) * width + cell[1] - 2
        return line, None if 1 in cell else body.offset + places[index]

    return Reading(located_puzzle(rows, locate, [VARIANT_NOTE] if parts[1] else []))


def _inner_cells(body: _Body, width: int, height: int) -> tuple[list[Square], list[int]]:
    """The cells inside the frame, and where in the body each is written."""
    squares: list[Square] = []
    places: list[int] = []
    while len(squares) < width * height:
        cell = (len(squares) // width + 2, len(squares) % width + 2)
        start = body.position
        char = body.peek(cell)
        if char in _STRETCHES:
            squares += [WHITE] * (_STRETCHES.index(char) + 1)
            if len(squares) > width * height:
                raise body.error("these white cells run past the end of the grid", cell)
            body.position += 1
        elif char == ".":
            squares.append(BLANK)
            body.position += 1
        else:
            squares.append(Black(body.take_sum(cell), body.take_sum(cell)))
        places += [start] * (len(squares) - len(places))
    return squares, places


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    body = []
    inner = (square for line in puzzle.squares[1:] for square in line[1:])
    for square, equal in groupby(inner):
        count = len(list(equal))
        if isinstance(square, int):
            body.append("z" * (count // 16) + (_STRETCHES[count % 16 - 1] if count % 16 else ""))
        else:
            body.append(
                count * ("." if square == BLANK else "".join(_SUMS[s or 0] for s in square))
            )
    body += [_SUMS[run.clue or 0] for run in puzzle.runs if run.row == 1]
    body += [_SUMS[run.clue or 0] for run in puzzle.runs if run.col == 1]
    link = f"https://puzz.link/p?kakuro/{puzzle.cols - 1}/{puzzle.rows - 1}/{''.join(body)}"
    # Chat programs drop a final dot or dash from a link, so a slash is added to protect it.
    return link + ("/\n" if link.endswith((".", "-")) else "\n")
