"""Makes a setter's draft unique, by changing as few of its digits as can be found."""

import math
import random
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from threading import Event
from typing import Literal, NamedTuple

from kakuro_cp.cells import Cell, Grid
from kakuro_cp.dfs import Adaptive
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Mark, Picture
from kakuro_cp.errors import TimeLimitError, VerificationError, require_range
from kakuro_cp.formats.writing import convert
from kakuro_cp.generator.nearest_unique import NearestUniqueSearch
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.logic.grade import Grade, grade_unique
from kakuro_cp.puzzle import Answer, Puzzle, require_puzzle, with_frame, with_sums, without_givens
from kakuro_cp.puzzle.rules import solution_digits, verified_grid
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, grid_record, plain

# The search gets this share of the time limit. The rest is for proving and grading its result.
_SEARCH_SHARE = 0.85
_SOLUTIONS_TRIED = 32
_PATIENCE_WITHOUT_A_LIMIT = 10


class Change(NamedTuple):
    row: int
    col: int
    digit: int
    was: int


@dataclass(frozen=True, slots=True)
class Tightened(Drawable, YesOrNo):
    """If `unique`, `puzzle` is proved so and has no givens. Otherwise it is the draft.

    `changes` lead to `solution` from the setter's digits, or from one solution of the draft.
    """

    puzzle: Puzzle
    status: Literal["unique", "unsolvable", "unknown"]
    solution: Grid | None = None
    changes: tuple[Change, ...] = ()
    grade: Grade | None = None

    def to_dict(self) -> Record:
        """The record that `tighten --json` prints, without the file's name (`source`)."""
        return {
            "status": self.status,
            "grid": grid_record(self.solution),
            "changes": plain(self.changes),
            "grade": self.grade.grade if self.grade else None,
            "score": self.grade.score if self.grade else None,
            "puzzle": convert(self.puzzle) if self.solution else None,
        }

    def _picture(self) -> Picture:
        marks: dict[Cell, Mark] = {(change.row, change.col): "goal" for change in self.changes}
        return Picture(self.puzzle.squares, self.solution, marks=marks)


def tighten(
    puzzle: Puzzle,
    digits: Answer | None = None,
    *,
    time_limit: float | None = DEFAULT_SECONDS,
    seed: int = 0,
    cancel: Event | None = None,
) -> Tightened:
    """A unique puzzle without givens on the same pattern, near the solution `digits` if given.

    It stops when it has long found nothing better, or at the limit with its best so far.
    A limit above the default makes it look longer, in proportion.
    """
    require_puzzle(puzzle)
    rng, budget = random.Random(require_range("the seed", seed, 0)), Budget(time_limit, cancel)
    layout = without_givens(with_frame(puzzle))
    try:
        if digits is not None:
            originals = [solution_digits(puzzle, digits, "the grid of digits")]
        elif not (
            originals := list(islice(Adaptive(puzzle, budget).solutions(), _SOLUTIONS_TRIED))
        ):
            return Tightened(puzzle, "unsolvable")
        draft = puzzle if len(originals) > 1 else None
        search = NearestUniqueSearch(layout, draft, originals, rng, budget.share(_SEARCH_SHARE))
        with suppress(TimeLimitError):
            search.run(_patience(time_limit))
        if search.best is None:
            return Tightened(puzzle, "unknown")
        original, fill = search.best
        tight = with_sums(layout, fill)
        if Adaptive(tight, budget, seed=1).count_to_two() != 1:
            raise VerificationError("two searches disagree on whether the puzzle is unique")
    except TimeLimitError:
        return Tightened(puzzle, "unknown")
    graded = None
    with suppress(TimeLimitError):
        graded = grade_unique(tight, budget)
    cells = zip(layout.cells, fill, original, strict=True)
    changes = tuple(Change(*cell, digit, was) for cell, digit, was in cells if digit != was)
    return Tightened(tight, "unique", verified_grid(tight, fill, "tighten"), changes, graded)


def _patience(time_limit: float | None) -> float:
    if time_limit is None or math.isinf(time_limit):
        return _PATIENCE_WITHOUT_A_LIMIT
    return max(1, time_limit / DEFAULT_SECONDS)
