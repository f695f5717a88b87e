"""A grid in box-drawing characters: each cell is four columns by two lines."""

from kakuro_cp.drawing.picture import Picture, printable
from kakuro_cp.puzzle import BLANK

ASCII = str.maketrans("┌┬┐├┼┤└┴┘─│╲░▒", "+++++++++-|\\##")


def terminal_text(picture: Picture) -> str:
    puzzle = picture.puzzle
    # An impossible clue may be longer than two digits.
    half = max([2, *(len(str(run.clue)) for run in puzzle.runs if run.clue)])

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * 2 * half] * puzzle.cols) + right

    lines = [printable(picture.title)] if picture.title else []
    for row in range(1, puzzle.rows + 1):
        lines.append(rule("┌", "┬", "┐") if row == 1 else rule("├", "┼", "┤"))
        cells = [_cell(picture, row, col, half) for col in range(1, puzzle.cols + 1)]
        lines += [f"│{'│'.join(parts)}│" for parts in zip(*cells, strict=True)]
    lines.append(rule("└", "┴", "┘"))
    return "\n".join(lines) + "\n"


def _cell(picture: Picture, row: int, col: int, half: int) -> tuple[str, str]:
    square = picture.puzzle.squares[row - 1][col - 1]
    if square == BLANK:
        return "▒" * 2 * half, "▒" * 2 * half
    if not isinstance(square, int):
        across, down = (
            ("!" if (row, col, direction) in picture.suspects else "░")
            for direction in ("across", "down")
        )
        return (
            f"{'╲':{across}>{half}}{square.across or '':░>{half}}",
            f"{square.down or '':░<{half}}{'╲':{down}<{half}}",
        )
    if options := picture.options.get((row, col)):
        text = "any" if len(options) == 9 else "".join(map(str, options))
        return f"{text[:4]:<{2 * half}}", f"{text[4:]:<{2 * half}}"
    digit = picture.digit(row, col)
    shown = f"[{digit}]" if square else f" {digit or ' '}"
    return " " * 2 * half, f"{shown:<{2 * half}}"
