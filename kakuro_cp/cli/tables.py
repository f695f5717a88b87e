"""Tables for the terminal, within 80 columns."""

from collections.abc import Sequence

from kakuro_cp.escaping import printable

WIDTH = 80


def heading(text: str) -> str:
    text = printable(text)
    return text if len(text) <= WIDTH else f"...{text[3 - WIDTH :]}"


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Figures are set right. A name that is too long for its row gets a line of its own."""
    _, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    names = [printable(row[0]) for row in rows]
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
