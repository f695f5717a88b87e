"""The pencil marks that a step relies on, as they stand after each of its eliminations."""

from collections.abc import Iterator

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Cell
from kakuro_cp.drawing.picture import Pencil
from kakuro_cp.logic.steps import Step
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import runs_through


class PencilMarks:
    """Works out the candidates to show beside each line of a hint.

    `digits` has the digit placed in each white cell so far, or 0.
    """

    def __init__(self, puzzle: Puzzle, digits: list[int]) -> None:
        self._placed = dict(zip(puzzle.cells, digits, strict=True))
        self._runs_through = runs_through(puzzle)

    def place(self, step: Step) -> None:
        self._placed[step.row, step.col] = step.digit

    def by_elimination(self, step: Step) -> Iterator[dict[Cell, Pencil]]:
        """For each elimination of the step, yield the marks of all cells mentioned so far.

        The candidates that this elimination removes are struck out.
        """
        left: dict[Cell, tuple[int, ...]] = {}
        for elimination in step.eliminations:
            removed = dict(elimination.removed)
            marks = {cell: Pencil(kept) for cell, kept in left.items()}
            for cell in (*elimination.reads, *removed):
                before, lost = left.get(cell) or self._unplaced(cell), removed.get(cell, ())
                marks[cell] = Pencil(
                    kept=tuple(digit for digit in before if digit not in lost),
                    struck=tuple(digit for digit in before if digit in lost),
                )
            left = {cell: pencil.kept for cell, pencil in marks.items()}
            yield marks

    def of_step(self, step: Step) -> dict[Cell, Pencil]:
        """The marks of all cells that the step mentions, with its removals struck out."""
        stages = list(self.by_elimination(step))
        last = stages[-1] if stages else {}
        return {
            cell: Pencil(kept, tuple(digit for digit in self._unplaced(cell) if digit not in kept))
            for cell, (kept, _) in last.items()
        }

    def _unplaced(self, cell: Cell) -> tuple[int, ...]:
        placed = {self._placed[other] for run in self._runs_through[cell] for other in run.cells}
        return tuple(digit for digit in DIGITS[ALL_DIGITS] if digit not in placed)
