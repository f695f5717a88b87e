"""Penpa+ URLs. Penpa is a drawing tool, so this reads a picture by convention."""

import base64
import re
import zlib
from itertools import accumulate
from typing import Any
from urllib.parse import unquote

from kakuro_cp.cells import BLANK, WHITE, Black, Cell, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.links import only_link
from kakuro_cp.formats.text import MAX_BYTES, Reading, parse_json, quoted, too_large
from kakuro_cp.puzzle import Puzzle, check_size

_LINK = re.compile(r"[#?](?:m=(?:edit|solve)&p=|p=(?=[\w+/%=]{16}))([^\s&\"'<>)\],;*?!.]*+)")
_KEYS = {"zN": "number", "z1": "numberS", "zY": "symbol", "zS": "surface"}
_ESCAPES = {"zZ": "z", "zO": "null", **{short: f'"{key}"' for short, key in _KEYS.items()}}
# These keys hold Penpa's undo and redo histories, which are not part of the drawing.
_NOT_DRAWN = {f"_{ord(char)}" for char in "RU8"} | {
    "command_redo",
    "command_undo",
    "command_replay",
}
# Dark grey, black and grey. Light grey and the colours are used to decorate white cells.
_DARK_SHADES = (1, 4, 8)
_VARIANT_NOTE = "the Penpa+ board has other marks, as a rule variant would; they were left out"
# Penpa numbers its points on a grid with two spare cells on every side.
_MARGIN = 2
_ACROSS_CORNER, _DOWN_CORNER = 1, 2
_PENCIL_MARKS = "7"


def recognise(text: str) -> bool:
    return _LINK.search(text) is not None


def read(text: str) -> Reading:
    link, line, _ = only_link(text, _LINK, "a Penpa+ link, with #m=edit&p= or #m=solve&p=")
    try:
        return _read_picture(_inflate(link[1]).split("\n", 6))
    except InputError as error:
        raise InputError(error.cause, line=line.number, cell=error.cell) from None


def _inflate(data: str) -> str:
    data = unquote(data).rstrip("=")
    inflater = zlib.decompressobj(-zlib.MAX_WBITS)
    try:
        packed = base64.b64decode(data + "=" * (-len(data) % 4), validate=True)
        unpacked = inflater.decompress(packed, MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError("the Penpa+ link is damaged; was all of it copied?") from None
    if len(unpacked) > MAX_BYTES:
        raise too_large()
    if not inflater.eof:
        raise InputError("the Penpa+ link ends too soon; was all of it copied?")
    return unpacked.decode(errors="replace")


def _json(line: str) -> Any:
    if line.count("z") > 1_000_000:
        raise InputError("the Penpa+ link holds more than a 500x500 grid can need")
    expanded = re.sub(r"z.", lambda match: _ESCAPES.get(match[0], f'"_{ord(match[0][1])}"'), line)
    return parse_json(expanded)[0] if expanded.strip() else {}


def _layer(layer: object, key: str) -> dict[int, list[Any]]:
    items = layer.get(key, {}) if isinstance(layer, dict) else None
    if not isinstance(items, dict) or not all(
        re.fullmatch(r"[0-9]{1,9}E?", index) and isinstance(item, list) and len(item) > 1
        for index, item in items.items()
    ):
        raise InputError(f"the {key} layer of the Penpa+ link is damaged")
    return {int(index): item for index, item in items.items() if not index.endswith("E")}


def _read_picture(lines: list[str]) -> Reading:
    header = re.match(r"(\w{1,20}),([0-9]{1,9}),([0-9]{1,9})(,|$)", lines[0])
    if lines[0][:1].isdigit():
        raise InputError(
            "this link is in Penpa's early format; open it in Penpa+ and share it anew"
        )
    if not header or len(lines) < 6:
        raise InputError("the Penpa+ link does not hold a board")
    if header[1] not in ("square", "kakuro"):
        raise InputError(f"expected a square Penpa+ board, not {quoted(header[1])}")
    check_size(int(header[3]), int(header[2]))
    width, height = (int(side) + 2 * _MARGIN for side in header.group(2, 3))
    board = _board(lines[5], width, height)
    drawn = _json(lines[3])
    symbols = _layer(drawn, "symbol")
    black = {index for index, item in symbols.items() if item[1] == "kakuro"}
    if not black:
        raise InputError("the Penpa+ board has no Kakuro cells; draw them with its Kakuro shape")
    shades = drawn.get("surface") or {}
    if not isinstance(shades, dict):
        raise InputError("the surface layer of the Penpa+ link is damaged")
    dark = {index for index in board if shades.get(str(index)) in _DARK_SHADES}
    others = [key for key in drawn.keys() - _KEYS.values() - _NOT_DRAWN if drawn[key]]
    is_variant = bool(others) or len(symbols) > len(black)
    # Clue cells may be drawn in the space around the board.
    shown = board | {index for index in black if index < width * height}
    rows = range(min(shown) // width, max(shown) // width + 1)
    cols = range(min(i % width for i in shown), max(i % width for i in shown) + 1)
    corners = _layer(drawn, "numberS")
    givens, entries = _layer(drawn, "number"), _layer(_json(lines[4]), "number")
    squares: list[list[Square]] = [[] for _ in rows]
    entered = {}
    for row in rows:
        for col in cols:
            index, cell = row * width + col, (row - rows[0] + 1, col - cols[0] + 1)
            # A shaded cell with a digit in it is a given, which a setter has made stand out.
            if index in black or (index in dark and index not in givens):
                first_corner = 4 * (width * height + index)
                down, across = (
                    _number(corners.get(first_corner + corner), cell, "a sum", "[0-9]{1,4}")
                    for corner in (_DOWN_CORNER, _ACROSS_CORNER)
                )
                squares[row - rows[0]].append(Black(down, across))
            elif index in board:
                given = _number(givens.get(index), cell, "a digit from 1 to 9", "[1-9]")
                squares[row - rows[0]].append(given or WHITE)
                if index in entries and re.fullmatch("[1-9]", _text(entries[index])):
                    entered[cell] = int(_text(entries[index]))
            else:
                squares[row - rows[0]].append(BLANK)
    return Reading(Puzzle(squares, [_VARIANT_NOTE] if is_variant else [], entered))


def _board(line: str, width: int, height: int) -> set[int]:
    steps = _json(line)
    if isinstance(steps, list) and steps and all(type(step) is int for step in steps):
        board = set(accumulate(steps))
        if min(board) >= 0 and max(board) < width * height:
            return board
    raise InputError("the list of cells in the Penpa+ link is damaged")


def _text(item: list[Any]) -> str:
    value, _, *mode = item
    if _PENCIL_MARKS in mode:
        # The value has a flag for each candidate. Penpa+ treats a lone candidate as that digit.
        flags = value[:9] if isinstance(value, list) else []
        digits = [digit for digit, flag in enumerate(flags, 1) if flag]
        return str(digits[0]) if len(digits) == 1 else ""
    return str(value).strip() if isinstance(value, str | int) else ""


def _number(item: list[Any] | None, cell: Cell, expected: str, pattern: str) -> int | None:
    text = _text(item) if item else ""
    if text in ("", "?"):
        return None
    if not re.fullmatch(pattern, text):
        raise InputError(f"expected {expected}, not {quoted(text)}", cell=cell)
    return int(text) or None
