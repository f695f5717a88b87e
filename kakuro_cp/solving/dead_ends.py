"""Says, from the cells' candidates, why a run cannot be filled or why several cannot balance."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from kakuro_cp.cells import Cell, Run, bit, cell_name
from kakuro_cp.propagation.can_mask import DIGIT_SUM
from kakuro_cp.puzzle.rules import sum_range
from kakuro_cp.wording.words import listing

Candidates = Mapping[Cell, Collection[int]]


class DeadEnd(NamedTuple):
    """The reason in words, and the cells that it is about."""

    reason: str
    cells: Collection[Cell]


def dead_end(run: Run, candidates: Candidates) -> DeadEnd:
    """Why the run cannot be filled. The caller must already know that it cannot.

    Either its cells cannot all have different digits, or no such digits add up to its clue.
    """
    digit_sets = {0}
    for cell in run.cells:
        digits = list(map(bit, candidates[cell]))
        digit_sets = {used | digit for used in digit_sets for digit in digits if not used & digit}
    if not digit_sets or run.clue is None:
        return _crowded(run, candidates)
    totals = {DIGIT_SUM[each] for each in digit_sets}
    below = max((total for total in totals if total < run.clue), default=None)
    above = min((total for total in totals if total > run.clue), default=None)
    if len(totals) == 1:
        reason = f"its total would be {below or above}"
    elif below is None:
        reason = f"its least total is {above}"
    elif above is None:
        reason = f"its greatest total is {below}"
    else:
        reason = f"its nearest totals are {below} and {above}"
    return DeadEnd(f"{reason}, against a clue of {run.clue}", run.cells)


def imbalance(runs: Collection[Run], candidates: Candidates) -> DeadEnd:
    """The totals that show why these runs fail the flow check.

    The cells in which they cross have one total, whether it is counted across or down.
    """
    across = [run for run in runs if run.direction == "across"]
    down = [run for run in runs if run.direction == "down"]
    crossings = _cells_of(across) & _cells_of(down)
    sides = {"across": across, "down": down}
    for high, low in permutations(sides):
        higher, lower = sides[high], sides[low]
        large = sum(min(_possible_totals(run)) for run in higher)
        small = sum(max(_possible_totals(run)) for run in lower)
        most = sum(max(candidates[cell]) for cell in _cells_of(higher) - crossings)
        least = sum(min(candidates[cell]) for cell in _cells_of(lower) - crossings)
        if large - most > small - least:
            reason = (
                f"where they cross, the cells total at least {large - most} {high} "
                f"({large}, less at most {most} elsewhere), but at most {small - least} {low} "
                f"({small}, less at least {least})"
            )
            return DeadEnd(reason, crossings)
    raise AssertionError("these runs can balance")


def _cells_of(runs: Collection[Run]) -> set[Cell]:
    return {cell for run in runs for cell in run.cells}


def _possible_totals(run: Run) -> Sequence[int]:
    return sum_range(len(run.cells)) if run.clue is None else [run.clue]


def _crowded(run: Run, candidates: Candidates) -> DeadEnd:
    """Find the smallest group of cells that have fewer candidates between them than cells.

    By Hall's theorem, there is such a group whenever the cells cannot all have different digits.
    """
    for count in range(1, 9):
        for digits in map(set, combinations(range(1, 10), count)):
            cells = [cell for cell in run.cells if digits.issuperset(candidates[cell])]
            if len(cells) > count:
                names = listing(map(cell_name, cells[: count + 1]))
                fault = "would both be" if count == 1 else "would have to share"
                return DeadEnd(f"{names} {fault} {listing(sorted(digits))}", cells[: count + 1])
    return DeadEnd("its cells cannot all have different digits", run.cells)
