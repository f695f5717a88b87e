"""Draws puzzles, solutions and checks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, overload

from kakuro_cp.checking import Check
from kakuro_cp.drawing import pages
from kakuro_cp.drawing.figures import PICTURE_TYPES, file_content
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.drawing.terminal import terminal_text
from kakuro_cp.errors import DependencyError, OptionError, require_choice
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Result

Drawable = Puzzle | Result | Check
Drawables = Drawable | Sequence[Drawable]

# Past this, a picture would freeze a notebook, which then shows the plain repr.
_NOTEBOOK_CELLS = 3600


@overload
def render(
    items: Drawables,
    to: Literal["text", "svg"] = ...,
    *,
    titles: Sequence[str] = ...,
    answers: Sequence[Result] = ...,
    paper: str = ...,
    width: int | None = ...,
) -> str: ...
@overload
def render(
    items: Drawables,
    to: str,
    *,
    titles: Sequence[str] = ...,
    answers: Sequence[Result] = ...,
    paper: str = ...,
    width: int | None = ...,
) -> str | bytes: ...
def render(
    items: Drawables,
    to: str = "text",
    *,
    titles: Sequence[str] = (),
    answers: Sequence[Result] = (),
    paper: str = "a4",
    width: int | None = None,
) -> str | bytes:
    """Draw a puzzle empty, a `Result` solved, or a `Check` with its findings marked.

    `text` and `svg` give a string, `png` and `pdf` bytes. Text and PDF take several items, and
    a PDF prints `answers`, one per item, at the back. Text is kept within `width` characters.
    """
    require_choice("picture type", to, ("text", *PICTURE_TYPES))
    require_choice("paper", paper, pages.PAPERS)
    listed = [items] if isinstance(items, Drawable) else list(items)
    names = list(titles) or [""] * len(listed)
    if not listed or len(names) != len(listed) or len(answers) not in (0, len(listed)):
        raise OptionError("give at least one item, and either no titles and answers or one each")
    pictures = [
        replace(_picture(item), title=name) for item, name in zip(listed, names, strict=True)
    ]
    if to == "pdf":
        back = [
            replace(_picture(answer), title=f"Answer: {name or number}")
            for number, (answer, name) in enumerate(zip(answers, names, strict=False), 1)
        ]
        return file_content(pages.booklet(pictures, back, paper), to)
    if answers or (len(pictures) > 1 and to != "text"):
        raise OptionError(f"{to} holds one picture; use PDF for several puzzles or for answers")
    if to == "text":
        return "\n".join(terminal_text(picture, width) for picture in pictures)
    content = file_content([pages.cropped(pictures[0])], to)
    return content.decode() if to == "svg" else content


def notebook_svg(item: Drawable) -> str | None:
    puzzle = item if isinstance(item, Puzzle) else item.puzzle
    try:
        return render(item, "svg") if puzzle.rows * puzzle.cols <= _NOTEBOOK_CELLS else None
    except DependencyError:
        return None


def _picture(item: Drawable) -> Picture:
    if isinstance(item, Puzzle):
        return Picture(item)
    if isinstance(item, Result):
        captions = {"solved": "", "unsolvable": "No solution", "unknown": "No verdict in time"}
        return Picture(item.puzzle, item.solution, caption=captions[item.status])
    suspects: dict[tuple[int, int, str], int | None] = {
        repair[:3]: repair.should_be for repair in reversed(item.repairs)
    }
    caption = {
        "unique": "The solution is unique",
        "multiple": "Several solutions: the yellow cells vary",
        "unsolvable": f"No solution: {'change one red clue' if suspects else 'red clues conflict'}",
        "unknown": "No verdict in time",
    }[item.status]
    return Picture(
        item.puzzle,
        item.solution,
        {(row, col): digits for row, col, digits in item.ambiguous},
        suspects or dict.fromkeys(run[:3] for run in item.conflict),
        caption=caption if item.complete else f"{caption} (incomplete)",
    )
