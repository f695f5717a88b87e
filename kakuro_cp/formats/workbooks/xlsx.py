"""The sheets of an xlsx workbook, through openpyxl.

Its public calls hide either a cell's formula or its saved value, and make an object for every cell
of a merged block, however large. So this uses the two readers that lie under `load_workbook`.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kakuro_cp.formats.workbooks.contents import (
    DATE,
    UNSAVED_FORMULA,
    Archive,
    Block,
    Fault,
    Worksheet,
)

# Excel's "strict" workbooks differ from the usual ones, which openpyxl reads, in these names.
_USUAL_NAMESPACES = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": (
        b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    ),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
}


class _Members:
    """The archive as openpyxl uses it."""

    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self.namelist = archive.namelist

    def read(self, name: str) -> bytes:
        content = self._archive.whole(name)
        for strict, usual in _USUAL_NAMESPACES.items():
            content = content.replace(strict, usual)
        return content

    def open(self, name: str) -> io.BytesIO:
        return io.BytesIO(self.read(name))


class _Parser(WorkSheetParser):  # type: ignore[misc]
    def parse_cell(self, element: Any) -> Block:
        cell = super().parse_cell(element)
        value = cell["value"]
        if cell["data_type"] == "e":
            value = Fault.error_value(str(value))
        elif cell["data_type"] == "d":
            value = DATE
        elif value is None:
            # A formula whose result is the empty text has the type "str".
            is_unsaved = element.find(FORMULA_TAG) is not None and element.get("t") != "str"
            value = UNSAVED_FORMULA if is_unsaved else ""
        else:
            value = f"{value:g}" if isinstance(value, float) else str(value)
        return Block(cell["row"], cell["column"], value)


def worksheets(archive: Archive, content: bytes) -> Iterator[Worksheet]:
    reader = ExcelReader(io.BytesIO(content), keep_links=False)
    reader.archive = _Members(archive)
    with warnings.catch_warnings(action="ignore"):
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        # Styles only tell dates from numbers, and some programs write ones that openpyxl rejects.
        with suppress(TypeError, ValueError, IndexError):
            apply_stylesheet(reader.archive, reader.wb)
        sheets = list(reader.parser.find_sheets())
    for sheet, link in sheets:
        if "chartsheet" not in link.Type:
            yield Worksheet(sheet.name, sheet.state != "visible", _blocks(reader, link.target))


def _blocks(reader: Any, member: str) -> Iterator[Block]:
    parser = _Parser(
        reader.archive.open(member),
        reader.shared_strings,
        data_only=True,
        date_formats=reader.wb._date_formats,
    )
    for _, blocks in parser.parse():
        yield from blocks
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        size = merged.size
        yield Block(merged.min_row, merged.min_col, None, size["rows"], size["columns"])
