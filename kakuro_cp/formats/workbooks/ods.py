"""The sheets of an ods workbook.

Libraries for it load every sheet at once, or spell out each repeated cell, which lets a file of
a kilobyte take gigabytes. This reads the XML as it comes, and keeps repeats as blocks.
"""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, XMLPullParser

from kakuro_cp.formats.text import MAX_BYTES, too_large
from kakuro_cp.formats.workbooks.contents import (
    DATE,
    UNSAVED_FORMULA,
    Archive,
    Block,
    Fault,
    SwollenBookError,
    Worksheet,
    is_dark_colour,
)

_PIECE = 2**16


def worksheets(archive: Archive) -> Iterator[Worksheet]:
    hidden_styles = set()
    dark_styles: set[str | None] = set()
    blocks: list[Block] = []
    row, cells = 1, 0
    for element in _finished_elements(archive):
        tag = _local(element.tag)
        if tag == "style" and any(_attributes(each).get("display") == "false" for each in element):
            hidden_styles.add(_attributes(element).get("name"))
        elif tag == "style" and any(map(_paints_dark, element)):
            dark_styles.add(_attributes(element).get("name"))
        elif tag == "table-row":
            height = _count(_attributes(element), "number-rows-repeated")
            for block in _row_blocks(element, row, height, dark_styles):
                blocks.append(block)
                cells += 0 if block.is_dark else block.height * block.width
            if cells > MAX_BYTES:
                raise SwollenBookError(f"with its repeated cells spelt out, {too_large()}")
            row += height
            element.clear()
        elif tag == "table":
            table = _attributes(element)
            yield Worksheet(table.get("name", ""), table.get("style-name") in hidden_styles, blocks)
            blocks, row = [], 1
            element.clear()


def _finished_elements(archive: Archive) -> Iterator[Element]:
    parser: XMLPullParser[Element] = XMLPullParser()
    with archive.open("content.xml") as stream:
        while piece := archive.unpack(stream, _PIECE):
            parser.feed(piece)
            yield from (event[-1] for event in parser.read_events())  # type: ignore[misc]
    parser.close()


def _row_blocks(
    element: Element, row: int, height: int, dark_styles: set[str | None]
) -> Iterator[Block]:
    col = 1
    for cell in element:
        attributes = _attributes(cell)
        width = _count(attributes, "number-columns-repeated")
        if _local(cell.tag) == "table-cell" and (value := _value(cell, attributes)):
            yield Block(row, col, value, height, width)
            rows = _count(attributes, "number-rows-spanned")
            cols = _count(attributes, "number-columns-spanned")
            if rows > 1 or cols > 1:
                yield Block(row, col, None, rows, cols)
        elif attributes.get("style-name", "") in dark_styles:
            yield Block(row, col, "", height, width, is_dark=True)
        col += width


def _paints_dark(properties: Element) -> bool:
    colour = _attributes(properties).get("background-color", "")
    return re.fullmatch("#[0-9A-Fa-f]{6}", colour) is not None and is_dark_colour(colour)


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
