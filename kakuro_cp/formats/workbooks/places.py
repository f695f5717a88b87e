"""Names a workbook's cells as its user sees them, and says where paint has decided."""

import csv
from collections.abc import Iterable
from itertools import product

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import Reading
from kakuro_cp.formats.workbooks.paint import Paint
from kakuro_cp.wording.words import at_most, listing

_MOST_NAMED = 3
_BLACK, _WHITE = "black because of the paint", "white, since the paint is not that of a black cell"


def address(place: Cell) -> str:
    """As in B2, or AA7."""
    row, col = place
    letters = ""
    while col:
        col, letter = divmod(col - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def with_address(error: InputError, paint: Paint) -> str:
    """The cause of an error in a cell, with its address, and any paint there or just after it."""
    if not (error.cell and error.line and error.column and error.text):
        return error.cause
    row, col = error.line, len(next(csv.reader([error.text[: error.column - 1] + " "])))
    cause = f"at {address((row, col))}, {error.cause}"
    for place in ((row, col), (row, col + 1), (row + 1, col)):
        if place in paint.black or place in paint.white:
            cause += f"; {address(place)} was read as {_BLACK if place in paint.black else _WHITE}"
    is_empty = error.text[error.column - 1 :][:1] in ("", ",")
    if is_empty and paint.black and (row, col) not in paint.white:
        cause += "; it is not painted, as the black cells are"
    return cause


def notes_on_paint(reading: Reading, paint: Paint) -> list[str]:
    """Notes on the paint that may be a slip.

    Such is a black cell that is a guess or leaves a run without a clue, and another colour on only
    a few cells.
    """
    if not (place_of := reading.place_of):
        return []
    puzzle, notes = reading.puzzle, []

    def note(cells: Iterable[Cell], places: Iterable[Cell], colour: str) -> None:
        painted = set(places)
        names = [
            f"{cell_name(c)} ({address(place_of(c))})" for c in cells if place_of(c) in painted
        ]
        if names:
            notes.append(f"read as {colour}: {listing(at_most(_MOST_NAMED + 1, names))}")

    unclued = [run for run in puzzle.runs if run.clue is None and not run.starts_at_edge]
    every = product(range(1, puzzle.rows + 1), range(1, puzzle.cols + 1))
    before_unclued = sorted({run.clue_cell for run in unclued})
    note(every if paint.is_a_guess else before_unclued, paint.black, _BLACK)
    in_doubt = sorted({cell for run in unclued for cell in run.cells})
    note(puzzle.cells if len(paint.white) <= _MOST_NAMED else in_doubt, paint.white, _WHITE)
    return notes
