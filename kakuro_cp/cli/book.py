"""What `render` and `generate` share about pages: their options, headings and order."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import kakuro_cp
from kakuro_cp.cli.console import Activity, note_if, tell
from kakuro_cp.cli.idle import Need
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import PICTURE_TYPES, require_matplotlib
from kakuro_cp.drawing.files import require_printable
from kakuro_cp.drawing.paper import POINTS, paper_of
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Result
from kakuro_cp.wording.words import at_most, listing

# Smaller cells leave no room for a pencil.
_LEAST_MM = 5
# A grade and a check of uniqueness only label a picture, so each gets no more time than this.
JUDGING_SECONDS = 5.0


class Style(NamedTuple):
    title: str
    per_page: int
    paper: str
    labels: bool
    margin: str | None

    def check(self, kind: str) -> None:
        """Refuse the options that this kind of output cannot follow, before any work."""
        paper_of(self.paper, self.margin)
        if kind in PICTURE_TYPES:
            require_matplotlib()
        require_printable(self.title, kind)

    def render(self, items: Sequence[Drawable], kind: str, **more: Any) -> str | bytes:
        if kind == "pdf" and self.per_page > 1:
            from kakuro_cp.drawing.pages import cell_side

            pictures = (item._picture()._replace(title="1") for item in items)
            paper = paper_of(self.paper, self.margin)
            side = min(cell_side(each, paper, self.per_page) for each in pictures) / POINTS["mm"]
            note_if(side < _LEAST_MM, f"some cells are {side:.0f} mm wide; try a lower --per-page")
        with Activity("Drawing", len(items)) as bar:
            return kakuro_cp.render(items, kind, on_page=bar.reach, **self._asdict(), **more)


def page_needs(kind: str) -> dict[Need, bool]:
    return {Need.PDF: kind == "pdf", Need.PICTURE: kind in ("text", *PICTURE_TYPES)}


def headings(labels: Sequence[str]) -> list[str]:
    return [f"{number}. {label}" for number, label in enumerate(labels, 1)]


def with_uniqueness(result: Result, time_limit: float = JUDGING_SECONDS) -> Result:
    """Search longer if `unique` is open, since a printed answer passes for the only one."""
    if result.solution is None or result.unique is not None:
        return result
    found = kakuro_cp.count(result.puzzle, limit=2, time_limit=time_limit)
    if found.count > 1 or found.exact:
        return replace(result, unique=found.count == 1)
    return result


def note_repeats(puzzles: Sequence[Puzzle]) -> None:
    """Note any puzzle that is in the book twice, as happens when two batches share a seed."""
    first: dict[object, int] = {}
    repeats = []
    for number, puzzle in enumerate(puzzles, 1):
        if (earlier := first.setdefault(puzzle.squares, number)) != number:
            repeats.append(f"number {number} repeats number {earlier}")
    if repeats:
        tell(f"note: in this book, {listing(at_most(5, repeats))}")
