"""A setter's digits, whose sums become the clues.

An answer looks just the same, so this format is read only when it is asked for.
"""

import re

from kakuro_cp.cells import BLANK, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.matrix import Matrix
from kakuro_cp.formats.sheet import find_bare_sheet
from kakuro_cp.formats.text import Reading, located_puzzle, quoted
from kakuro_cp.formats.tokens import words
from kakuro_cp.formats.trailers import refuse_second_bare_grid
from kakuro_cp.puzzle import Puzzle, with_frame, with_sums, without_givens

_NUMBER = re.compile(r".*[1-9]")
_BLACK = re.compile(r"[xX#*\\]+")


def read(text: str) -> Reading:
    sheet = find_bare_sheet(text)
    rows = [words(line.text) for line in sheet.lines[:2]]
    if len(rows) == 2 < len(rows[1]) and rows[0] == [str(len(sheet.lines) - 1), str(len(rows[1]))]:
        del sheet.lines[0]  # That line states the size.
    matrix = Matrix(sheet, may_be_packed=True)
    # The first token that is no digit marks black cells. Another mark might be a cell that is still
    # to fill, so it is an error unless it is one of the usual marks for black.
    marks = [token for row in matrix.cells() for token in row if not _NUMBER.match(token)]
    black = next(iter(marks), "#")
    if _NUMBER.match(matrix.cells()[0][0]):
        black = next(filter(_BLACK.fullmatch, marks), black)  # Without a frame, no corner says so.
    if not black:
        matrix.keep_empty_rows()

    def square(token: str) -> Square:
        if re.fullmatch(r"[1-9](\.0)?", token):
            return int(token[0])
        if token == black or _BLACK.fullmatch(token):
            return BLANK
        found = quoted(token) if token else "an empty cell"
        raise InputError(f"expected a digit from 1 to 9, or {quoted(black)} for black, not {found}")

    squares = matrix.squares(square)
    refuse_second_bare_grid([row.line for row in matrix.rows], squares)
    drawn = located_puzzle(squares, matrix.locate)
    if not drawn.cells:
        raise InputError("expected a grid of digits, but it has none")
    for run in drawn.runs:
        digits = [drawn.givens[index] for index in run.indices]
        for place, digit in enumerate(digits):
            if digit in digits[:place]:
                cause = f"{digit} is repeated in this {run.direction} run"
                raise matrix.error(cause, run.cells[place])
    layout = with_frame(without_givens(drawn))
    puzzle = with_sums(layout, drawn.givens)
    if layout.cells != drawn.cells:
        puzzle = Puzzle(puzzle.squares, ["a black frame was added, to hold the clues"])
    return Reading(puzzle, fill=drawn.givens)
