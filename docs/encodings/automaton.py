"""An automaton for each run. Its state is the set of digits that it has read, as a bit mask."""

from functools import cache
from itertools import combinations


@cache
def automaton(length, clue):
    """The accepting states, and the transitions as (state, digit, next state)."""
    sets = [each for each in combinations(range(1, 10), length) if clue in (None, sum(each))]
    transitions = {
        (mask(read), digit, mask(read) | mask([digit]))
        for digits in sets
        for size in range(length)
        for read in combinations(digits, size)
        for digit in set(digits) - set(read)
    }
    return list(map(mask, sets)), sorted(transitions)


def mask(digits):
    return sum(1 << digit for digit in digits)


def encode(model, puzzle):
    cells = {cell: model.new_int_var(1, 9, "") for cell in puzzle.cells}
    for run in puzzle.runs:
        accepting, transitions = automaton(len(run.cells), run.clue)
        if accepting:
            model.add_automaton([cells[cell] for cell in run.cells], 0, accepting, transitions)
        else:
            model.add(False)  # No digits make this clue, and an automaton may not be empty.
    return cells
