"""Types puzzles as people do: in many dialects, with remarks, and with slips."""

import random
import re
from functools import cache
from typing import NamedTuple

from kakuro_cp import Black, InputError, parse
from tests.support import puzzles

TITLES = [
    "Friday 3/4",
    "Kakuro No. 5: easy",
    "Puzzle 3/10 - 12/25",
    "12/25",
    "Time 12:30",
    "# a clue is 17\\23",
    "// from https://example.org/2024/1",
    "Sunday paper",
]
LEGENDS = ["D\\A", "D/A", "down\\across", "16\\7", "e.g. 16/7", "A:D", "\\", "4\\ = down"]
NOTES = ["check this", "# hm", "// the last row", "?", "(sic)", "<-- 17/4"]


class Dialect(NamedTuple):
    separator: str
    divider: str
    white: str
    black: str
    missing: str
    is_across_first: bool

    def token(self, square):
        if not isinstance(square, Black):
            return self.white
        if square == Black():
            return self.black
        halves = [str(half or self.missing) for half in square]
        return self.divider.join(halves[::-1] if self.is_across_first else halves)


def any_dialect(rng):
    separator = rng.choice([" ", "  ", ",", ", ", ";", "\t", " | ", "|"])
    divider = rng.choice("\\/:")
    black = rng.choice(["#", "x", "X", "*", "NA", "ND", "black", "%", "--", "-", divider])
    whites = [".", "_", "0", "?", "__"]
    if separator.strip(" "):
        whites += ["", ""]
    missing = rng.choice(["", "", "0", "-", "x", black if black.isalpha() else ""])
    return Dialect(separator, divider, rng.choice(whites), black, missing, rng.random() < 0.1)


@cache
def whole_puzzle(seed):
    rng = random.Random(seed)
    while True:
        pattern = puzzles.layout(rng.randint(3, 7), rng.randint(3, 7), 0.25, rng)
        # Row 2 and column 2 are in use, so that the frame shows the order of the halves.
        if sum(1 in run.clue_cell for run in pattern.runs) > 1:
            return puzzles.clued(pattern, rng)


def _changed_row(change):
    def damage(lines, dialect, rng):
        # The first and the last row are the ones that can pass for something else.
        row = rng.choice([0, len(lines) - 1, rng.randrange(len(lines))])
        lines[row] = change(lines[row], dialect, rng)

    return damage


def _replace_one(line, old, new, rng):
    places = [match.start() for match in re.finditer(re.escape(old), line)]
    if not places:
        return line
    at = rng.choice(places)
    return line[:at] + new + line[at + len(old) :]


def _stray(choices):
    def damage(lines, dialect, rng):
        lines.insert(rng.choice([0, len(lines), rng.randint(0, len(lines))]), choices(dialect, rng))

    return damage


def _stray_row(dialect, rng):
    cells = rng.choice([["1", "2", "3"], ["A", "B", "C", "D"], ["total", "45"], ["", "", ""]])
    return dialect.separator.join(cells)


DAMAGES = {
    "legend": _stray(lambda _, rng: rng.choice(LEGENDS)),
    "stray row": _stray(_stray_row),
    "two cells glued": _changed_row(lambda t, d, rng: _replace_one(t, d.separator, "", rng)),
    "a row glued": _changed_row(lambda t, d, _: t.replace(d.separator, "")),
    "doubled divider": _changed_row(
        lambda t, d, rng: _replace_one(t, d.divider, 2 * d.divider, rng)
    ),
    "doubled black": _changed_row(lambda t, d, rng: _replace_one(t, d.black, 2 * d.black, rng)),
    "a wrong divider": _changed_row(
        lambda t, d, rng: _replace_one(t, d.divider, rng.choice("\\/:|;-"), rng)
    ),
    "wrong dividers": _changed_row(lambda t, d, rng: t.replace(d.divider, rng.choice("\\/:|"))),
    "wrong separators": _changed_row(lambda t, d, rng: t.replace(d.separator, rng.choice(" ,;"))),
    "note after": _changed_row(
        lambda t, d, rng: t + rng.choice([" ", d.separator]) + rng.choice(NOTES)
    ),
    "note before": _changed_row(lambda t, d, _: f"row{d.separator}{t}"),
}


def typed(seed, damage=None):
    """A puzzle and its text. Without damage, one clue may be mistyped, for `check` to find."""
    rng = random.Random(f"{seed} {damage}")
    puzzle, dialect = whole_puzzle(seed % 500), any_dialect(rng)
    if damage is None and rng.random() < 0.5:
        puzzle, _ = puzzles.mistyped(puzzle, rng)
    lines = [dialect.separator.join(map(dialect.token, row)) for row in puzzle.squares]
    if damage:
        DAMAGES[damage](lines, dialect, rng)
    if rng.random() < 0.4:
        lines.insert(0, rng.choice(TITLES))
    return puzzle, "\n".join(lines) + "\n"


def _meaning(puzzle):
    """Rows of black cells at the top or the bottom are no part of it."""
    top = min(row for row, _ in puzzle.cells)
    return [
        (run.row - top, run.col, run.direction, run.clue, len(run.cells)) for run in puzzle.runs
    ]


def outcome(puzzle, text):
    try:
        read = parse(text)
    except InputError:
        return "refused"
    return "read" if _meaning(read) == _meaning(puzzle) and not any(read.givens) else "misread"
