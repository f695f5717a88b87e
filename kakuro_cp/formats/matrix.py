"""Splits a grid's lines into a rectangle of tokens, without a spreadsheet's margins."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from kakuro_cp.cells import Cell, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats import tokens
from kakuro_cp.formats.lines import has_clue, is_size
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.text import Line
from kakuro_cp.formats.trailers import describe_trailer, is_answer_row
from kakuro_cp.puzzle import MAX_SIDE


class _Row(NamedTuple):
    line: Line
    cells: list[str]


class Matrix:
    """A grid's tokens, by row. The rows may differ in width until `squares` refuses that."""

    def __init__(self, sheet: Sheet, may_be_packed: bool = False) -> None:
        self._separator = tokens.separator_of(sheet.lines[:3], may_be_packed)
        self._all_rows = self._split(sheet.lines)
        self.rows = [row for row in self._all_rows if row.cells]
        if not self.rows:
            raise InputError("expected the rows of a grid, but found none")
        columns = zip_longest(*(row.cells for row in self.rows))
        used = [col for col, cells in enumerate(columns) if any(cells)]
        if len(used) > 1 and _is_row_numbers(self.rows, used[0]):
            first, second = (_digits(self.rows, col) for col in used[:2])
            # In a grid of digits, numbers that count up may be real cells. They are row numbers
            # only if a black column follows them.
            if not (may_be_packed and all(first) and any(second)):
                del used[0]
        self._columns = slice(used[0], used[-1] + 1)
        if self._separator == "\t":
            # Tabs at the end of a line cannot be seen, so a row may have too many.
            self.rows = [_Row(line, cells[: used[-1] + 1]) for line, cells in self.rows]
        if (width := used[-1] + 1 - used[0]) > MAX_SIDE:
            raise self.rows[0].line.error(f"the grid has {width} columns; the limit is {MAX_SIDE}")

    def _split(self, lines: list[Line]) -> list[_Row]:
        rows = []
        filled = 0
        for line in lines:
            is_empty = not line.text.strip(f"\"' \t{self._separator}")
            cells = [] if is_empty else tokens.split(line, self._separator)
            rows.append(_Row(line, cells if any(cells) else []))
            filled += not is_empty
            if filled > MAX_SIDE:
                raise line.error(f"the grid has more rows than the limit of {MAX_SIDE}")
            if len(cells) - cells.count("") > MAX_SIDE + 1:
                raise line.error(f"this row has more cells than the limit of {MAX_SIDE}")
        return rows

    def cells(self) -> list[list[str]]:
        return [row.cells[self._columns] for row in self.rows]

    def keep_empty_rows(self) -> None:
        """Where an empty cell is black, an empty row inside the grid is part of it."""
        filled = {row.line: row for row in self.rows}
        blank = [""] * len(self.rows[0].cells)
        first, last = min(filled), max(filled)
        inside = (line for line, _ in self._all_rows if first <= line <= last)
        self.rows = [filled.get(line, _Row(line, blank)) for line in inside]

    def has_empty_last_column(self) -> bool:
        """Whether a column to the right of the grid was left out, which may be white cells."""
        return len(self.rows[0].cells) > self._columns.stop and self._separator != "|"

    def locate(self, cell: Cell) -> tuple[Line, int]:
        line = self.rows[cell[0] - 1].line
        return line, tokens.offset(line, self._separator, self._columns.start + cell[1] - 1)

    def place_of(self, cell: Cell) -> Cell:
        """The cell's line and column in the file, margins included."""
        return self.rows[cell[0] - 1].line.number, self._columns.start + cell[1]

    def error(self, cause: str, cell: Cell) -> InputError:
        line, offset = self.locate(cell)
        return line.error(cause, offset, cell)

    def squares(self, square_of: Callable[[str], Square]) -> list[list[Square]]:
        """Turn each token into a square with `square_of`, and refuse rows of unequal width.

        If `square_of` raises `InputError`, the token's place is added to that error.
        """
        squares: list[list[Square]] = []
        for row, cells in enumerate(self.cells(), 1):
            squares.append([])
            try:
                squares[-1].extend(map(square_of, cells))
            except InputError as error:
                line, offset = self.locate(cell := (row, len(squares[-1]) + 1))
                raise line.error(error.cause, offset, cell, error.advice) from None
        self._refuse_ragged()
        return squares

    def refuse_trailer(self) -> None:
        """Refuse an answer, a size or a title below the grid, which would be read as more rows."""
        corner = next(filter(None, self.rows[0].cells[self._columns]), "")
        for index, (line, cells) in enumerate(self.rows[1:], 1):
            found = list(filter(None, cells[self._columns] or cells)) or [corner]
            if found[0] == corner or re.fullmatch("[xX#*]+", found[0]) or has_clue(line.text):
                continue
            is_short = len(found) < len(self.rows[0].cells) // 2 or len(cells) == 1
            is_prose = is_short and not any(map(tokens.is_cell, found)) and "\\" not in line.text
            is_prose |= (
                2 * sum(map(tokens.has_word, found)) > len(found) > 2 and "\\" not in line.text
            )
            rest = [each.line for each in self.rows[index:]]
            # Dots alone are no answer, but a row that has lost its clue.
            is_answer = (
                is_answer_row(line.text)
                and found[1:]
                and any(is_answer_row(each.text) and re.search("[1-9]", each.text) for each in rest)
            )
            if is_prose or is_size(line.text) or is_answer:
                raise line.error(describe_trailer(rest))

    def _refuse_ragged(self) -> None:
        widths = [len(row.cells) for row in self.rows]
        if len(set(widths)) == 1:
            return
        for number, (_, cells) in enumerate(self.rows, 1):
            joined = [cell for cell in cells if re.fullmatch(r"\.\.+|__+", cell)]
            if joined and len(cells) + sum(len(cell) - 1 for cell in joined) == widths[0]:
                cause = f"'{joined[0]}' is one cell, so put spaces between cells"
                raise self.error(cause, (number, cells.index(joined[0]) - self._columns.start + 1))
        usual, votes = Counter(widths).most_common(1)[0]
        if 2 * votes <= len(widths):
            usual = widths[0]
        for number, width in enumerate(widths, 1):
            if width != usual:
                cause = f"row {number} has {width} cells, but the others have {usual}"
                if self._separator not in (tokens.SPACES, tokens.PACKED) and width < usual:
                    cause += "; an empty white cell still needs its separator"
                raise self.error(cause, (number, min(width, usual) - self._columns.start + 1))


def _digits(rows: list[_Row], col: int) -> list[bool]:
    return [bool(re.fullmatch(r"[1-9](\.0)?", "".join(row.cells[col : col + 1]))) for row in rows]


def _is_row_numbers(rows: list[_Row], col: int) -> bool:
    """Whether this column counts up, as the row numbers of a data frame or a spreadsheet do."""
    labels = ["".join(row.cells[col : col + 1]) for row in rows]
    # A setter may leave the black top row without a number.
    numbers = labels if labels[0] else labels[1:]
    if len(numbers) < 2 or not re.fullmatch("[0-9]{1,6}", numbers[0]):
        return False
    return all(label == str(number) for number, label in enumerate(numbers, int(numbers[0])))
