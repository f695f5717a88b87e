"""A grid in box-drawing characters: each cell is four columns by two lines."""

from kakuro_cp.cells import BLANK, Black
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.wording.escaping import printable

ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│╲░▒", "+++++++++-|\\##")
_SIGNS = {None: " ", "goal": "*", "used": ".", "wrong": "!"}


def terminal_text(picture: Picture, width: int | None = None) -> str:
    """A grid wider than `width` characters is cut into bands of columns, one below another."""
    cols = picture.cols
    # An impossible clue may be longer than two digits.
    clues = (clue for line in picture.squares for s in line if isinstance(s, Black) for clue in s)
    half = max([2, *(len(str(clue)) for clue in clues if clue)])
    indent = len(str(picture.rows)) + 1 if picture.labels else 0
    step = cols if width is None else max(1, (width - 1 - indent) // (2 * half + 1))
    lines = [printable(picture.title)] if picture.title else []
    for first in range(1, cols + 1, step):
        band = range(first, min(first + step, cols + 1))
        if step < cols:
            lines.append(f"columns {band[0]} to {band[-1]}")
        drawn = _band(picture, band, half)
        if picture.labels:
            lines.append(" " * indent + "".join(f" {col:^{2 * half}}" for col in band).rstrip())
            # Each row is a rule and two lines of text.
            labels = {3 * row - 1: f"{row} " for row in range(1, picture.rows + 1)}
            drawn = [labels.get(at, "").rjust(indent) + line for at, line in enumerate(drawn)]
        lines += drawn
    return "\n".join(lines) + "\n"


def _band(picture: Picture, cols: range, half: int) -> list[str]:
    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * 2 * half] * len(cols)) + right

    lines = []
    for row in range(1, picture.rows + 1):
        lines.append(rule("┌", "┬", "┐") if row == 1 else rule("├", "┼", "┤"))
        cells = [_cell(picture, row, col, half) for col in cols]
        lines += [f"│{'│'.join(parts)}│" for parts in zip(*cells, strict=True)]
    return [*lines, rule("└", "┴", "┘")]


def _cell(picture: Picture, row: int, col: int, half: int) -> tuple[str, str]:
    square = picture.squares[row - 1][col - 1]
    if square == BLANK:
        return "▒" * 2 * half, "▒" * 2 * half
    if not isinstance(square, int):
        across, down = (
            ("!" if (row, col, direction) in picture.suspects else "░")
            for direction in ("across", "down")
        )
        return (
            f"{'╲':{across}>{half}}{square.across or '':░>{half}}",
            f"{square.down or '':░>{half}}{'╲':{down}<{half}}",
        )
    if options := picture.options.get((row, col)):
        text = "any" if len(options) == 9 else "".join(map(str, options))
        return f"{text[:4]:<{2 * half}}", f"{text[4:]:<{2 * half}}"
    digit = picture.digit(row, col)
    shown = f"[{digit}]" if square and square == digit else f" {digit or ' '}"
    return _SIGNS[picture.marks.get((row, col))] * 2 * half, f"{shown:<{2 * half}}"
