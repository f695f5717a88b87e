"""xlsx and ods workbooks, as the CSV that their first puzzle's sheet would be saved as."""

import csv
import io
import re
import zipfile
from collections.abc import Sequence
from xml.parsers import expat

from kakuro_cp.errors import DependencyError, InputError, NotAPuzzleError
from kakuro_cp.formats.sheet import has_clue
from kakuro_cp.formats.text import MAX_BYTES, too_large
from kakuro_cp.puzzle import MAX_SIDE

# The largest grid, with room for titles and margins.
_MAX_REACH = 2 * MAX_SIDE
_REFERENCE = re.compile(r"([A-Za-z]{1,9})([0-9]{1,12})")


def workbook_text(content: bytes) -> tuple[str, list[str]]:
    """The text, and notes about it."""
    try:
        import python_calamine
    except ImportError:
        advice = "run `pip install python-calamine`, or save the sheet as CSV"
        raise DependencyError(f"a workbook cannot be read here: {advice}") from None
    try:
        _check_limits(content)
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
        texts = {
            name: _csv(book.get_sheet_by_name(name).to_python(False)) for name in book.sheet_names
        }
    except InputError:
        raise
    except BaseException as error:
        # A panic in calamine is no Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise InputError(f"the workbook is damaged: {error}") from None
    filled = [name for name, text in texts.items() if text.strip()]
    clued = [name for name in filled if any(map(has_clue, texts[name].splitlines()))] or filled
    if not clued:
        raise NotAPuzzleError("the workbook is empty")
    notes = [f"only the sheet '{clued[0]}' was read"] if len(clued) > 1 else []
    return texts[clued[0]], notes


def _csv(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"{v:g}" if isinstance(v, float) else " ".join(str(v).split()) for v in row]
        for row in rows
    )
    return text.getvalue()


def _check_limits(content: bytes) -> None:
    """calamine makes room for every cell up to the farthest, so a sheet is measured first."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        if {"xl/workbook.xml", "content.xml"}.isdisjoint(names) or "xl/workbook.bin" in names:
            raise NotAPuzzleError("this is an archive, but no xlsx or ods workbook")
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise too_large()
        extent = _Extent()
        for member in archive.infolist():
            # zipfile holds a member to its stated size and checksum.
            if (xml := archive.read(member)).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
                parser = expat.ParserCreate()
                parser.StartElementHandler, parser.CharacterDataHandler = extent.start, extent.text
                parser.Parse(xml, True)


class _Extent:
    """Follows the rows and cells of either format, and refuses a value that lies too far out."""

    def __init__(self) -> None:
        self.row = self.col = self.repeats = self.length = self.longest = self.values = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        given = {name.rpartition(":")[2]: value for name, value in attributes.items()}
        if tag in ("sheetData", "table"):
            self.row = self.col = 0
        elif tag in ("row", "table-row"):
            self.repeats = abs(int(given.get("number-rows-repeated", 1)))
            self.row, self.col = int(given.get("r", self.row + self.repeats)), 0
        elif tag in ("c", "table-cell", "covered-table-cell"):
            repeats = abs(int(given.get("number-columns-repeated", 1)))
            self.col, self.length = self.col + repeats, 0
            if reference := _REFERENCE.fullmatch(given.get("r", "")):
                letters = enumerate(reference[1].upper()[::-1])
                self.col = sum((ord(letter) - 64) * 26**place for place, letter in letters)
                self.row = int(reference[2])
            if given.keys() & {"value-type", "value", "string-value"}:
                self.count(repeats * self.repeats)
        elif tag in ("v", "is"):
            self.count(1)
        elif tag == "si":
            self.length = 0
        elif tag == "s":
            self.length += abs(int(given.get("c", 1)))
        self.text(given.get("string-value", ""))

    def count(self, values: int) -> None:
        self.values += values
        if max(self.row, self.col) > _MAX_REACH:
            place = f"row {self.row}, column {self.col}"
            raise InputError(f"a stray cell at {place} lies beyond the limit of a 500x500 grid")

    def text(self, text: str) -> None:
        self.length += len(text)
        self.longest = max(self.longest, self.length)
        # One long string can stand in every cell.
        if self.longest * max(self.values, 1) > 8 * MAX_BYTES:
            raise too_large()
