"""The sheets of an xlsx workbook, through openpyxl.

Its public calls hide either a cell's formula or its saved value, and make an object for every cell
of a merged block, however large. So this uses the two readers that lie under `load_workbook`.
"""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kakuro_cp.formats.workbooks.contents import (
    DATE,
    UNSAVED_FORMULA,
    Archive,
    Block,
    Fault,
    Worksheet,
    is_dark_colour,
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
    dark_styles: frozenset[int]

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
        is_dark = cell["style_id"] in self.dark_styles
        return Block(cell["row"], cell["column"], value, is_dark=is_dark)


def worksheets(archive: Archive, content: bytes) -> Iterator[Worksheet]:
    reader = ExcelReader(io.BytesIO(content), keep_links=False)
    reader.archive = _Members(archive)
    reader.read_manifest()
    reader.read_strings()
    reader.read_workbook()
    # Some programs write styles that openpyxl rejects. Styles are needed only to recognise dates
    # and painted cells, so the workbook is then read without them.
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
    parser.dark_styles = _dark_styles(reader.wb)
    for _, blocks in parser.parse():
        yield from blocks
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        size = merged.size
        yield Block(merged.min_row, merged.min_col, None, size["rows"], size["columns"])


def _dark_styles(workbook: Any) -> frozenset[int]:
    dark_fills = {number for number, fill in enumerate(workbook._fills) if _is_dark(fill)}
    styles = enumerate(workbook._cell_styles)
    return frozenset(number for number, style in styles if style.fillId in dark_fills)


def _is_dark(fill: Any) -> bool:
    if getattr(fill, "patternType", None) != "solid":
        return False
    colour = fill.fgColor
    if colour.type == "theme":
        # The theme's colours 1 and 3 are its dark ones, and a negative tint darkens any other.
        return bool(colour.theme in (1, 3) or colour.tint < -0.1)
    if colour.type == "indexed":
        return colour.indexed < len(COLOR_INDEX) and is_dark_colour(COLOR_INDEX[colour.indexed])
    return colour.type == "rgb" and is_dark_colour(colour.rgb)
