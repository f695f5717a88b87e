"""Finds one cell of the wrong colour: typed white where it is black, or the other way round."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import product

from kakuro_cp.cells import BLANK, WHITE, Cell
from kakuro_cp.checking.report import WrongColour
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import InputError
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle

# A large grid has thousands of cells to try, so the search ends after this much work.
_TURNS, _TURNS_PER_FLIP = 1000, 50
# Making a puzzle of this many cells takes about as long as a turn.
_CELLS_PER_TURN = 500


def wrong_colours(
    puzzle: Puzzle, suspects: Collection[Cell], budget: Budget
) -> Iterator[WrongColour]:
    """Yield each change of one cell's colour that gives a solution, and leaves its runs clued.

    Cells in the rows and columns of the `suspects` are tried first.
    """
    rows, cols = {row for row, _ in suspects}, {col for _, col in suspects}
    cells = sorted(_flippable(puzzle), key=lambda cell: -(cell[0] in rows) - (cell[1] in cols))
    effort = WorkBudget(budget, _TURNS)
    for row, col in cells:
        if effort.turns <= 0:
            return
        effort.spend(len(puzzle.cells) / _CELLS_PER_TURN)
        squares = list(map(list, puzzle.squares))
        is_white = squares[row - 1][col - 1] == WHITE
        squares[row - 1][col - 1] = BLANK if is_white else WHITE
        with suppress(InputError, WorkLimitError):
            search = Adaptive(Puzzle(squares), WorkBudget(effort, _TURNS_PER_FLIP))
            if found := search.count_to_two():
                yield WrongColour(row, col, "black" if is_white else "white", found == 1)


def _flippable(puzzle: Puzzle) -> Iterator[Cell]:
    """The cells that can change colour without making a run that has no clue.

    A white one must end both of its runs, and a black one must follow the ends of two clued runs.
    """
    across = {run.cells[-1]: run for run in puzzle.runs if run.direction == "across"}
    down = {run.cells[-1]: run for run in puzzle.runs if run.direction == "down"}
    for row, col in product(range(1, puzzle.rows + 1), range(1, puzzle.cols + 1)):
        square = puzzle.squares[row - 1][col - 1]
        if square == WHITE and (row, col) in across and (row, col) in down:
            yield row, col
        elif square == BLANK:
            before = across.get((row, col - 1)), down.get((row - 1, col))
            if all(run and run.clue for run in before):
                yield row, col
