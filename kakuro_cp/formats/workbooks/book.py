"""Reads a workbook's first sheet that holds clues, trying visible sheets before hidden ones."""

import csv
import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from typing import TypeVar

from kakuro_cp.cells import Cell
from kakuro_cp.errors import DependencyError, InputError, KakuroError, NotAPuzzleError
from kakuro_cp.formats.lines import half_clue_dividers
from kakuro_cp.formats.text import MAX_BYTES, Reading, plain_text, quoted, too_large
from kakuro_cp.formats.tokens import is_cell
from kakuro_cp.formats.workbooks import ods
from kakuro_cp.formats.workbooks.contents import Archive, Block, Fault, SwollenBookError, Worksheet
from kakuro_cp.formats.workbooks.paint import Paint, judge_paint
from kakuro_cp.formats.workbooks.places import address, notes_on_paint, with_address
from kakuro_cp.limits.memory import MEGABYTE, require_room_to_import
from kakuro_cp.puzzle import MAX_SIDE

# A sheet may have this many rows and columns: the largest grid, with room for titles and margins.
_MAX_REACH = 2 * MAX_SIDE
_MAX_CELLS_IN_BOOK = 2 * MAX_SIDE * MAX_SIDE
_OPENPYXL_BYTES = 32 * MEGABYTE
# This text replaces a cell whose value cannot be used, so that it is an error inside the grid and
# harmless in a title. The `1\` in it looks like a clue, so a top row of such cells is not skipped
# as a title.
_UNUSABLE = "unusable 1\\ value"

_T = TypeVar("_T")


def read_workbook(content: bytes, read: Callable[[str], _T]) -> tuple[_T, list[str]]:
    """What `read` makes of the first sheet with clues, or else of the first that it accepts.

    The notes say which sheet that was, if there is a choice.
    """
    reader = _SheetReader()
    errors: list[InputError] = []
    # openpyxl warns of each feature that it does not know, none of which matters here.
    with warnings.catch_warnings(action="ignore"):
        sheets = _visible_first(content)
        for sheet in sheets:
            try:
                found = reader.read(sheet, read)
            except InputError as error:
                error.cause = f"in the sheet {quoted(sheet.name)}, {error.cause}"
                # A puzzle with a mistake is to be mended, not replaced by another.
                if reader.has_clues():
                    raise
                errors.append(error)
                continue
            notes = notes_on_paint(found, reader.paint) if isinstance(found, Reading) else []
            if sheet.is_hidden:
                notes.insert(0, f"the hidden sheet {quoted(sheet.name)} was read")
            elif _has_another(sheets, reader):
                notes.insert(0, f"only the sheet {quoted(sheet.name)} was read")
            return found, notes
    mistakes = [error for error in errors if not isinstance(error, NotAPuzzleError)]
    raise next(iter(mistakes + errors), NotAPuzzleError("the workbook is empty"))


def _has_another(sheets: Iterator[Worksheet], reader: "_SheetReader") -> bool:
    """Whether another visible sheet holds clues. It is only for a note, so errors are ignored."""
    try:
        for sheet in sheets:
            if not sheet.is_hidden:
                with suppress(InputError):
                    reader.read(sheet, str)
                if reader.has_clues():
                    return True
    except SwollenBookError:
        raise
    except InputError:
        pass
    return False


def _visible_first(content: bytes) -> Iterator[Worksheet]:
    hidden = []
    with _damage_reported():
        for sheet in _worksheets(content):
            if sheet.is_hidden:
                hidden.append(sheet)
            else:
                yield sheet
    yield from hidden


def _worksheets(content: bytes) -> Iterator[Worksheet]:
    archive = Archive(content)
    names = archive.namelist()
    if "content.xml" in names:
        return ods.worksheets(archive)
    if "xl/workbook.xml" not in names:
        raise NotAPuzzleError("this is an archive, but no xlsx or ods workbook")
    require_room_to_import("openpyxl", _OPENPYXL_BYTES)
    try:
        from kakuro_cp.formats.workbooks import xlsx
    except ImportError:
        advice = "run `pip install openpyxl`, or save the sheet as CSV"
        raise DependencyError(f"an xlsx workbook cannot be read here: {advice}") from None
    return xlsx.worksheets(archive, content)


@contextmanager
def _damage_reported() -> Iterator[None]:
    """Report any error of zipfile, the XML parser or openpyxl as a damaged workbook."""
    try:
        yield
    except (KakuroError, MemoryError):
        raise
    except Exception as error:
        raise InputError(f"the workbook is damaged: {error}") from None


class _SheetReader:
    """Turns sheets into text, within limits that hold for all of them together."""

    def __init__(self) -> None:
        self._cells_left = _MAX_CELLS_IN_BOOK
        self._characters_left = MAX_BYTES
        self._values: dict[Cell, str | Fault] = {}
        self.paint = Paint()

    def has_clues(self) -> bool:
        """Whether the last sheet has clues of one sum, as a frame has. A legend's clue has two."""
        texts = (each for each in self._values.values() if isinstance(each, str) and is_cell(each))
        return sum(bool(half_clue_dividers(text)) for text in texts) > 1

    def read(self, sheet: Worksheet, read: Callable[[str], _T]) -> _T:
        with _damage_reported():
            self._take_values(sheet)
        values = self._values
        try:
            return read(plain_text(self._csv(values)))
        except InputError as error:
            faults = [
                (place, value)
                for place, value in values.items()
                if isinstance(value, Fault) and place[0] == error.line
            ]
            if not faults or isinstance(error, NotAPuzzleError):
                error.cause = with_address(error, self.paint)
                raise
            place, fault = min(faults)
            cell = error.cell if _UNUSABLE in error.cause else None
            cause = f"{address(place)} {fault.cause}"
            raise InputError(cause, line=error.line, cell=cell) from None

    def _take_values(self, sheet: Worksheet) -> None:
        """Note the cells that hold something, and put an X in those that are only painted black."""
        values = self._values = {}
        painted = []
        for block in sheet.blocks:
            if block.fill is not None or block.value is None:
                painted.append(block)
            value = values.get((block.row, block.col)) if block.value is None else block.value
            if isinstance(value, str):
                value = " ".join(value.split())
            # A title that is merged across several columns must not be repeated in each of them.
            is_title = isinstance(value, str) and " " in value and not is_cell(value)
            if value and not (block.value is None and is_title):
                self._spend(block, len(value) if isinstance(value, str) else len(_UNUSABLE))
                rows = range(block.row, block.row + block.height)
                cols = range(block.col, block.col + block.width)
                values.update(dict.fromkeys(product(rows, cols), value))
        texts = {cell: each if isinstance(each, str) else "?" for cell, each in values.items()}
        self.paint = judge_paint(texts, painted)
        values.update(dict.fromkeys(self.paint.black, "X"))

    def _spend(self, block: Block, length: int) -> None:
        row, col = block.row + block.height - 1, block.col + block.width - 1
        if max(row, col) > _MAX_REACH:
            place = f"row {row}, column {col}"
            raise InputError(f"a stray cell at {place} lies beyond the limit of a 500x500 grid")
        cells = block.height * block.width
        if cells > self._cells_left:
            raise InputError("the workbook has more cells than two grids at the limit of 500x500")
        self._cells_left -= cells
        self._spend_characters(cells * length)

    def _spend_characters(self, count: int) -> None:
        if count > self._characters_left:
            raise too_large()
        self._characters_left -= count

    def _csv(self, values: dict[Cell, str | Fault]) -> str:
        if not values:
            raise NotAPuzzleError("every cell is empty")
        height, width = max(row for row, _ in values), max(col for _, col in values)
        self._spend_characters(height * width)
        rows = [[""] * width for _ in range(height)]
        for (row, col), value in values.items():
            rows[row - 1][col - 1] = value if isinstance(value, str) else _UNUSABLE
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(rows)
        return text.getvalue()
