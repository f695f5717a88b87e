"""The sheets of an xlsx workbook, through openpyxl.

Its public calls hide either a cell's formula or its saved value, and make an object for every cell
of a merged block, however large. So this uses the two readers that lie under `load_workbook`.
"""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from kakuro_cp.formats.workbooks.contents import (
    ALL,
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
# The colours of a theme, in the order in which a style numbers them.
_THEME_SLOTS = (b"lt1", b"dk1", b"lt2", b"dk2", *(b"accent%d" % number for number in range(1, 7)))
_THEME_COLOUR = re.compile(rb"""(?:lastClr|srgbClr val)=["']([0-9A-Fa-f]{6})""")
_NO_THEME = ("FFFFFF", "000000")
# The indices 64 and 65 stand for the system's text and background.
_SYSTEM_COLOURS = ("000000", "FFFFFF")
# How much of a cell a pattern covers. The other dark ones cover half, and the rest a quarter.
_SHARE_OF_INK = {
    "solid": 1,
    "darkGray": 0.75,
    "darkTrellis": 0.75,
    "mediumGray": 0.5,
    "gray125": 0.125,
    "gray0625": 0.0625,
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
    fills: dict[int, str]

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
        return Block(cell["row"], cell["column"], value, fill=self.fills.get(cell["style_id"], ""))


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
    reader.read_theme()
    fills = _fills_by_style(reader)
    sheets = list(reader.parser.find_sheets())
    for sheet, link in sheets:
        if "chartsheet" not in link.Type:
            yield Worksheet(
                sheet.name, sheet.state != "visible", _blocks(reader, link.target, fills)
            )


def _blocks(reader: Any, member: str, fills: dict[int, str]) -> Iterator[Block]:
    parser = _Parser(
        reader.archive.open(member),
        reader.shared_strings,
        data_only=True,
        date_formats=reader.wb._date_formats,
    )
    parser.fills = fills
    cells = [block for _, blocks in parser.parse() for block in blocks]
    # Whole columns and rows can be painted too. A cell's own style covers theirs, so they go first.
    for column in parser.column_dimensions.values():
        first, last = int(column["min"]), int(column["max"])
        yield Block(1, first, "", ALL, last - first + 1, fills.get(int(column.get("style", -1))))
    for number, row in parser.row_dimensions.items():
        yield Block(int(number), 1, "", 1, ALL, fills.get(int(row.get("s", -1))))
    yield from cells
    for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
        size = merged.size
        yield Block(merged.min_row, merged.min_col, None, size["rows"], size["columns"])


def _fills_by_style(reader: Any) -> dict[int, str]:
    theme = reader.wb.loaded_theme or b""
    found = [_THEME_COLOUR.search(theme, theme.find(b":" + name + b">")) for name in _THEME_SLOTS]
    themed = [match[1].decode() if match else "FFFFFF" for match in found] if theme else _NO_THEME
    # In a workbook that lists its "recent colours", openpyxl leaves the palette empty.
    indexed = [*(reader.wb._colors or COLOR_INDEX)[:64], *_SYSTEM_COLOURS]
    colours = [_colour(fill, themed, indexed) for fill in reader.wb._fills]
    styles = enumerate(reader.wb._cell_styles)
    return {number: "".join(colours[style.fillId :][:1]) for number, style in styles}


def _colour(fill: Any, themed: Sequence[str], indexed: Sequence[str]) -> str:
    """A fill's colour as RRGGBB. That of a pattern or a gradient is how it looks from afar."""

    def rgb(colour: Any, automatic: str) -> bytes:
        palette = dict(enumerate(themed if colour.type == "theme" else indexed))
        named = automatic if colour.type == "auto" else palette.get(colour.value, automatic)
        # openpyxl gives a colour that is not stated as all zeros.
        code = named if colour.type != "rgb" or colour.rgb == "00000000" else colour.rgb
        # A tint moves the colour towards white or, if it is negative, towards black.
        end = b"\xff" * 3 if colour.tint > 0 else bytes(3)
        return _mixed(bytes.fromhex(code[-6:]), end, abs(colour.tint))

    black, white = _SYSTEM_COLOURS
    if stops := getattr(fill, "stop", None):
        return _mixed(rgb(stops[0].color, black), rgb(stops[-1].color, black), 0.5).hex().upper()
    if not (pattern := getattr(fill, "patternType", None)):
        return ""
    ink = _SHARE_OF_INK.get(pattern, 0.5 if pattern.startswith("dark") else 0.25)
    return _mixed(rgb(fill.bgColor, white), rgb(fill.fgColor, black), ink).hex().upper()


def _mixed(one: bytes, other: bytes, share_of_other: float) -> bytes:
    return bytes(round(a + share_of_other * (b - a)) for a, b in zip(one, other, strict=True))
