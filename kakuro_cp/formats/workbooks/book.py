"""Reads a workbook's first sheet that holds a puzzle, trying visible sheets before hidden ones."""

import csv
import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from typing import TypeVar

from kakuro_cp.cells import Cell
from kakuro_cp.errors import DependencyError, InputError, KakuroError, NotAPuzzleError
from kakuro_cp.formats.assumptions import named
from kakuro_cp.formats.text import MAX_BYTES, SheetNotes, plain_text, quoted, too_large
from kakuro_cp.formats.tokens import is_cell
from kakuro_cp.formats.workbooks import ods
from kakuro_cp.formats.workbooks.contents import Archive, Block, Fault, SwollenBookError, Worksheet
from kakuro_cp.limits.memory import MEGABYTE, require_room_to_import
from kakuro_cp.puzzle import MAX_SIDE

# A sheet may have this many rows and columns: the largest grid, with room for titles and margins.
_MAX_REACH = 2 * MAX_SIDE
_MAX_CELLS_IN_BOOK = 2 * MAX_SIDE * MAX_SIDE
_OPENPYXL_BYTES = 32 * MEGABYTE
# This text replaces a cell whose value cannot be used, so that it is an error inside the grid and
# harmless in a title. The `1\` in it looks like a clue, so a top row of such cells is not skipped
# as a title.
_UNUSABLE = "an unusable 1\\ value"

_T = TypeVar("_T")


def read_workbook(content: bytes, read: Callable[[str], _T]) -> tuple[_T, SheetNotes]:
    """What `read` makes of the first sheet that it accepts, and notes on the workbook."""
    # openpyxl warns of each feature that it does not know, none of which matters here.
    with warnings.catch_warnings(action="ignore"):
        return _first_readable(content, read)


def _first_readable(content: bytes, read: Callable[[str], _T]) -> tuple[_T, SheetNotes]:
    reader = _SheetReader()
    errors: list[InputError] = []
    sheets = _visible_first(content)
    for sheet in sheets:
        # A visible puzzle with a mistake is to be mended, not replaced by a hidden draft.
        if sheet.is_hidden and _mistakes(errors):
            break
        try:
            found, assumed = reader.read(sheet, read)
        except InputError as error:
            error.cause = f"in the sheet {quoted(sheet.name)}, {error.cause}"
            errors.append(error)
            continue
        notes = [f"a sheet was passed over: {error}" for error in _mistakes(errors)]
        if sheet.is_hidden:
            notes.append(f"the hidden sheet {quoted(sheet.name)} was read")
        elif notes or _has_another(sheets, reader, read):
            notes.append(f"only the sheet {quoted(sheet.name)} was read")
        return found, SheetNotes(notes, assumed)
    if not errors:
        raise NotAPuzzleError("the workbook is empty")
    raise (_mistakes(errors) or errors)[0]


def _mistakes(errors: list[InputError]) -> list[InputError]:
    return [error for error in errors if not isinstance(error, NotAPuzzleError)]


def _has_another(
    sheets: Iterator[Worksheet], reader: "_SheetReader", read: Callable[[str], object]
) -> bool:
    """Whether another visible sheet holds a puzzle.

    It is only for a note, so errors are ignored.
    """
    try:
        for sheet in sheets:
            if not sheet.is_hidden:
                with suppress(InputError):
                    reader.read(sheet, read)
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

    def read(self, sheet: Worksheet, read: Callable[[str], _T]) -> tuple[_T, list[str]]:
        """What `read` makes of the sheet, and what was assumed about its painted cells."""
        with _damage_reported():
            values, painted = self._values(sheet)
        try:
            return read(plain_text(self._csv(values))), _about_paint(values, painted)
        except InputError as error:
            faults = [
                (place, value)
                for place, value in values.items()
                if isinstance(value, Fault) and place[0] == error.line
            ]
            if not faults or isinstance(error, NotAPuzzleError):
                raise
            place, fault = min(faults)
            cell = error.cell if _UNUSABLE in error.cause else None
            cause = f"{_spreadsheet_name(place)} {fault.cause}"
            raise InputError(cause, line=error.line, cell=cell) from None

    def _values(self, sheet: Worksheet) -> tuple[dict[Cell, str | Fault], list[Block]]:
        """The cells that hold something, and the blocks of empty cells that are painted dark."""
        values: dict[Cell, str | Fault] = {}
        painted = []
        for block in sheet.blocks:
            if block.is_dark and block.value == "":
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
        return values, painted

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


def _about_paint(values: dict[Cell, str | Fault], painted: list[Block]) -> list[str]:
    """Name the empty cells that are painted dark, since they may be meant as black cells.

    Only those inside the rectangle of filled cells count. A block is named by its first cell.
    """
    rows, cols = (range(min(each), max(each) + 1) for each in zip(*values, strict=True))
    places = [(each.row, each.col) for each in painted if each.row in rows and each.col in cols]
    if not (names := [_spreadsheet_name(place) for place in places if place not in values]):
        return []
    return [f"paint is not read, so {named(names)} counted as empty; put \\ in each black cell"]


def _spreadsheet_name(place: Cell) -> str:
    """As in B2, or AA7."""
    row, col = place
    letters = ""
    while col:
        col, letter = divmod(col - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row}"
