"""Draws puzzles, their solutions, and what `check`, `hint` and `propagate` found in them."""

from collections.abc import Callable, Iterable, Sequence
from typing import Literal, TypedDict, Unpack, overload

from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import PER_PAGE, PICTURE_TYPES
from kakuro_cp.drawing.files import book, require_printable, single_picture
from kakuro_cp.drawing.paper import paper_of
from kakuro_cp.drawing.terminal import terminal_text
from kakuro_cp.errors import (
    OptionError,
    require_choice,
    require_function,
    require_range,
    require_type,
)
from kakuro_cp.wording.escaping import printable

Drawables = Drawable | Sequence[Drawable]


class _Options(TypedDict, total=False):
    titles: Sequence[str]
    answers: Drawables
    paper: str
    margin: str | None
    width: int | None
    title: str
    per_page: int
    labels: bool
    progress: Sequence[Sequence[int | None]] | None
    on_page: Callable[[int, int], None] | None


@overload
def render(
    items: Drawables, to: Literal["text", "svg"] = ..., **options: Unpack[_Options]
) -> str: ...
@overload
def render(items: Drawables, to: str, **options: Unpack[_Options]) -> str | bytes: ...
def render(
    items: Drawables,
    to: str = "text",
    *,
    titles: Sequence[str] = (),
    answers: Drawables = (),
    paper: str = "a4",
    width: int | None = None,
    title: str = "",
    per_page: int = 1,
    labels: bool = False,
    progress: Sequence[Sequence[int | None]] | None = None,
    on_page: Callable[[int, int], None] | None = None,
    margin: str | None = None,
) -> str | bytes:
    """Draw a puzzle empty, a `Result` solved, or a `Check`, `Hint` or `Propagation` marked.

    `text` and `svg` give a string, `png` and `pdf` bytes. Text and PDF take several items, each
    headed by one of `titles`. A PDF prints `answers`, one per item, at the back, and a `title` for
    several is a title page with the rules. It calls `on_page(done, total)` as it goes. Text is kept
    within `width` characters. `labels` numbers the rows and columns, and `progress` is a player's
    digits for one puzzle. `paper` is a name or a size like `6x9in`, and a `margin` like `12mm` is
    extra room for the binding.
    """
    require_choice("picture type", to, ("text", *PICTURE_TYPES))
    require_type("titles", titles, Iterable, "a list of texts")
    require_function("on_page", on_page)
    if width is not None:
        width = require_range("the width", width, 0)
    sheet = paper_of(paper, margin)
    require_choice("number a page", str(per_page), [*map(str, PER_PAGE)])
    require_printable(title := str(title or ""), to)
    listed, answers = (
        [*each] if isinstance(each, Iterable) else [each] for each in (items, answers)
    )
    if not all(isinstance(item, Drawable) for item in (*listed, *answers)):
        raise OptionError(
            "expected a Puzzle, a Result, a Check, a Hint or a Propagation: "
            "call load on a path or a link"
        )
    names = [str(name or "") for name in titles] or [""] * len(listed)
    if not listed or len(names) != len(listed) or len(answers) not in (0, len(listed)):
        raise OptionError("give at least one item, and either no titles and answers or one each")
    if progress is not None and len(listed) > 1:
        raise OptionError("progress is for one puzzle")
    if len(listed) == 1:
        names, title = [title or names[0]], ""
    drawn = [item._picture() if progress is None else item._with(progress) for item in listed]
    pictures = [
        each._replace(title=name, labels=labels) for each, name in zip(drawn, names, strict=True)
    ]
    if to == "pdf":
        back = [
            each._picture()._replace(
                title=f"Answer: {name or number}", labels=labels, in_black=True
            )
            for number, (each, name) in enumerate(zip(answers, names, strict=False), 1)
        ]
        return book(title, pictures, back, sheet, int(per_page), on_page)
    if answers or (len(pictures) > 1 and to != "text"):
        raise OptionError(f"{to} holds one picture; use PDF for several puzzles or for answers")
    if to == "text":
        heading = [f"{printable(title)}\n"] if title else []
        return "\n".join([*heading, *(terminal_text(picture, width) for picture in pictures)])
    content = single_picture(pictures[0], to)
    return content.decode() if to == "svg" else content
