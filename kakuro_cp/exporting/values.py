"""Turns a solver's values for the variables of an exported model into a grid."""

from collections.abc import Iterable
from typing import NamedTuple

from kakuro_cp.cells import Grid, cell_name, cell_named
from kakuro_cp.cpsat.build import named_model
from kakuro_cp.cpsat.encoding import BOOLEAN, TABLES, Encoding
from kakuro_cp.errors import InputError
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.formats.text import quoted
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, grid_of

Values = dict[str, int]
"""One solution: the value of each variable, by its name."""

# The name of a cell's variable, or of a helper that starts with it.
NAME = r"r[0-9]++c[0-9]++\w*+"
_TOLERANCE = 1e-4


class Exported(NamedTuple):
    """The puzzle and the encoding whose export a solver has answered."""

    puzzle: Puzzle
    encoding: Encoding = TABLES

    def boolean_model(self) -> Readback:
        """The model of a `cnf` or an `lp` export, for an answer that only numbers its variables."""
        encoding = self.encoding if self.encoding.is_own else BOOLEAN
        return Readback(named_model(self.puzzle, encoding, Budget()))

    @property
    def advice(self) -> str:
        """What to add to an error, if the answer may be to another encoding's export."""
        question = "; if this answers an export of your own encoding, name that with --encoding"
        return "" if self.encoding.is_own else question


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
    known = set(map(cell_name, puzzle.cells))
    for name in values:
        if cell_named(name) and name not in known:
            raise InputError(f"{name} is no white cell, so this answers another puzzle")
    for cell in puzzle.cells:
        if (digit := values.get(cell_name(cell))) is None:
            raise InputError("the solver's output has no value for this cell", cell=cell)
        if not 1 <= digit <= 9:
            raise InputError(f"expected a digit from 1 to 9, not {digit}", cell=cell)
    return grid_of(puzzle, (values[cell_name(cell)] for cell in puzzle.cells))
