"""Which empty cells of a sheet are painted as black cells. Any other paint is decoration."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import product

from kakuro_cp.cells import Cell
from kakuro_cp.formats.lines import has_clue
from kakuro_cp.formats.workbooks.contents import Block

# A colour is dark if none of its red, green and blue is above this. A stripe's grey is far above.
_BRIGHTEST_DARK = 0x90
_WHITE = "FFFFFF"
_BLACK_MARK = re.compile(r"[xX#*\\/]+")


def painted_black(texts: Mapping[Cell, str], blocks: Iterable[Block]) -> list[Cell]:
    """The grid's empty cells that are dark, or that have the fill which all its clue cells share.

    The grid is the rectangle round the clues and the typed black cells. A fill that covers all of
    it is only its background.
    """
    clues = {cell for cell, text in texts.items() if " " not in text and has_clue(text)}
    if not clues:
        return []
    black = clues.union(cell for cell, text in texts.items() if _BLACK_MARK.fullmatch(text))
    rows, cols = (range(min(each), max(each) + 1) for each in zip(*black, strict=True))
    fills = _fills(blocks, rows, cols)
    # A lone backslash is a black cell, and not one of the clue cells.
    shared = {fills.get(cell) for cell in clues if any(map(str.isdigit, texts[cell]))}
    is_black = {fill: {fill} == shared or _is_dark(fill) for fill in set(fills.values())}
    others = [cell for cell in product(rows, cols) if cell not in black]
    painted = [cell for cell in others if cell in fills and is_black[fills[cell]]]
    return [cell for cell in painted if cell not in texts] if painted != others else []


def _fills(blocks: Iterable[Block], rows: range, cols: range) -> dict[Cell, str]:
    """The colour of each painted cell in this rectangle. A later block covers an earlier."""
    fills: dict[Cell, str | None] = {}
    for block in blocks:
        fill = fills.get((block.row, block.col)) if block.value is None else block.fill
        down, along = _within(block.row, block.height, rows), _within(block.col, block.width, cols)
        if fill is not None:
            fills.update(dict.fromkeys(product(down, along), fill))
    return {cell: fill for cell, fill in fills.items() if fill and fill != _WHITE}


def _within(start: int, length: int, span: range) -> Collection[int]:
    return range(max(start, span.start), min(start + length, span.stop))


def _is_dark(colour: str) -> bool:
    return max(bytes.fromhex(colour)) <= _BRIGHTEST_DARK
