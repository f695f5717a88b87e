"""Writes a puzzle in another format, or refuses: no part of the puzzle is dropped."""

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError, OptionError, require_choice
from kakuro_cp.formats.registry import FORMATS, WRITABLE, codec
from kakuro_cp.puzzle import (
    Puzzle,
    answer_digits,
    digits_of,
    entered_grid,
    grid_of,
    require_puzzle,
    with_frame,
)


def convert(puzzle: Puzzle, to: str = "contest", *, solution: Grid | None = None) -> str:
    """The puzzle's text in a format, with the digits of `solution` if one is given.

    A format that needs a black top row and left column gets them added where they are missing. A
    player's entries are kept by a format that has a place for them.
    """
    require_puzzle(puzzle)
    require_room(to, puzzle, solution is not None)
    if solution is None and FORMATS[to].holds_entries:
        solution = entered_grid(puzzle)
    if solution is not None:
        try:
            solution = grid_of(puzzle, answer_digits(puzzle, solution))
        except InputError as error:
            raise OptionError(f"the solution does not fit the puzzle: {error}") from None
    if FORMATS[to].needs_frame and (framed := with_frame(puzzle)) is not puzzle:
        solution = solution and grid_of(framed, digits_of(puzzle, solution))
        puzzle = framed
    return codec(to).write(puzzle, solution)


def require_room(to: str, puzzle: Puzzle, solved: bool) -> None:
    """Refuse a format that would lose something, naming those that would not."""
    if to == "penpa":
        raise OptionError("Penpa+ links cannot be written; Penpa+ imports the puzzlink format")
    require_choice("format", to, WRITABLE)
    if lost := what_is_lost(to, puzzle, solved):
        able = [n for n in WRITABLE if not what_is_lost(n, puzzle, solved)]
        advice = f"; use {' or '.join(able)}" if able else ""
        raise OptionError(f"the {to} format cannot hold {lost}{advice}")


def what_is_lost(to: str, puzzle: Puzzle, solved: bool = False) -> str | None:
    target = FORMATS[to]
    if any(puzzle.givens) and not target.holds_givens:
        return "givens"
    if solved and not target.holds_solution:
        return "a solution"
    for run in puzzle.runs:
        if (run.clue or 0) > target.max_sum:
            return f"the sum {run.clue} of {run.name}"
    return None
