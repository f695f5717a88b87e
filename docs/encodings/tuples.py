"""Every tuple of a run as its table, up to a far larger limit than the built-in model has."""

from itertools import permutations
from math import factorial

import kakuro_cp

MAX_TUPLES = 2000


def encode(model, puzzle):
    cells = {cell: model.new_int_var(1, 9, "") for cell in puzzle.cells}
    for run in puzzle.runs:
        variables = [cells[cell] for cell in run.cells]
        model.add_all_different(variables)
        if run.clue is None:
            continue
        model.add(sum(variables) == run.clue)
        sets = kakuro_cp.combos(run.clue, len(variables))
        if len(sets) * factorial(len(variables)) <= MAX_TUPLES:
            tuples = [each for digits in sets for each in permutations(digits)]
            model.add_allowed_assignments(variables, tuples)
    return cells
