"""A Boolean model as DIMACS clauses, with a comment that names each variable."""

from collections.abc import Iterator
from typing import NamedTuple

from kakuro_cp.errors import OptionError
from kakuro_cp.exporting.clauses import Clause, Clauses
from kakuro_cp.exporting.legend import title
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Constraint

# A sum of more terms than this takes fewer clauses with literals for its partial sums.
_SHORT_SUM = 3


class Formula(NamedTuple):
    """The `names` of the variables 1, 2, 3, ..., and the `clauses` over them.

    A cell has no variable. `digits` has, for each cell's name, the variable of each of its digits.
    """

    names: list[str]
    clauses: list[list[int]]
    digits: dict[str, dict[int, int]]


def write(readback: Readback) -> str:
    names, clauses, _ = formula_of(readback)
    header = [
        f"c {title(readback.model)}",
        "c The variables follow. r2c3_is5 is true if the cell in row 2, column 3 holds a 5.",
        *(f"c {number} {name}" for number, name in enumerate(names, 1)),
        f"p cnf {len(names)} {len(clauses)}",
    ]
    lines = (" ".join(map(str, [*clause, 0])) for clause in readback.budget.watched(clauses))
    return "\n".join([*header, *lines, ""])


def formula_of(readback: Readback) -> Formula:
    constraints = readback.constraints_for("cnf")
    clauses = Clauses(constraints, "cnf")
    for cell in readback.cells:
        if cell not in clauses.literals_of:
            raise OptionError(
                f"cnf cannot express the integer variable {cell.name}, which has no literal for "
                "each digit; use the boolean encoding, or a copy of it"
            )
    literals = [each for each in readback.variables if not each.cell]
    written = [[(literal, False)] for literal in clauses.ruled_out()]
    for constraint in readback.budget.watched(constraints):
        written += _clauses_of(constraint, clauses, readback.model.encoding.is_own)
    for literal in literals:
        if not literal.is_literal:
            raise OptionError(f"cnf cannot express the integer variable {literal.name}")
        if literal.is_fixed:
            written.append([(literal, literal.lowest == 1)])
    names = [each.name for each in (*literals, *clauses.partial_sums)]
    numbers = {name: number for number, name in enumerate(names, 1)}
    signed = [
        [numbers[each.name] if truth else -numbers[each.name] for each, truth in clause]
        for clause in readback.budget.watched(written)
    ]
    digits = {
        cell.name: {digit: numbers[each.name] for digit, each in clauses.literals_of[cell].items()}
        for cell in readback.cells
    }
    return Formula(names, signed, digits)


def _clauses_of(constraint: Constraint, clauses: Clauses, is_own: bool) -> Iterator[Clause]:
    # "Exactly one of nothing", for a clue that has no digit set, is read back as the sum 0 = 1.
    if constraint.kind != "linear" or not constraint.terms:
        return clauses.of(constraint)
    # A channel only ties literals to a cell's variable, which a cnf does not have. The other sums
    # of the built-in `boolean` encoding follow from its clauses. That is known of no other sum.
    if constraint in clauses.channels or not (is_own or constraint.is_added):
        return iter(())
    return (
        clauses.of_long_sum(constraint)
        if len(constraint.terms) > _SHORT_SUM
        else clauses.of(constraint)
    )
