"""The sheets of an ods workbook.

Libraries for it load every sheet at once, or spell out each repeated cell, which lets a file of
a kilobyte take gigabytes. This reads the XML as it comes, and keeps repeats as blocks.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, XMLPullParser

from kakuro_cp.formats.text import MAX_BYTES, too_large
from kakuro_cp.formats.workbooks.contents import (
    ALL,
    DATE,
    UNSAVED_FORMULA,
    Archive,
    Block,
    Fault,
    SwollenBookError,
    Worksheet,
)

_PIECE = 2**16
_DEFAULT_STYLE = "default-cell-style-name"


def worksheets(archive: Archive) -> Iterator[Worksheet]:
    hidden_styles = set()
    # Named styles are in a file of their own, and each cell's style may inherit from one.
    fills: dict[str | None, str] = {}
    if "styles.xml" in archive.namelist():
        for element in _finished_elements(archive, "styles.xml"):
            _note_fill(element, fills)
    blocks: list[Block] = []
    row, col, cells = 1, 1, 0
    for element in _finished_elements(archive, "content.xml"):
        tag = _local(element.tag)
        _note_fill(element, fills)
        if tag == "style" and any(_attributes(each).get("display") == "false" for each in element):
            hidden_styles.add(_attributes(element).get("name"))
        elif tag == "table-column":
            column = _attributes(element)
            width = _count(column, "number-columns-repeated")
            blocks.append(Block(1, col, "", ALL, width, fills.get(column.get(_DEFAULT_STYLE))))
            col += width
        elif tag == "table-row":
            height = _count(_attributes(element), "number-rows-repeated")
            for block in _row_blocks(element, row, height, fills):
                blocks.append(block)
                cells += 0 if block.value == "" else block.height * block.width
            if cells > MAX_BYTES:
                raise SwollenBookError(f"with its repeated cells spelt out, {too_large()}")
            row += height
            element.clear()
        elif tag == "table":
            table = _attributes(element)
            yield Worksheet(table.get("name", ""), table.get("style-name") in hidden_styles, blocks)
            blocks, row, col = [], 1, 1
            element.clear()


def _finished_elements(archive: Archive, member: str) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser()
    with archive.open(member) as stream:
        while piece := archive.unpack(stream, _PIECE):
            parser.feed(piece)
            yield from (event[-1] for event in parser.read_events())  # type: ignore[misc]
    parser.close()


def _note_fill(element: Element, fills: dict[str | None, str]) -> None:
    if _local(element.tag) == "style":
        style = _attributes(element)
        fill = fills.get(style.get("parent-style-name"), "")
        for properties in element:
            if colour := _attributes(properties).get("background-color"):
                fill = colour[1:].upper() if re.fullmatch("#[0-9A-Fa-f]{6}", colour) else ""
        fills[style.get("name", "")] = fill


def _row_blocks(
    element: Element, row: int, height: int, fills: dict[str | None, str]
) -> Iterator[Block]:
    col, usual_style = 1, _attributes(element).get(_DEFAULT_STYLE)
    for cell in element:
        attributes = _attributes(cell)
        width = _count(attributes, "number-columns-repeated")
        if _local(cell.tag) == "table-cell":
            style = attributes.get("style-name", usual_style)
            fill = None if style is None else fills.get(style, "")
            yield Block(row, col, _value(cell, attributes), height, width, fill)
            rows = _count(attributes, "number-rows-spanned")
            cols = _count(attributes, "number-columns-spanned")
            if rows > 1 or cols > 1:
                yield Block(row, col, None, rows, cols)
        col += width


def _value(cell: Element, attributes: dict[str, str]) -> str | Fault:
    paragraphs = [each for each in cell if _local(each.tag) == "p"]
    text = " ".join("".join(each.itertext()) for each in paragraphs)
    # LibreOffice states the type twice, and says "error" only in its own namespace.
    kinds = {value for name, value in cell.items() if _local(name) == "value-type"}
    if "error" in kinds:
        return Fault.error_value(text)
    if not kinds.isdisjoint({"date", "time"}):
        return DATE
    if "formula" in attributes and not kinds and not paragraphs:
        return UNSAVED_FORMULA
    if "value" in attributes:
        return f"{float(attributes['value']):g}"
    return attributes.get("string-value") or text


def _local(name: str) -> str:
    """An XML name without its namespace."""
    return name.rpartition("}")[2]


def _attributes(element: Element) -> dict[str, str]:
    return {_local(name): value for name, value in element.items()}


def _count(attributes: dict[str, str], name: str) -> int:
    return max(1, int(attributes.get(name, 1)))
