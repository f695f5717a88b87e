"""Checks the lines that a reader left out, so that no part of a puzzle is dropped in silence."""

import re

from kakuro_cp.formats.lines import comment_mark, counts_up, is_ruler
from kakuro_cp.formats.text import Reading
from kakuro_cp.formats.tokens import GLANCE, has_word, is_cell, words
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, imbalances

_CAUSE = "this line seems to hold part of the puzzle, but cannot be read as a row of it"
_ADVICE = "Without it, the clues are not complete. If it is a remark, start it with '// '."
_SUM = r"\d[\\/:|]|\d-(?!\w)|[\\/:|]\d|[(\[]\s*\d+\s*,\s*\d+\s*[)\]]"
# A line may belong to a grid if it has a sum, or black cells followed by white ones.
_PART_OF_A_GRID = re.compile(rf"{_SUM}|^\s*#[#\s]*[._]{{2,9}}\s*$")
_PAIR = r"[1-9]\d*+(?:[/:](?!0\b)\d++)++"
_DATES_ALONE = re.compile(rf"""(?:#\s|[\s,;"])*+{_PAIR}(?:[\s-]++{_PAIR})?[\s,;"]*+""")
_FULL_CLUE = r"0*+[1-9]\d*+(?:[\\/:](?!0\b)\d++)++"
# What may look like a sum in ordinary prose: a date, a time, a clue given as an example, a web
# address, or a number before a colon.
_USUAL_IN_PROSE = re.compile(
    rf"""(?<![^\s,;"(]){_FULL_CLUE}(?![^\s,;.")])|\w++://\S++|\b\d++: (?=[^\W\d]{{2}})"""
)


def require_nothing_left_over(reading: Reading, own_sums: str | None) -> None:
    """Raise if a skipped line looks like part of the grid, and the puzzle is not whole.

    A line that is plainly a remark is let through. `own_sums` is a pattern for this format's sums,
    if they have none of the usual dividers.
    """
    puzzle = reading.puzzle
    is_open_at_the_top = any(isinstance(square, int) for square in puzzle.squares[0])
    for line in reading.left_over:
        if is_ruler(line.text):
            continue
        text = line.text[:GLANCE]
        sign = _PART_OF_A_GRID.search(text) or (own_sums and re.search(own_sums, text))
        if sign and not _is_plainly_a_remark(text, is_open_at_the_top):
            if not is_whole(puzzle):
                raise line.error(_CAUSE, sign.start(), advice=_ADVICE)
            return


def is_whole(puzzle: Puzzle) -> bool:
    """Whether every run has a clue, and the across and down totals agree.

    A puzzle that has lost a row with clues fails this test, unless the lost across and down sums
    happen to be equal and every run that is left still has a clue.
    """
    is_clued = bool(puzzle.cells) and all(run.clue is not None for run in puzzle.runs)
    return is_clued and not any(imbalances(connected_parts(puzzle)))


def _is_plainly_a_remark(text: str, is_frame_missing: bool) -> bool:
    """Whether the line is a remark, such as `Friday 3/4`, `12/25` or anything behind `// `."""
    mark, found = comment_mark(text), words(text)
    if counts_up(found) or (
        _DATES_ALONE.fullmatch(text) and not (mark and re.search("[,;]", text))
    ):
        return True
    if mark and re.search(_SUM, found[0]) and "://" not in found[0]:
        return False  # The mark is part of a mistyped cell.
    prose = sum(map(has_word, found))
    if prose and not re.search(_SUM, _USUAL_IN_PROSE.sub("", text)):
        return True
    if is_frame_missing:
        return False  # Whatever stands beside these sums, they may be the lost top row.
    if mark in ("//", "%") and found.count(mark) == 1:
        return True
    return prose >= max(1, sum(is_cell(word) for word in found if word != mark))
