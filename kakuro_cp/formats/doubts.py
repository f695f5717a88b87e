"""What a typed grid may not leave open. Each test returns the error or its cell, or None.

A reader takes what is certain. Where a grid can be read in two ways, a guess could give the answer
to another puzzle, so it is refused with the place and what to type there.
"""

from collections.abc import Callable, Mapping, Sequence

from kakuro_cp.cells import Cell, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import quoted
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import down_excess, runs_through
from kakuro_cp.puzzle.rules import sum_range

# Each of these means white in one dialect and black in another.
_TWO_FACED = ("", "0", "-", "None", "null")

ErrorAt = Callable[[str, Cell], InputError]


def missing_frame(squares: Sequence[Sequence[Square]], error_at: ErrorAt) -> InputError | None:
    """A white cell in the top row or the left column, where only clues and black cells can be."""
    top = [col for col, square in enumerate(squares[0], 1) if isinstance(square, int)]
    left = [row for row, line in enumerate(squares, 1) if isinstance(line[0], int)]
    if top:
        line, clues, cell = "top row", "4\\", (1, top[0])
    elif left:
        line, clues, cell = "left column", "\\4", (left[0], 1)
    else:
        return None
    return error_at(
        f"this cell is read as white, so the {line} of clues seems to be missing; "
        f"a grid's {line} has only sums like {clues}, and # for a black cell",
        cell,
    )


def mixed_whites(marks: Mapping[Cell, str], error_at: ErrorAt) -> InputError | None:
    """An empty white cell whose mark may mean black, since others have another mark for white."""
    typed = list(marks.values())
    kinds = sorted(set(typed), key=lambda mark: (mark in _TWO_FACED, -typed.count(mark), mark))
    for cell, mark in marks.items():
        if mark in _TWO_FACED and mark != kinds[0]:
            usual = quoted(kinds[0]) if kinds[0] else "empty"
            this = quoted(mark) if mark else "an empty cell"
            return error_at(
                f"{this} could be black or white, since other white cells are {usual}; "
                "mark this one as they are, or type # if it is black",
                cell,
            )
    return None


def bare_sum(puzzle: Puzzle) -> Cell | None:
    """A given digit that is plainly a clue without its divider, as `4` for `4\\`.

    As a clue, it would have white cells on just one side, which can make that sum. And either its
    own runs have no clue, or it is exactly what the sums lack to balance.
    """
    if not any(puzzle.givens):
        return None
    excess, unclued = down_excess(puzzle.runs), {run for run in puzzle.runs if run.clue is None}
    if not excess and not unclued:
        return None
    crossing = runs_through(puzzle)
    for cell, digit in zip(puzzle.cells, puzzle.givens, strict=True):
        going_on = [run for run in crossing[cell] if run.cells[-1] != cell]
        if not digit or len(going_on) != 1:
            continue
        run, own_unclued = going_on[0], unclued.intersection(crossing[cell])
        can_be_a_clue = digit in sum_range(len(run.cells) - run.cells.index(cell) - 1)
        starts_them = all(each.cells[0] == cell for each in own_unclued)
        balances = own_unclued == unclued and excess == (
            -digit if run.direction == "down" else digit
        )
        if can_be_a_clue and starts_them and (len(own_unclued) == 2 or balances):
            return cell
    return None
