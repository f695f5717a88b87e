"""The example, written in every format and dialect."""

from kakuro_cp import convert, parse
from kakuro_cp.formats.table import WRITABLE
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
