"""The ways to state a puzzle to CP-SAT: `plain`, `tables` and `boolean`.

An encoding is a function `encode(model, puzzle)`. It posts its variables and constraints on an
empty `CpModel`, and returns the integer variable of each white cell. The other modules here are
helpers that encodings share.
"""

from functools import cache

from ortools.sat.python.cp_model import Domain

from kakuro_cp.cells import DIGITS


@cache
def domain_of(mask: int) -> Domain:
    """The domain of a mask's digits."""
    return Domain.from_values(DIGITS[mask])
