"""A placement and its reasons, as a player is given them."""

from dataclasses import dataclass

from kakuro_cp.cells import Cell, Run
from kakuro_cp.logic import phrases
from kakuro_cp.logic.ladder import LADDER
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import runs_through
from kakuro_cp.wording.records import Record, run_records
from kakuro_cp.wording.words import at_most, listing

_RUNS_IN_A_NUDGE = 4


@dataclass(frozen=True, slots=True)
class Elimination:
    """Candidates that one technique removes: pairs of a cell and its lost digits.

    It follows from the clues of `runs` and the candidates of the cells that it `reads`. Each step
    starts afresh with 1 to 9 in every cell, so a cell's first elimination in a step also lists the
    digits that are already placed in its runs.
    """

    technique: str
    removed: tuple[tuple[Cell, tuple[int, ...]], ...]
    text: str
    runs: tuple[Run, ...] = ()
    reads: tuple[Cell, ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    """A placement. `technique` is the hardest among the eliminations that it needs.

    `runs` are those that it uses. In a nudge, `digit` is 0 and there are no eliminations.
    """

    row: int
    col: int
    digit: int
    technique: str
    text: str
    eliminations: tuple[Elimination, ...]
    runs: tuple[Run, ...] = ()

    def to_dict(self) -> Record:
        """The step as it stands in the record of `hint --json`."""
        eliminations = [
            {
                "technique": each.technique,
                "removed": [
                    {"row": row, "col": col, "digits": list(digits)}
                    for (row, col), digits in each.removed
                ],
                "text": each.text,
            }
            for each in self.eliminations
        ]
        return {
            "row": self.row,
            "col": self.col,
            "digit": self.digit or None,
            "technique": self.technique,
            "text": self.text,
            "eliminations": eliminations,
            "runs": run_records(self.runs),
        }


def as_nudge(full: Step) -> Step:
    names = at_most(_RUNS_IN_A_NUDGE, [phrases.run_name(run) for run in full.runs], "more runs")
    where = f"Look at r{full.row}c{full.col}" + (f", with {listing(names)}" if names else "")
    text = f"{where}.\nTechnique: {full.technique} ({LADDER[full.technique].gist})."
    return Step(full.row, full.col, 0, full.technique, text, (), full.runs)


def needed_for_last(puzzle: Puzzle, steps: list[Step]) -> list[Step]:
    """Keep the last step, and the earlier ones that place a digit which a kept step relies on."""
    through = runs_through(puzzle)
    kept, seen = [], {(steps[-1].row, steps[-1].col)}
    for step in reversed(steps):
        if (step.row, step.col) in seen:
            kept.append(step)
            runs = list(step.runs)
            if step.technique != "naked-single":
                for each in step.eliminations:
                    cells = (*each.reads, *dict(each.removed))
                    runs += [run for cell in cells for run in through[cell]]
            seen.update(cell for run in runs for cell in run.cells)
    return kept[::-1]
