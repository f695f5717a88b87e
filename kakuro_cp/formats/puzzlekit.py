"""The text format of the puzzlekit package: `-`, `0` and `DOWN,ACROSS`."""

import re

from kakuro_cp.cells import BLANK, WHITE, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.lines import has_clue
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.sized import read_sized, write_sized
from kakuro_cp.formats.text import Reading, clue_square, quoted
from kakuro_cp.puzzle import Puzzle

_TOKEN = re.compile(r'[^\s;"]+')
_CLUE = re.compile(r"([0-9]{0,4}),([0-9]{0,4})")


def recognise(sheet: Sheet) -> bool:
    if any(has_clue(line.text) for line in sheet.lines[:8]):
        return False
    tokens = [token for line in sheet.lines[:8] for token in _TOKEN.findall(line.text[:2000])]
    readable = sum(token in ("-", "0") or _CLUE.fullmatch(token) is not None for token in tokens)
    # A few unreadable tokens are taken for typing mistakes, but only if there is a clue too.
    # Otherwise puzzlekit's answers, which hold digits and no clues, would pass for puzzles.
    return readable == len(tokens) or (
        any(map(_CLUE.fullmatch, tokens)) and readable >= 0.7 * len(tokens)
    )


def read(sheet: Sheet) -> Reading:
    return read_sized(sheet, _TOKEN, _square)


def _square(token: str) -> Square:
    if token == "0":
        return WHITE
    if token == "-":
        return BLANK
    if match := _CLUE.fullmatch(token):
        return clue_square(match)
    raise InputError(f"expected 0, - or a clue like 16,7, not {quoted(token)}")


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_sized(puzzle, _token)


def _token(square: Square) -> str:
    if isinstance(square, int):
        return "0"
    return "-" if square == BLANK else f"{square.down or ''},{square.across or ''}"
