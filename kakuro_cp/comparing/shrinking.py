"""Cuts a puzzle on which a contender fails down to one that a person can debug by eye.

The cuts are made in a *draft*, which is a grid of digits whose sums are the clues.
"""

import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from kakuro_cp import dfs
from kakuro_cp.cells import ALL_DIGITS, BLANK, DIGITS, WHITE, Cell, Run, mask_of
from kakuro_cp.errors import InputError, OptionError, TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, with_clues
from kakuro_cp.puzzle.rules import broken_rules
from kakuro_cp.solving.attempt import Attempt, Fault

# When no cell can be removed as the digits stand, each removal is tried with this many sets of new
# random digits.
_REFILLS = 4
_SOLVING_SECONDS = 10.0

Runner = Callable[[Puzzle, Budget], Attempt]


class _White(NamedTuple):
    """A white cell's digit, and the across and down run that it had in the original puzzle."""

    digit: int
    runs: tuple[Run, ...]


class _Draft(NamedTuple):
    """A grid of digits that is being cut down.

    Clues are worked out from the digits after each cut, so a solvable puzzle stays solvable.
    """

    rows: int
    cols: int
    cells: dict[Cell, _White]

    def without(self, black: list[Cell]) -> "_Draft":
        return self._replace(cells={c: w for c, w in self.cells.items() if c not in black})

    def without_row(self, gone: int) -> "_Draft":
        cells = {(_closed_up(r, gone), c): w for (r, c), w in self.cells.items() if r != gone}
        return _Draft(self.rows - 1, self.cols, cells)

    def without_col(self, gone: int) -> "_Draft":
        cells = {(r, _closed_up(c, gone)): w for (r, c), w in self.cells.items() if c != gone}
        return _Draft(self.rows, self.cols - 1, cells)


def _closed_up(number: int, gone: int) -> int:
    return number - 1 if number > gone else number


class Shrinker:
    """Looks for ever smaller puzzles on which a contender fails as it did on the first.

    `puzzle` is the smallest one so far, and `fault` says how the contender failed on it.
    """

    def __init__(
        self, runner: Runner, puzzle: Puzzle, fault: Fault, time_limit: float | None
    ) -> None:
        self.puzzle, self.fault = puzzle, fault
        self._run = runner
        self._time_limit = time_limit
        self._rng = random.Random(0)
        self._tried = {puzzle}
        digits = _starting_digits(puzzle)
        # How much each clue exceeds the sum of those digits. It is 0 if they are a
        # solution. Carrying it along keeps the smaller puzzles wrong in the same way.
        self._excess = {
            run: None if run.clue is None else run.clue - sum(digits[cell] for cell in run.indices)
            for run in puzzle.runs
        }
        whites = {cell: _White(digit, ()) for cell, digit in zip(puzzle.cells, digits, strict=True)}
        for run in puzzle.runs:
            for cell in run.cells:
                whites[cell] = whites[cell]._replace(runs=(*whites[cell].runs, run))
        self._draft = _Draft(puzzle.rows, puzzle.cols, whites)

    def shrink(self) -> None:
        """Cut the puzzle down step by step, until no smaller one fails in the same way.

        The cheapest and largest steps are tried first.
        """
        steps = (self._cropped, self._blackened, self._refilled)
        while any(self._take_one(step) for step in steps):
            pass

    def _take_one(self, step: Callable[[], Iterator[_Draft]]) -> bool:
        for draft in step():
            puzzle = self._puzzle_of(draft)
            if puzzle is None or puzzle in self._tried:
                continue
            self._tried.add(puzzle)
            try:
                ruling = self._run(puzzle, Budget(self._time_limit))
            except OptionError:
                continue  # The user's encoding raised an exception, which is another failure.
            if ruling.fault and ruling.fault.symptom == self.fault.symptom:
                self._draft, self.puzzle, self.fault = draft, puzzle, ruling.fault
                return True
        return False

    def _cropped(self) -> Iterator[_Draft]:
        """Yield the draft without some rows or columns: half of them, a quarter, and so on."""
        draft = self._draft
        size = max(draft.rows, draft.cols) // 2
        while size:
            for count, cut in ((draft.rows, _Draft.without_row), (draft.cols, _Draft.without_col)):
                for first in range(count - size + 1, 1, -size):
                    smaller = draft
                    for _ in range(size):
                        smaller = cut(smaller, first)
                    yield smaller
            size //= 2

    def _blackened(self) -> Iterator[_Draft]:
        """Yield the draft with some white cells made black: half of them, a quarter, and so on."""
        cells = sorted(self._draft.cells)
        size = len(cells) // 2
        while size:
            for start in range(0, len(cells), size):
                yield self._draft.without(cells[start : start + size])
            size //= 2

    def _refilled(self) -> Iterator[_Draft]:
        """Yield the draft with one cell made black, and new random digits in the others."""
        for _ in range(_REFILLS):
            for cell in sorted(self._draft.cells):
                draft = self._draft.without([cell])
                if (layout := _layout(draft)) is not None:
                    yield self._with_other_digits(draft, layout)

    def _with_other_digits(self, draft: _Draft, layout: Puzzle) -> _Draft:
        cells = dict(draft.cells)
        for cell in layout.cells:
            peers = [peer for run in layout.runs if cell in run.cells for peer in run.cells]
            taken = mask_of(cells[peer].digit for peer in peers if peer != cell)
            cells[cell] = cells[cell]._replace(digit=self._rng.choice(DIGITS[ALL_DIGITS & ~taken]))
        return draft._replace(cells=cells)

    def _puzzle_of(self, draft: _Draft) -> Puzzle | None:
        """The draft's puzzle, or None if a cut has made a run repeat a digit or spoilt a clue."""
        if (layout := _layout(draft)) is None:
            return None
        if any(broken_rules(layout, [draft.cells[cell].digit for cell in layout.cells])):
            return None
        clues = {}
        owed = dict(self._excess)
        for run in layout.runs:
            across, down = draft.cells[run.cells[0]].runs
            origin = across if run.direction == "across" else down
            if (excess := owed[origin]) is not None and not run.starts_at_edge:
                clues[run] = excess + sum(draft.cells[cell].digit for cell in run.cells)
                owed[origin] = 0
        return with_clues(layout, clues) if all(0 < clue < 100 for clue in clues.values()) else None


def _layout(draft: _Draft) -> Puzzle | None:
    """The draft's pattern without clues, or None if it has no white cell or too long a run."""
    rows = (
        [WHITE if (row, col) in draft.cells else BLANK for col in range(1, draft.cols + 1)]
        for row in range(1, draft.rows + 1)
    )
    try:
        return Puzzle(rows) if draft.cells else None
    except InputError:
        return None


def _starting_digits(puzzle: Puzzle) -> list[int]:
    """A solution or, if none is found in time, digits that count up along each row and column."""
    with suppress(TimeLimitError):
        if solution := dfs.Adaptive(puzzle, Budget(_SOLVING_SECONDS)).first():
            return solution
    return [(row + col) % 9 + 1 for row, col in puzzle.cells]
