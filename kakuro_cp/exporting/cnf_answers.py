"""What SAT solvers print for the `cnf` export."""

import re
from itertools import groupby

from kakuro_cp.errors import InputError
from kakuro_cp.exporting.cnf import Formula, formula_of
from kakuro_cp.exporting.values import Exported, Values, whole_value


def read_dimacs(text: str, exported: Exported) -> list[Values]:
    lines = re.findall(r"^v\s(.*+)", text, re.MULTILINE) or [text.removeprefix("SAT")]
    *literals, last = [whole_value(token) for line in lines for token in line.split()] or [1]
    if last != 0:
        raise InputError("expected a list of literals that ends in 0; is the output complete?")
    formula = formula_of(exported.boolean_model())
    # Each solution ends with a 0.
    solutions = [list(each) for is_literal, each in groupby(literals, bool) if is_literal]
    for each in solutions or [[]]:
        if misfit := _misfit(each, formula):
            raise InputError(f"{misfit}{exported.advice}")
    return [_digits(set(each), formula) for each in solutions or [[]]]


def _misfit(literals: list[int], formula: Formula) -> str | None:
    """Why the literals are no solution of the formula, or None if they are one."""
    valued, count = set(map(abs, literals)), len(formula.names)
    if len(valued) < len(literals) or not valued.issuperset(range(1, count + 1)):
        expected = f"expected one value for each of the {count} variables of this puzzle's cnf"
        return f"{expected}, but there are {len(literals)} literals"
    true = set(literals)
    for number, clause in enumerate(formula.clauses, 1):
        if true.isdisjoint(clause):
            return f"these values break clause {number} of this puzzle's cnf"
    return None


def _digits(true: set[int], formula: Formula) -> Values:
    return {
        cell: digit
        for cell, variables in formula.digits.items()
        for digit, variable in variables.items()
        if variable in true
    }
