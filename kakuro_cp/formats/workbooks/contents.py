"""What the xlsx and the ods reader both deliver, and the limit on what they may unpack."""

import io
import zipfile
from collections.abc import Iterable
from typing import IO, NamedTuple

from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import MAX_BYTES, quoted, too_large

# More rows or columns than a sheet can have.
ALL = 2**21


class Fault(NamedTuple):
    """A cell whose value cannot be used. Outside the grid, that does no harm."""

    cause: str

    @classmethod
    def error_value(cls, shown: str) -> "Fault":
        return cls(f"holds the error {quoted(shown)}")


UNSAVED_FORMULA = Fault(
    "holds a formula with no saved value; open the workbook in a spreadsheet, and save it again"
)
DATE = Fault(
    "holds a date or a time, which the spreadsheet may have made of a clue; "
    "format the cells as text, and type the clue again"
)


class Block(NamedTuple):
    """A rectangle of cells with one value.

    For merged cells `value` is None, and all of them take the value of the top left cell.
    `fill` is a colour as RRGGBB, or empty for none. None leaves that of the row or the column.
    """

    row: int
    col: int
    value: str | Fault | None
    height: int = 1
    width: int = 1
    fill: str | None = None


class Worksheet(NamedTuple):
    name: str
    is_hidden: bool
    blocks: Iterable[Block]


class SwollenBookError(InputError):
    """A small workbook whose repeated cells would add up to more than the size limit."""


class Archive(zipfile.ZipFile):
    """A workbook's zip file, with one limit on all the bytes that `unpack` and `whole` take out."""

    def __init__(self, content: bytes) -> None:
        super().__init__(io.BytesIO(content))
        self._unpacked = 0

    def unpack(self, stream: IO[bytes], size: int) -> bytes:
        piece = stream.read(size)
        self._unpacked += len(piece)
        if self._unpacked > MAX_BYTES:
            raise too_large()
        return piece

    def whole(self, name: str) -> bytes:
        """Unpack one member.

        One that is too large is refused before it uses up any of the limit.
        """
        if self._unpacked + self.getinfo(name).file_size > MAX_BYTES:
            raise too_large()
        with super().open(name) as stream:
            return self.unpack(stream, MAX_BYTES)
