"""Writes a puzzle in another format, or refuses: nothing is dropped."""

from kakuro_cp.errors import OptionError, require_choice
from kakuro_cp.formats.table import FORMATS, WRITABLE, Format
from kakuro_cp.puzzle import BLANK, Grid, Puzzle


def convert(puzzle: Puzzle, to: str = "contest", *, solution: Grid | None = None) -> str:
    """The puzzle's text in a format, with the digits of `solution` if one is given.

    A format that needs a black top row and left column gets them added where they are missing.
    """
    if to == "penpa":
        raise OptionError("Penpa+ links cannot be written; Penpa+ imports the puzzlink format")
    require_choice("format", to, WRITABLE)
    target = FORMATS[to]
    if lost := what_is_lost(target, puzzle, solution is not None):
        able = [n for n in WRITABLE if not what_is_lost(FORMATS[n], puzzle, solution is not None)]
        advice = f"; use {' or '.join(able)}" if able else ""
        raise OptionError(f"the {to} format cannot hold {lost}{advice}")
    if target.needs_frame and any(sides := missing_frame(puzzle)):
        top, left = sides
        squares = [[BLANK] * left + list(line) for line in puzzle.squares]
        puzzle = Puzzle([[BLANK] * len(squares[0])] * top + squares)
        if solution is not None:
            solution = ((None,) * puzzle.cols,) * top + tuple((None,) * left + s for s in solution)
    assert target.write is not None
    return target.write(puzzle, solution)


def missing_frame(puzzle: Puzzle) -> tuple[bool, bool]:
    """Whether white cells reach the top edge, and the left edge."""
    return any(run.row == 0 for run in puzzle.runs), any(run.col == 0 for run in puzzle.runs)


def what_is_lost(target: Format, puzzle: Puzzle, solved: bool) -> str | None:
    if any(puzzle.givens) and not target.holds_givens:
        return "givens"
    if solved and not target.holds_solution:
        return "a solution"
    for run in puzzle.runs:
        if (run.clue or 0) > target.max_sum:
            return f"the sum {run.clue} of {run.name}"
    return None
