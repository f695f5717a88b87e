"""Columns and rows: `C16` is a down sum, `F9` an across sum, `*` black and `?` white."""

import re
from itertools import takewhile

from kakuro_cp.cells import BLANK, WHITE, Black, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.lines import is_comment, stated_size
from kakuro_cp.formats.sheet import Sheet, split_off_below
from kakuro_cp.formats.sized import read_sized
from kakuro_cp.formats.text import Reading, content_lines, quoted
from kakuro_cp.formats.tokens import GLANCE

_TOKEN = re.compile(r"""[^\s,;"']+""")
_ROW = re.compile(r"""(?:^|[,;\t])[ "]*+(?:\*|C[0-9]+)[ "]*+[,;\t]""", re.MULTILINE)
_SIGNATURE = re.compile(r"""[,;\t] *+"?C[0-9]{1,4}"? *+(?:[,;\t]|$)""", re.MULTILINE)
_PART_OF_A_ROW = re.compile(r"""[CF][0-9]|[*?][ "]*+[,;\t]|[,;\t][ "]*+[*?]|^[\d\s,;_]+$""")
_CLUE = re.compile(r"([CF])([0-9]{1,4})(?:(?!\1)([CF])([0-9]{1,4}))?")


def recognise(text: str) -> bool:
    return "\\" not in text and all(each.search(text) for each in (_ROW, _SIGNATURE))


def read(text: str) -> Reading:
    every = list(content_lines(text))
    lines = [line for line in every if not is_comment(line.text)]
    header = list(takewhile(lambda line: not _ROW.search(line.text[:GLANCE]), lines))
    rows = lines[len(header) :]
    split_off_below(rows, lambda line: _PART_OF_A_ROW.search(line.text, 0, GLANCE) is not None)
    sheet = Sheet(*stated_size(header), rows, sorted(set(every).difference(rows)))
    return read_sized(sheet, _TOKEN, _square)


def _square(token: str) -> Square:
    if token in ("*", "?"):
        return BLANK if token == "*" else WHITE
    if re.fullmatch("[1-9]", token):
        return int(token)
    if match := _CLUE.fullmatch(token):
        sums = {match[1]: int(match[2]), match[3]: int(match[4] or 0)}
        return Black(sums.get("C") or None, sums.get("F") or None)
    raise InputError(f"expected *, ?, a digit or a clue like C16F9, not {quoted(token)}")
