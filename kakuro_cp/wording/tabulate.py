"""Tables for the terminal, within 80 columns, and for Markdown and LaTeX."""

import re
from collections.abc import Sequence

from kakuro_cp.wording.escaping import printable

WIDTH = 80

Rows = list[list[str]]
"""Headings, and then a row for each name. All columns but the first hold figures."""

_LATEX_NAMES = {
    "\\": "textbackslash",
    "~": "textasciitilde",
    "^": "textasciicircum",
    "<": "textless",
    ">": "textgreater",
    "|": "textbar",
}


def heading(text: str) -> str:
    text = printable(text)
    return text if len(text) <= WIDTH else f"...{text[3 - WIDTH :]}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Set the figures flush right. A name that is too long for its row gets a line of its own."""
    rows = [list(map(printable, row)) for row in rows]
    _, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    names = [row[0] for row in rows]
    gap = "  " if max(map(len, names)) + sum(widths) + 2 * len(widths) <= WIDTH else " "
    room = WIDTH - sum(widths) - len(gap) * len(widths)
    first = max((len(name) for name in names if len(name) <= room), default=0)
    lines = []
    for name, row in zip(names, rows, strict=True):
        if len(name) > first:
            lines.append(name)
            name = ""
        lines.append(gap.join([name.ljust(first), *map(str.rjust, row[1:], widths)]).rstrip())
    return lines


def markdown(rows: Rows) -> list[str]:
    headings, *body = (f"| {' | '.join(map(_markdown_text, row))} |" for row in rows)
    return [headings, "|---|" + "---:|" * (len(rows[0]) - 1), *body]


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", printable(text))


def latex(rows: Rows) -> list[str]:
    """A `tabular` environment, which needs no LaTeX package."""
    headings, *body = (f"{' & '.join(map(_latex_text, row))} \\\\" for row in rows)
    opening = f"\\begin{{tabular}}{{l{'r' * (len(rows[0]) - 1)}}}"
    return [opening, "\\hline", headings, "\\hline", *body, "\\hline", "\\end{tabular}"]


def _latex_text(text: str) -> str:
    def escaped(char: str) -> str:
        if char in _LATEX_NAMES:
            return f"\\{_LATEX_NAMES[char]}{{}}"
        if char in "[*":
            # Without braces, LaTeX would read a row's first `[` or `*` as part of the line break
            # that ends the row before.
            return f"{{{char}}}"
        return f"\\{char}" if char in "&%$#_{}" else char

    return "".join(map(escaped, printable(text))).replace("--", "-{}-")
