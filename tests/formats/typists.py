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
CAPTIONS = ["Saturday paper, 12 March", "From the back page of the paper", "by A. Setter"]
ABOVE = ["", "Hello,\n\nThis is No. 1432, from 12/10/2026.", "# A puzzle\n\n```", "Page 3 of 12"]
BELOW = [
    "Thanks,\nA reader\n\n-- \nSent from a phone",
    "```\n\nIt has kept me busy for a week, and I have 3 questions:\n1. Why?\n2. How?",
    "Time: 0.45 s",
    "Solved in 12 ms, 3 nodes",
    "\n".join(f"step {number}: a line of a log" for number in range(1, 30)),
    "Best,\nJ.\nhttps://example.org/2024/1\nTel. 555-0100",
    "On 3/4/2026 at 12:30, you wrote:\n> Did you try?",
    "(c) 2026 :)",
    "=====",
]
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


def _without_first_cell(line, dialect):
    return dialect.separator + line.partition(dialect.separator)[2]


def _without_last_black(line, dialect):
    """Where white cells are empty too, this would simply be another puzzle."""
    is_last = line.endswith(dialect.separator + dialect.black)
    return line.removesuffix(dialect.black) if is_last and dialect.white else line


def _without_a_divider(line, dialect, rng):
    divider = re.escape(dialect.divider)
    places = [match.start() for match in re.finditer(rf"(?<=\d){divider}|{divider}(?=\d)", line)]
    at = rng.choice(places or [len(line)])
    return line[:at] + line[at + 1 :]


def _without_the_left_column(lines, dialect, rng):
    lines[:] = [line.partition(dialect.separator)[2] for line in lines]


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
    "a lost divider": _changed_row(_without_a_divider),
    "a forgotten clue": _changed_row(lambda t, d, rng: _without_first_cell(t, d)),
    "a row left blank": _changed_row(lambda t, d, _: re.sub(r"[^,;\t|]", "", t) or t),
    "a black cell left empty": _changed_row(lambda t, d, _: _without_last_black(t, d)),
    "no top row": lambda lines, *_: lines.pop(0),
    "no left column": _without_the_left_column,
}


def _as_markdown(lines, dialect, rng):
    rows = [line.split(dialect.separator) for line in lines]
    if set(rows[0]) == {"--"}:
        return lines  # Such a heading is itself a rule.
    rule = [rng.choice(["-", ":-:", "--:", " --- ", ":-"])] * len(rows[0])
    table = [f"| {' | '.join(row)} |" for row in rows]
    return [table[0], f"|{'|'.join(rule)}|", *table[1:]]


def _with_spaced_dividers(lines, dialect, rng):
    if not dialect.separator.strip(" ") or dialect.black == dialect.divider:
        return lines
    return [line.replace(dialect.divider, f" {dialect.divider} ") for line in lines]


def _prefixed(lines, dialect, rng):
    prefix = rng.choice(["> ", ">> ", ">", "// ", "[INFO] ", "+ "])
    return [prefix + line for line in lines]


def _with_blanks_at_the_ends(lines, dialect, rng):
    return [line + rng.choice(["", " ", "\t", " \t "]) for line in lines]


def _numbered(lines, dialect, rng):
    if not dialect.separator.strip(" "):
        return lines
    return [f"{number or ''}{dialect.separator}{line}" for number, line in enumerate(lines)]


def _labelled(lines, dialect, rng):
    form = rng.choice(["{}. ", "{}: ", "{}) ", "({}) ", "[{}] ", "r{} ", "Row {}: ", "{:2}.  "])
    return [form.format(n) + line for n, line in enumerate(lines, rng.choice([0, 1]))]


def _with_remarks(lines, dialect, rng):
    row = rng.choice([number for number, line in enumerate(lines) if re.search("[1-9]", line)])
    remark = rng.choice(["start here", "I am stuck on this one"])
    if dialect.separator.strip(" "):
        lines = [line + 2 * dialect.separator for line in lines]
    else:
        remark = " " * (max(map(len, lines)) + 3 - len(lines[row])) + remark
    return [line + remark * (number == row) for number, line in enumerate(lines)]


def surrounded(lines, rng):
    """The lines with something above them and below, as in an email, a page or a log."""
    above, below = rng.choice(ABOVE), rng.choice([*BELOW, *CAPTIONS])
    gap = [""] * rng.randrange(2)
    return [*above.splitlines(), *gap, *lines, *gap, *below.splitlines()]


# None of these may change what is read.
DECORATIONS = {
    "a prefix": _prefixed,
    "text above and below": lambda lines, _, rng: surrounded(lines, rng),
    "rows labelled": _labelled,
    "a remark beyond an empty column": _with_remarks,
    "a Markdown table": _as_markdown,
    "blanks round dividers": _with_spaced_dividers,
    "blanks at the ends": _with_blanks_at_the_ends,
    "rows numbered inside the frame": _numbered,
}


def decorated(seed, decoration):
    rng = random.Random(f"{seed} {decoration}")
    puzzle, dialect = whole_puzzle(seed % 500), any_dialect(rng)
    lines = [dialect.separator.join(map(dialect.token, row)) for row in puzzle.squares]
    return puzzle, "\n".join(DECORATIONS[decoration](lines, dialect, rng)) + "\n"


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
    if rng.random() < 0.4:
        lines = surrounded(lines, rng)
    return puzzle, "\n".join(lines) + "\n"


def _meaning(puzzle):
    """Rows and columns of black cells at the edges are no part of it."""
    top, left = map(min, zip(*puzzle.cells, strict=True))
    return [
        (run.row - top, run.col - left, run.direction, run.clue, len(run.cells))
        for run in puzzle.runs
    ]


def outcome(puzzle, text):
    try:
        read = parse(text)
    except InputError:
        return "refused"
    if read.cells and _meaning(read) == _meaning(puzzle) and not any(read.givens):
        return "read"
    return "misread"
