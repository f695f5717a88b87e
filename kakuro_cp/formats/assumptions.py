"""What a reader skipped or assumed within a grid, in words.

These sentences are kept with the puzzle. They are shown only if it turns out to have no solution,
or has runs without a clue, since the reading is then the first thing to doubt.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.formats.lines import is_ruler
from kakuro_cp.formats.text import Line, quoted
from kakuro_cp.wording.words import at_most, listing

_MOST_NAMED = 6
_EMPTY_ROW = re.compile(r"""[ "]*+(?:[,;|\t][ "]*+)++""")


def named(items: Iterable[object]) -> str:
    return listing(at_most(_MOST_NAMED, list(map(str, items))))


def lines_named(numbers: Sequence[int]) -> str:
    return f"line{'s' if len(numbers) > 1 else ''} {named(numbers)}"


def skipped_lines(rows: Sequence[Line], left_over: Iterable[Line]) -> list[str]:
    """Name the lines between the grid's rows that were not read as rows."""
    rulers = {line.number for line in left_over if is_ruler(line.text)}
    gaps = [
        [number for number in range(above.number + 1, below.number) if number not in rulers]
        for above, below in pairwise(rows)
    ]
    # The same gap below every row is only the file's spacing.
    spacing = min(map(len, gaps), default=0) if len(gaps) > 1 else 0
    skipped = [number for gap in gaps if len(gap) > spacing for number in gap]
    if not skipped:
        return []
    return [f"no row was read from {lines_named(skipped)}, inside the grid"]


def empty_row(text: str, number: int) -> list[str]:
    """Name the line with this number, if it holds nothing but separators."""
    line = [*text.split("\n"), ""][number - 1]
    return [f"the empty row in line {number} was left out"] if _EMPTY_ROW.fullmatch(line) else []


def mixed_whites(whites: Iterable[tuple[Cell, str, int]]) -> list[str]:
    """Name the white cells whose mark is not the usual one, since they may be meant as black.

    Each white cell comes with its mark and the number of its line.
    """
    by_mark: dict[str, list[tuple[Cell, int]]] = defaultdict(list)
    for cell, mark, line in whites:
        by_mark[mark].append((cell, line))
    # A mark that someone took the trouble to type is more surely white than an empty cell.
    usual, *others = sorted(by_mark, key=lambda mark: (not mark, -len(by_mark[mark]))) or [""]
    sentences = []
    for mark in others:
        cells = named(cell_name(cell) for cell, _ in by_mark[mark])
        lines = lines_named(sorted({line for _, line in by_mark[mark]}))
        what = quoted(mark) if mark else "an empty cell"
        sentences.append(f"{what} was read as white, like {quoted(usual)}, in {cells} ({lines})")
    return sentences
