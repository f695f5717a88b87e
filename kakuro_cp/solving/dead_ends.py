"""Says why a run cannot be filled from its cells' candidates."""

from collections.abc import Collection, Mapping
from itertools import combinations
from typing import NamedTuple

from kakuro_cp.cells import Cell, Run, bit, cell_name
from kakuro_cp.propagation.can_mask import DIGIT_SUM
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
