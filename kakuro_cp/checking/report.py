"""What a check proved."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakuro_cp.cells import Direction, Grid, Run
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.puzzle import Puzzle


class Ambiguity(NamedTuple):
    row: int
    col: int
    digits: tuple[int, ...]


class Given(NamedTuple):
    row: int
    col: int
    digit: int


class Repair(NamedTuple):
    """One changed clue that makes the puzzle solvable."""

    row: int
    col: int
    direction: Direction
    clue: int
    should_be: int
    unique: bool


@dataclass(frozen=True)
class Check(Drawable):
    """What was proved about a puzzle. Lists may be cut short by time unless it is `complete`.

    With several solutions, `ambiguous` has every cell that varies, and `givens` would leave only
    `solution`. With none, `conflict` is a minimal set of clues that cannot hold along with
    `conflict_givens`, and `drop` has the fewest clues to remove when there are no `repairs`.
    Rubbing out any one of `suspect_givens` also leaves a solution. `notes` has likely slips.
    """

    puzzle: Puzzle
    status: Literal["unique", "multiple", "unsolvable", "unknown"]
    solution: Grid | None = None
    ambiguous: tuple[Ambiguity, ...] = ()
    givens: tuple[Given, ...] = ()
    reason: str | None = None
    conflict: tuple[Run, ...] = ()
    conflict_givens: tuple[Given, ...] = ()
    repairs: tuple[Repair, ...] = ()
    drop: tuple[Run, ...] = ()
    complete: bool = True
    exactly_two: bool = False
    suspect_givens: tuple[Given, ...] = ()
    notes: tuple[str, ...] = ()

    def _picture(self) -> Picture:
        suspects: dict[tuple[int, int, str], int | None] = {
            repair[:3]: repair.should_be for repair in reversed(self.repairs)
        }
        fault = "change one red clue" if suspects else "red clues conflict"
        caption = {
            "unique": "The solution is unique",
            "multiple": "Several solutions: the yellow cells vary",
            "unsolvable": f"No solution: {fault}",
            "unknown": "No verdict in time",
        }[self.status]
        return Picture(
            self.puzzle.squares,
            self.solution,
            {(row, col): digits for row, col, digits in self.ambiguous},
            suspects or dict.fromkeys(run[:3] for run in self.conflict),
            caption=caption if self.complete else f"{caption} (incomplete)",
        )
