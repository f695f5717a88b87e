"""Pictures as SVG, PNG and PDF. The modules that need matplotlib are imported late."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from kakuro_cp.drawing.figures import file_content, own_style, require_drawable, require_matplotlib
from kakuro_cp.drawing.paper import Paper
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.errors import OptionError
from kakuro_cp.wording.escaping import printable

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MAX_TITLE = 200


def require_printable(title: str, kind: str) -> None:
    """Refuse text that no installed font can print.

    An SVG uses its viewer's fonts, and so passes.
    """
    if len(title) > MAX_TITLE:
        raise OptionError(f"the title has {len(title)} characters, over the limit of {MAX_TITLE}")
    if kind in ("png", "pdf") and not title.isascii():
        require_matplotlib()
        from kakuro_cp.drawing.fonts import unprintable

        with own_style():
            missing = unprintable(printable(title))
        if missing:
            raise OptionError(f"no installed font has the {missing[0]!r} of the title")


def single_picture(picture: Picture, kind: str) -> bytes:
    require_drawable(picture.rows, picture.cols)
    require_matplotlib()
    from kakuro_cp.drawing.pages import cropped

    with own_style(picture.title):
        return file_content([cropped(picture).as_figure()], kind)


def book(
    title: str,
    puzzles: Sequence[Picture],
    answers: Sequence[Picture],
    paper: Paper,
    per_page: int,
    on_page: Callable[[int, int], None] | None,
) -> bytes:
    for picture in (*puzzles, *answers):
        require_drawable(picture.rows, picture.cols)
    require_matplotlib()
    from kakuro_cp.drawing.cover import cover
    from kakuro_cp.drawing.pages import laid_out, paginated

    with own_style():
        pages = paginated(puzzles, answers, paper, per_page)
    title_pages = 1 if title else 0
    total = title_pages + len(pages)

    def figures() -> "Iterator[Figure]":
        if title:
            yield cover(title, len(puzzles), bool(answers), paper).as_figure()
        for number, page in enumerate(pages, 1 + title_pages):
            yield laid_out(page, paper, number, total > 1).as_figure()
            if on_page:
                on_page(number, total)

    with own_style(title, *(picture.title for picture in puzzles)):
        return file_content(figures(), "pdf", printable(title))
