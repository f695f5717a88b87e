"""What a page shows. Its script knows none of Kakuro's rules, and only draws these types.

A *frame* is one state of the grid, with its text. A *square* is a cell's place in reading order,
from 0, with black cells counted.
"""

from collections.abc import Iterable, Mapping
from typing import Literal, NotRequired, TypedDict

from kakuro_cp.cells import Cell, Run
from kakuro_cp.puzzle import Puzzle


class Node(TypedDict):
    """A frame's node in the search tree. Its parent is the frame's `base`.

    Only a node with no solution drawn below it has a `fate`, which says whether the search there
    failed or was left unfinished. The viewer may fold such a subtree into one triangle.
    """

    shape: Literal["circle", "ring", "square", "diamond", "open"]
    label: str
    fate: NotRequired[Literal["failed", "unfinished"]]


class Frame(TypedDict, total=False):
    """The grid of the earlier frame `base`, or an empty one, with new `contents` by square.

    A content is pencil marks such as "124", or a digit written large, such as "=4". The rest is
    for this frame alone: marks `struck` out, the square in `focus`, squares `used` or `failed`,
    the `text`, `notes` that lead up to it, and a `table` of named rows of digits.
    A frame with a `chapter` gets a button of that name.
    """

    base: int
    contents: dict[int, str]
    struck: dict[int, str]
    focus: int
    used: list[int]
    failed: list[int]
    text: str
    notes: list[str]
    table: list[tuple[str, str]]
    node: Node
    chapter: str


class Topic(TypedDict):
    """A cell, a run or another item that the reader can select on the page.

    The reader picks it from a list, or clicks its `square`. In a square with clues, `half` says
    which to click: "across" or "down". Selecting a topic lights up the squares `used`, and shows
    its `text` and then that of the `related` topics.
    """

    name: str
    text: str
    used: list[int]
    square: NotRequired[int]
    half: NotRequired[str]
    related: NotRequired[list[int]]


class Squares:
    """Turns a puzzle's cells, runs and digits into the viewer's terms."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._cols = puzzle.cols

    def of(self, cell: Cell) -> int:
        return (cell[0] - 1) * self._cols + cell[1] - 1

    def of_runs(self, runs: Iterable[Run]) -> list[int]:
        cells = (cell for run in runs for cell in (run.clue_cell, *run.cells) if min(cell) > 0)
        return sorted(set(map(self.of, cells)))

    def marks(self, digits: Mapping[Cell, Iterable[int]]) -> dict[int, str]:
        return {self.of(cell): "".join(map(str, each)) for cell, each in digits.items()}

    def contents(self, candidates: Mapping[Cell, Iterable[int]]) -> dict[int, str]:
        """The cells' candidates as a frame's contents. A cell's only candidate is written large."""
        marks = self.marks(candidates).items()
        return {square: f"={each}" if len(each) == 1 else each for square, each in marks}
