"""A puzzle's connected parts. They share no run, so each can be solved or counted alone."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kakuro_cp.cells import BLANK, Black, Cell, Run, Square, cell_name
from kakuro_cp.puzzle.grid import Puzzle

_MOST_DENSE_CELLS = 150
# A part is dense if its runs have at least this many cells on average. With shorter runs, the digit
# balance of the CP-SAT models costs more time than it saves.
_DENSE_RUN_LENGTH = 5


def crossing_runs(puzzle: Puzzle) -> list[list[int]]:
    """For each white cell, the indices of its across and its down run."""
    crossing: list[list[int]] = [[] for _ in puzzle.cells]
    for number, run in enumerate(puzzle.runs):
        for cell in run.indices:
            crossing[cell].append(number)
    return crossing


def runs_through(puzzle: Puzzle) -> dict[Cell, list[Run]]:
    """For each white cell, by its row and column, its across run and its down run."""
    crossing = zip(puzzle.cells, crossing_runs(puzzle), strict=True)
    return {cell: [puzzle.runs[number] for number in numbers] for cell, numbers in crossing}


def runs_outwards(puzzle: Puzzle, start: int) -> list[int]:
    """The indices of the run `start` and of all runs that are connected to it, nearest first."""
    return _outwards(puzzle, crossing_runs(puzzle), start)


def connected_parts(puzzle: Puzzle) -> list[list[Run]]:
    """The runs, grouped so that no two groups share a cell."""
    crossing = crossing_runs(puzzle)
    seen: set[int] = set()
    parts = []
    for start in range(len(puzzle.runs)):
        if start not in seen:
            part = _outwards(puzzle, crossing, start)
            seen.update(part)
            parts.append([puzzle.runs[number] for number in sorted(part)])
    return parts


def _outwards(puzzle: Puzzle, crossing: list[list[int]], start: int) -> list[int]:
    reached, seen = [start], {start}
    for number in reached:
        for cell in puzzle.runs[number].indices:
            across, down = crossing[cell]
            other = down if number == across else across
            if other not in seen:
                seen.add(other)
                reached.append(other)
    return reached


def part_name(runs: list[Run]) -> str:
    """A part is known by its first cell, as in `part at r2c3`."""
    return f"part at {cell_name(runs[0].cells[0])}"


def is_dense(runs: list[Run]) -> bool:
    """Whether a part is small with long runs, so that most across runs meet most down runs."""
    cells = sum(len(run.cells) for run in runs) // 2
    return cells <= _MOST_DENSE_CELLS and 2 * cells >= _DENSE_RUN_LENGTH * len(runs)


def down_excess(runs: Iterable[Run]) -> int:
    """By how much the down clues add up to more than the across clues."""
    return sum((run.clue or 0) * (1 if run.direction == "down" else -1) for run in runs)


class Imbalance(NamedTuple):
    """A fully clued part whose across and down clues, which add the same cells, disagree."""

    runs: list[Run]
    across: int
    down: int


def imbalances(parts: list[list[Run]]) -> Iterator[Imbalance]:
    for part in parts:
        totals = {"across": 0, "down": 0}
        for run in part:
            if run.clue is None:
                break
            totals[run.direction] += run.clue
        else:
            if totals["across"] != totals["down"]:
                yield Imbalance(part, totals["across"], totals["down"])


def isolate(puzzle: Puzzle, runs: list[Run]) -> Puzzle:
    """One connected part, cropped, as a puzzle of its own. Its runs keep their order."""
    if len(runs) == len(puzzle.runs):
        return puzzle
    squares: dict[tuple[int, int], Square] = {}
    for run in runs:
        holder = squares.get((run.row, run.col))
        sums = holder if isinstance(holder, Black) else BLANK
        squares[run.row, run.col] = sums._replace(**{run.direction: run.clue})
        for cell, index in zip(run.cells, run.indices, strict=True):
            squares[cell] = puzzle.givens[index]
    rows = _span([row for row, _ in squares])
    cols = _span([col for _, col in squares])
    return Puzzle([squares.get((row, col), BLANK) for col in cols] for row in rows)


def _span(numbers: list[int]) -> range:
    """The rows or columns that these numbers cover.

    Row or column 0 is left out. It lies outside the grid, before a run that starts at the edge.
    """
    return range(max(1, min(numbers)), max(numbers) + 1)
