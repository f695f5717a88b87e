"""Draws puzzles, solutions and checks."""

from collections.abc import Iterable, Sequence
from typing import Literal, overload

from kakuro_cp.drawing import pages
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import PICTURE_TYPES, file_content
from kakuro_cp.drawing.terminal import terminal_text
from kakuro_cp.errors import OptionError, require_choice

Drawables = Drawable | Sequence[Drawable]


@overload
def render(
    items: Drawables,
    to: Literal["text", "svg"] = ...,
    *,
    titles: Sequence[str] = ...,
    answers: Sequence[Drawable] = ...,
    paper: str = ...,
    width: int | None = ...,
) -> str: ...
@overload
def render(
    items: Drawables,
    to: str,
    *,
    titles: Sequence[str] = ...,
    answers: Sequence[Drawable] = ...,
    paper: str = ...,
    width: int | None = ...,
) -> str | bytes: ...
def render(
    items: Drawables,
    to: str = "text",
    *,
    titles: Sequence[str] = (),
    answers: Sequence[Drawable] = (),
    paper: str = "a4",
    width: int | None = None,
) -> str | bytes:
    """Draw a puzzle empty, a `Result` solved, or a `Check` with its findings marked.

    `text` and `svg` give a string, `png` and `pdf` bytes. Text and PDF take several items, and
    a PDF prints `answers`, one per item, at the back. Text is kept within `width` characters.
    """
    require_choice("picture type", to, ("text", *PICTURE_TYPES))
    require_choice("paper", paper, pages.PAPERS)
    listed = list(items) if isinstance(items, Iterable) else [items]
    if not all(isinstance(item, Drawable) for item in (*listed, *answers)):
        raise OptionError("expected a Puzzle, a Result or a Check: call load on a path or a link")
    names = list(titles) or [""] * len(listed)
    if not listed or len(names) != len(listed) or len(answers) not in (0, len(listed)):
        raise OptionError("give at least one item, and either no titles and answers or one each")
    pictures = [
        item._picture()._replace(title=name) for item, name in zip(listed, names, strict=True)
    ]
    if to == "pdf":
        back = [
            answer._picture()._replace(title=f"Answer: {name or number}")
            for number, (answer, name) in enumerate(zip(answers, names, strict=False), 1)
        ]
        return file_content(pages.booklet(pictures, back, paper), to)
    if answers or (len(pictures) > 1 and to != "text"):
        raise OptionError(f"{to} holds one picture; use PDF for several puzzles or for answers")
    if to == "text":
        return "\n".join(terminal_text(picture, width) for picture in pictures)
    content = file_content([pages.cropped(pictures[0])], to)
    return content.decode() if to == "svg" else content
