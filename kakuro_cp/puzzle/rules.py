"""The rules, checked directly. Nothing here uses `can_mask`, so no wrong table can fool it."""

from collections.abc import Iterator, Sequence

from kakuro_cp.cells import Grid, Run, cell_name
from kakuro_cp.errors import InputError, VerificationError
from kakuro_cp.puzzle.grid import Answer, Puzzle, answer_digits, grid_of
from kakuro_cp.puzzle.parts import connected_parts, imbalances
from kakuro_cp.puzzle.scanning import unmet_runs


def sum_range(length: int) -> range:
    """The sums that this many different digits can have."""
    lowest, highest = sum(range(1, length + 1)), sum(range(10 - length, 10))
    return range(lowest, highest + 1)


def broken_rules(puzzle: Puzzle, digits: Sequence[int]) -> Iterator[str]:
    """Describe each overwritten given and each broken run. 0 stands for an empty cell."""
    if any(puzzle.givens):
        for cell, given, digit in zip(puzzle.cells, puzzle.givens, digits, strict=True):
            if given and digit and digit != given:
                yield f"{cell_name(cell)} is {digit}, but the puzzle gives {given}"
    # Nearly every run is sound, so only the others get the slower search for what is wrong.
    for run in unmet_runs(puzzle.runs, list(digits)):
        if faults := list(run_faults(run, [digits[i] for i in run.indices])):
            yield f"{run.name}: {', and '.join(faults)}"


def run_faults(run: Run, held: list[int]) -> Iterator[str]:
    filled = [digit for digit in held if digit]
    for digit in sorted(set(filled)):
        if filled.count(digit) > 1:
            yield f"{digit} is repeated"
    if run.clue is None or not filled:
        return
    addition = "+".join(map(str, filled))
    if len(filled) == len(held) and sum(filled) != run.clue:
        yield f"{addition} makes {sum(filled)}, not {run.clue}"
    elif len(filled) < len(held) and sum(filled) >= run.clue:
        yield f"it already holds {addition}, which leaves none of {run.clue} for its empty cells"


def solution_digits(puzzle: Puzzle, answer: Answer, name: str) -> list[int]:
    """The digits of a user's grid that has to be a whole solution. Errors call it `name`."""
    digits = answer_digits(puzzle, answer)
    if 0 in digits:
        cell = puzzle.cells[digits.index(0)]
        raise InputError(f"{name} must have a digit in every cell", cell=cell)
    if fault := next(broken_rules(puzzle, digits), None):
        raise InputError(f"{name} is not a solution: {fault}")
    return digits


def first_fault(puzzle: Puzzle, digits: Sequence[int]) -> str | None:
    """The first rule that a solver's numbers break, or None if they solve the puzzle."""
    if len(digits) != len(puzzle.cells):
        return f"it has {len(digits)} digits for {len(puzzle.cells)} white cells"
    if not set(digits).issubset(range(1, 10)):
        cell, number = next(
            each for each in zip(puzzle.cells, digits, strict=True) if not 0 < each[1] < 10
        )
        return f"{cell_name(cell)} is {number}, which is no digit from 1 to 9"
    return next(broken_rules(puzzle, digits), None)


def verified_grid(puzzle: Puzzle, digits: Sequence[int], engine: str) -> Grid:
    """An engine's digits as a grid. Raises `VerificationError` if they break a rule."""
    if fault := first_fault(puzzle, digits):
        raise VerificationError(f"{engine} returned a grid that breaks the rules: {fault}")
    return grid_of(puzzle, digits)


def evident_contradiction(puzzle: Puzzle) -> str | None:
    """Why the puzzle has no solution, if that shows without any search."""
    for run in puzzle.runs:
        sums = sum_range(len(run.cells))
        if run.clue is not None and run.clue not in sums:
            cells = "1 cell" if len(run.cells) == 1 else f"{len(run.cells)} cells"
            span = f"{sums[0]} to {sums[-1]}" if len(sums) > 1 else f"only {sums[0]}"
            return f"{run.name}: {run.clue} is impossible in {cells}, which can make {span}"
    if fault := next(broken_rules(puzzle, puzzle.givens), None):
        return f"the givens break {fault}"
    for runs, across, down in imbalances(connected_parts(puzzle)):
        first = cell_name(runs[0].cells[0])
        where = "" if len(runs) == len(puzzle.runs) else f"in the part that holds {first}, "
        return (
            f"{where}the across clues total {across} but the down clues total {down}, "
            "though both add up the same cells"
        )
    return None
