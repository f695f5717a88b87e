"""A book's title page, with the rules and a worked example."""

from bisect import bisect
from collections.abc import Iterator

from kakuro_cp.cells import BLANK, WHITE, Black
from kakuro_cp.drawing.canvas import Canvas, text_width
from kakuro_cp.drawing.pages import Box, place
from kakuro_cp.drawing.paper import Paper
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.wording.escaping import printable

_RULES = (
    "Fill every white cell with a digit from 1 to 9.",
    "A run is an unbroken line of white cells. Its digits add up to its clue: the number above the "
    "diagonal for the run to the right, and the number below it for the run going down.",
    "No digit appears twice in one run.",
)
_EXAMPLE = (
    (BLANK, Black(down=4), Black(down=7), BLANK),
    (Black(across=3), WHITE, WHITE, Black(down=16)),
    (Black(across=13), WHITE, WHITE, WHITE),
    (BLANK, Black(across=11), WHITE, WHITE),
)
_ANSWER = ((None,) * 4, (None, 1, 2, None), (None, 3, 1, 9), (None, None, 4, 7))
_TITLE_LINES = 4


def cover(title: str, puzzles: int, has_answers: bool, paper: Paper) -> Canvas:
    canvas = Canvas(paper.width, paper.height)
    width, height, edge = paper.width - paper.binding, paper.height, 2 * paper.edge
    left, middle = paper.left(1) + edge, paper.left(1) + width / 2
    unit = min(width / 48, height / 62)
    room, size = width - 2 * edge, 3 * unit
    while len(lines := list(_wrapped(printable(title), room / size, True))) > _TITLE_LINES:
        size *= 0.8
    y = 0.2 * height - 0.6 * size * len(lines)
    for line in lines:
        canvas.write((middle, y := y + 1.25 * size), line, size, bold=True)
    contents = f"{puzzles} puzzles"
    if has_answers:
        contents += ", with answers at the back"
    canvas.write((middle, y + 0.6 * size + 2 * unit), contents, 1.15 * unit)
    canvas.write((left, y := 0.44 * height), "How to play", 1.3 * unit, bold=True, centred=False)
    y += 0.6 * unit
    for rule in _RULES:
        for line in _wrapped(rule, room / unit):
            canvas.write((left, y := y + 1.45 * unit), line, unit, centred=False)
        y += 0.6 * unit
    y += 2 * unit
    example = Picture(_EXAMPLE, title="An example")
    solved = Picture(_EXAMPLE, _ANSWER, title="Its answer", in_black=True)
    for slot, picture in enumerate((example, solved)):
        box = Box(left + slot * room / 2, y, room / 2, min(height - edge - y, 16 * unit))
        place(canvas, picture, box, 3.2 * unit)
    return canvas


def _wrapped(text: str, ems: float, bold: bool = False) -> Iterator[str]:
    """Break the text into lines at spaces, or within a word that is too long for a line."""
    while text := text.strip():
        lengths = range(1, len(text) + 1)
        end = max(1, bisect(lengths, ems, key=lambda length: text_width(text[:length], bold)))
        if end < len(text) and " " in text[: end + 1]:
            end = text.rindex(" ", 0, end + 1)
        yield text[:end]
        text = text[end:]
