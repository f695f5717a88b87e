"""The size of a page, and its margins. Lengths are in points."""

import re
from typing import NamedTuple

from kakuro_cp.errors import OptionError

PAPERS = {"a4": (595.28, 841.89), "a5": (419.53, 595.28), "letter": (612.0, 792.0)}
POINTS = {"in": 72.0, "mm": 72 / 25.4}
_NUMBER = r"([0-9]{0,6}\.?[0-9]{1,6})"
_SHORTEST_SIDE, _LONGEST_SIDE = 3 * POINTS["in"], 50 * POINTS["in"]


class Paper(NamedTuple):
    """A page's size. `binding` is extra room on its inner side.

    If `may_turn`, a page with one wide grid is turned to landscape. That is off for a custom size
    or a binding margin, since such pages are meant to be bound as a book.
    """

    width: float
    height: float
    binding: float
    may_turn: bool

    @property
    def edge(self) -> float:
        return min(36.0, 0.07 * min(self.width, self.height))

    def left(self, page: int) -> float:
        """The left edge of this page's usable width. Page 1 is a right-hand page."""
        return self.binding if page % 2 else 0.0

    def turned(self) -> "Paper":
        return self._replace(width=self.height, height=self.width)


def paper_of(size: str, margin: str | None = None) -> Paper:
    name = str(size).lower()
    width, height = PAPERS.get(name) or _trim_size(name)
    binding = 0.0 if margin is None else _length(str(margin).lower())
    if binding > width / 3:
        raise OptionError(f"a margin of {margin} takes over a third of the page's width")
    return Paper(width, height, binding, may_turn=name in PAPERS and not binding)


def _trim_size(size: str) -> tuple[float, float]:
    if not (match := re.fullmatch(rf"{_NUMBER} ?[x\u00d7] ?{_NUMBER} ?(in|mm)", size)):
        choices = f"{', '.join(PAPERS)}, or a size like 6x9in or 148x210mm"
        raise OptionError(f"unknown paper {size!r}: choose {choices}")
    width, height = (float(side) * POINTS[match[3]] for side in (match[1], match[2]))
    if min(width, height) < _SHORTEST_SIDE or max(width, height) > _LONGEST_SIDE:
        raise OptionError(f"each side of the paper must be 3 to 50 in (77 to 1270 mm), not {size}")
    return width, height


def _length(margin: str) -> float:
    if margin == "0":
        return 0.0
    if not (match := re.fullmatch(rf"{_NUMBER} ?(in|mm)", margin)):
        raise OptionError(f"expected a margin like 0.5in or 12mm, not {margin!r}")
    return float(match[1]) * POINTS[match[2]]
