"""Which empty cells of a sheet are painted as black cells. Any other paint is decoration."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count, product
from typing import NamedTuple

from kakuro_cp.cells import Cell
from kakuro_cp.formats.lines import has_clue
from kakuro_cp.formats.workbooks.contents import ALL, Block
from kakuro_cp.puzzle import MAX_SIDE

# A colour is dark if none of its red, green and blue is above this. A stripe's grey is far above.
_BRIGHTEST_DARK = 0x90
_WHITE = "FFFFFF"
_BLACK_MARK = re.compile(r"[xX#*\\/]+")


class Paint(NamedTuple):
    """The grid's empty cells that are painted, by the colour that they are read as.

    It `is_a_guess` if black cells are typed too, and only the corner says that a fill is black.
    """

    black: Collection[Cell] = ()
    white: Collection[Cell] = ()
    is_a_guess: bool = False


def judge_paint(texts: Mapping[Cell, str], blocks: Sequence[Block]) -> Paint:
    """A fill is black if it is dark, or the corner's, or the one that all the clue cells share.

    A fill that covers all of the grid is only its background.
    """
    clues = {cell for cell, text in texts.items() if " " not in text and has_clue(text)}
    typed = clues.union(cell for cell, text in texts.items() if _BLACK_MARK.fullmatch(text))
    rows, cols = _around(typed) if clues else _around_a_draft(texts, typed, blocks)
    fills = _fills(blocks, rows, cols)
    if not fills:
        return Paint()
    # A lone backslash is a black cell, and not one of the clue cells.
    sums = [cell for cell in clues if any(map(str.isdigit, texts[cell]))]
    shared = set(map(fills.get, sums))
    dark = set(filter(_is_dark, set(fills.values())))
    black = dark.union(fill for fill in shared if fill and len(shared) == 1)
    corner, marked = (rows[0], cols[0]), typed.difference(sums)
    if fill := fills.get(corner):
        white = {c for c in product(rows, cols) if fills.get(c) not in {fill, *black}} - typed
        # Where black cells are typed, the corner's fill may be only a stripe or a highlight. It is
        # then missing from some of them, or lies on a clue, or on a cell that must be white.
        is_theirs = corner not in texts or {fills.get(cell) for cell in marked} == {fill}
        fits = sums and fill not in shared and all(_has_room(c, texts[c], white) for c in sums)
        if (not marked and corner not in texts) or (is_theirs and fits):
            black.add(fill)
    others = [cell for cell in product(rows, cols) if cell not in typed]
    for kinds in (black, dark):
        if not all(fills.get(cell) in kinds for cell in others):
            painted = [cell for cell in others if cell in fills and cell not in texts]
            as_black = [cell for cell in painted if fills[cell] in kinds]
            is_a_guess = bool(marked) and not {fills[cell] for cell in as_black} <= dark | shared
            return Paint(as_black, sorted(set(painted).difference(as_black)), is_a_guess)
    return Paint()


def _has_room(cell: Cell, clue: str, white: set[Cell]) -> bool:
    """Whether as many white cells follow the clue as it has sums."""
    row, col = cell
    return len(white & {(row + 1, col), (row, col + 1)}) >= len(re.findall(r"0*[1-9]\d*", clue))


def _around(cells: Collection[Cell]) -> tuple[range, range]:
    rows, cols = [row for row, _ in cells], [col for _, col in cells]
    if not cells or max(max(rows) - min(rows), max(cols) - min(cols)) >= 2 * MAX_SIDE:
        return range(0), range(0)
    return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


def _around_a_draft(
    texts: Mapping[Cell, str], typed: set[Cell], blocks: Sequence[Block]
) -> tuple[range, range]:
    """The rectangle of a grid without clues: its painted frame, or else its digits and marks."""
    entered = typed.union(cell for cell, text in texts.items() if re.fullmatch("[0-9._]", text))
    ends = {
        cell
        for each in blocks
        if each.fill not in (None, "", _WHITE) and ALL not in (each.height, each.width)
        for cell in ((each.row, each.col), (each.row + each.height - 1, each.col + each.width - 1))
    }
    painted = _fills(blocks, *_around(ends)).keys() - texts.keys()
    corners = ((r, c) for r, c in sorted(painted) if {(r + 1, c), (r, c + 1)} <= painted)
    if typed or not (corner := next(corners, None)):
        return _around(entered or painted)
    top, left = corner
    rows = range(top, next(row for row in count(top) if (row, left) not in painted))
    cols = range(left, next(col for col in count(left) if (top, col) not in painted))
    # In a draft without a frame, these cells are only a black corner, with digits beyond it.
    beyond = [(row, cols.stop) for row in rows] + [(rows.stop, col) for col in cols]
    if entered.intersection(beyond):
        return _around(entered)
    inside = [(row, col) for row, col in entered if row in rows and col in cols]
    return _around([corner, *inside]) if inside else (rows, cols)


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
