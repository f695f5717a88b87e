"""A player's pencil marks, and what one technique concludes from them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from typing import NamedTuple

from kakuro_cp.cells import ALL_DIGITS, bit, cell_name
from kakuro_cp.propagation.can_mask import DIGIT_SUM, can_mask, digit_sets
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import crossing_runs


class Rest(NamedTuple):
    """What is left of a run: its empty cells, the digits placed, and the sum still to make."""

    cells: list[int]
    used: int
    total: int | None

    def sets(self) -> list[int]:
        return [each for each in digit_sets(len(self.cells), self.total) if not each & self.used]


class Marks:
    """Each cell's candidates as a mask, and its `placed` digit or 0.

    Cells and runs are known by their indices in the puzzle. A placed cell has only its own digit as
    a candidate.
    """

    def __init__(self, puzzle: Puzzle, digits: Sequence[int]) -> None:
        self.puzzle = puzzle
        self.runs = puzzle.runs
        self.placed = list(digits)
        self.candidates = [bit(digit) if digit else ALL_DIGITS for digit in digits]
        self.crossing = crossing_runs(puzzle)

    def copy(self) -> "Marks":
        twin = copy(self)
        twin.placed, twin.candidates = self.placed[:], self.candidates[:]
        return twin

    def strike_out(self, removals: Mapping[int, int]) -> None:
        for cell, mask in removals.items():
            self.candidates[cell] &= ~mask

    def name(self, cell: int) -> str:
        return cell_name(self.puzzle.cells[cell])

    def rest(self, run: int) -> Rest:
        cells, used = [], 0
        for cell in self.runs[run].indices:
            if self.placed[cell]:
                used |= self.candidates[cell]
            else:
                cells.append(cell)
        clue = self.runs[run].clue
        return Rest(cells, used, None if clue is None else clue - DIGIT_SUM[used])

    def allowed_by(self, run: int) -> int:
        """The digits of the sets that complete the run."""
        rest = self.rest(run)
        return can_mask(len(rest.cells), rest.used, self.runs[run].clue)

    def empty_cells(self, runs: Iterable[int]) -> list[int]:
        cells = {cell for run in runs for cell in self.runs[run].indices}
        return sorted(cell for cell in cells if not self.placed[cell])

    def outside(self, cells: Iterable[int], allowed: int) -> dict[int, int]:
        """The candidates of these cells that are not in `allowed`."""
        return {cell: extra for cell in cells if (extra := self.candidates[cell] & ~allowed)}


class Deduction(NamedTuple):
    """Candidates to remove, as a mask by cell.

    It follows from the clues of `runs` and the candidates of the cells in `reads`. `reason` says,
    on demand, why one cell loses some of these digits. `again` repeats the same reasoning on other
    marks. If it `is_placement`, its reason ends by saying which digit the cell must take.
    """

    technique: str
    runs: Sequence[int]
    reads: Sequence[int]
    removals: dict[int, int]
    reason: Callable[[int, int], str]
    again: Callable[[Marks], Iterable["Deduction"]]
    is_placement: bool = False
