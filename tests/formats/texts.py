"""The example, written in every format and dialect."""

from kakuro_cp import convert, parse
from kakuro_cp.formats.registry import WRITABLE
from tests.support.paths import EXAMPLE
from tests.support.penpa import penpa_link, penpa_text

CONTEST = EXAMPLE.read_text()
PUZZLE = parse(CONTEST)
CSV = convert(PUZZLE, "grid")
TEXTS = {name: convert(PUZZLE, name) for name in WRITABLE} | {
    "penpa": penpa_link(penpa_text(PUZZLE))
}


def dialect(separator, white, black, missing="", start="", end=""):
    def token(cell):
        if cell in ("", "\\"):
            return black if cell else white
        return "\\".join(half or missing for half in cell.split("\\"))

    rows = (map(token, line.split(",")) for line in CSV.splitlines())
    return "".join(f"{start}{separator.join(row)}{end}\n" for row in rows)


def respelt(clue, white, black, separator=" ", row="{}"):
    """`clue` makes a token of the down and the across sum, each a string that may be empty."""

    def token(cell):
        return (clue(*cell.split("\\")) if cell != "\\" else black) if cell else white

    rows = (separator.join(map(token, line.split(","))) for line in CSV.splitlines())
    return "".join(row.format(line) + "\n" for line in rows)


TEXTS["lists"] = "puzzle = [\n{}]\n".format(
    respelt(lambda *sums: str([int(s) if s else "" for s in sums]), "'_'", "'*'", ", ", " [{}],")
)
TEXTS["kak"] = "6,6\n" + respelt(lambda d, a: f"C{d}" * bool(d) + f"F{a}" * bool(a), "?", "*", ",")
TEXTS["twogrid"] = "rows=6\ncolumns=6\nHorizontal\n{}Vertical\n{}".format(
    *(respelt(lambda *sums, half=half: sums[half] or "#", "0", "#", ",") for half in (1, 0))
)

DIALECTS = {
    "spreadsheet": CSV,
    "hakank": dialect(",", "0", "x"),
    "hashes and empty cells": dialect(",", "", "#"),
    "tabs": dialect("\t", "", "\\"),
    "underscores": dialect("  ", "___", "\\"),
    "stars": dialect(" ", ".", "**\\**", "**"),
    "hashes": dialect(" ", ".", "#"),
    "dashes": dialect(" ", ".", "--"),
    "percent signs": dialect(" ", ".", "%"),
    "bars": dialect(" | ", "", "X", start="| ", end=" |"),
    "dots for black": dialect("|", "     ", ".....", "_"),
    "letters": dialect(" ", "W", "N", "N"),
    "squares": dialect(" ", "\u25a1", "\u25a0"),
    "brackets": dialect("] [", "", "\\", start="[", end="]"),
    "parentheses": dialect(")(", " ", "#", start="(", end=")"),
    "slashes": respelt(lambda d, a: f"{d or 0}/{a or 0}", "0", "-"),
    "slashes and letters": respelt(lambda d, a: f"{d or 0}/{a or 0}", "v", "!"),
    "colons": respelt("{}:{}".format, "_", ":"),
    "across first": respelt("{1}\\{0}".format, ".", "#"),
}
