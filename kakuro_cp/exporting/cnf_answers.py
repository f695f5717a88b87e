"""What SAT solvers print for the `cnf` export."""

import re
from itertools import groupby

from kakuro_cp.cpsat.build import build_model
from kakuro_cp.errors import InputError
from kakuro_cp.exporting import cnf
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.values import Values, grid_from, whole_value
from kakuro_cp.puzzle import Puzzle


def read_dimacs(text: str, puzzle: Puzzle) -> list[Values]:
    lines = re.findall(r"^v\s(.*+)", text, re.MULTILINE) or text.split("SAT", 1)[1:]
    *literals, last = [whole_value(token) for line in lines for token in line.split()] or [1]
    if last != 0:
        raise InputError("expected a list of literals that ends in 0; is the output complete?")
    names = cnf.variable_names(Readback(build_model(puzzle, "boolean")))
    # Each solution ends with a 0.
    solutions = (list(each) for is_literal, each in groupby(literals, bool) if is_literal)
    return [_values(each, names, puzzle) for each in solutions] or [_values([], names, puzzle)]


def _values(literals: list[int], names: list[str], puzzle: Puzzle) -> Values:
    truth = {abs(literal): int(literal > 0) for literal in literals}
    if len(truth) < len(literals) or not truth.keys() >= set(range(1, len(names) + 1)):
        cause = f"expected one value for each of the {len(names)} variables of this puzzle's cnf"
        raise InputError(f"{cause}, but there are {len(literals)} literals")
    values = {name: truth[number] for number, name in enumerate(names, 1)}
    _require_matching_sets(values, puzzle)
    return values


def _require_matching_sets(values: Values, puzzle: Puzzle) -> None:
    """A true literal such as `r2c2_across_set589` must agree with the digits of that run."""
    grid = grid_from(values, puzzle)
    runs = {run.identifier: run for run in puzzle.runs}
    for number, (name, is_true) in enumerate(values.items(), 1):
        owner, _, digits = name.partition("_set")
        run = runs.get(owner)
        if is_true and run and set(digits) != {str(grid[r - 1][c - 1]) for r, c in run.cells}:
            raise InputError(f"variable {number} gives {run.name} other digits than its cells have")
