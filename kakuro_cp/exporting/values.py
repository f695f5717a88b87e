"""Turns a solver's values for the variables of an exported model into a grid."""

import re
from collections.abc import Iterable

from kakuro_cp.cells import Grid, cell_name, cell_named
from kakuro_cp.errors import InputError
from kakuro_cp.formats.text import quoted
from kakuro_cp.puzzle import Puzzle, grid_of

Values = dict[str, int]
"""One solution: the value of each variable, by its name."""

# The name of a cell's variable, or of a helper that starts with it.
NAME = r"r[0-9]++c[0-9]++\w*+"
_TOLERANCE = 1e-4


def values_by_name(pairs: Iterable[tuple[str, str]]) -> Values:
    return {name: whole_value(value) for name, value in pairs}


def whole_value(token: str) -> int:
    """Read an integer. MIP solvers may print it as 0.9999999 or -0."""
    try:
        whole = round(number := float(token))
    except (ValueError, OverflowError):
        raise InputError(f"expected a number in the solver's output, not {quoted(token)}") from None
    if abs(number - whole) > _TOLERANCE:
        raise InputError(f"{token} is no whole number; did the solver stop at the relaxation?")
    return whole


def grid_from(values: Values, puzzle: Puzzle) -> Grid:
    """Each cell's digit, from its own variable or its literals.

    If both are there, they must agree.
    """
    known = set(map(cell_name, puzzle.cells))
    for name in values:
        if cell_named(name) and name not in known:
            raise InputError(f"{name} is no white cell, so this answers another puzzle")
    has_literals = any("_is" in name for name in values if re.match(NAME, name))
    digits = []
    for cell in puzzle.cells:
        name = cell_name(cell)
        said = [digit for digit in range(1, 10) if values.get(f"{name}_is{digit}")]
        if has_literals and len(said) != 1:
            raise InputError(f"expected one true literal, but there are {len(said)}", cell=cell)
        if name not in values and not said:
            raise InputError("the solver's output has no value for this cell", cell=cell)
        digit = values[name] if name in values else said[0]
        if not 1 <= digit <= 9 or (said and said != [digit]):
            expected = f"{said[0]}, as its literals say" if said else "a digit from 1 to 9"
            raise InputError(f"expected {expected}, not {digit}", cell=cell)
        digits.append(digit)
    return grid_of(puzzle, digits)
