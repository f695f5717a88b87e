"""A Boolean model as DIMACS clauses, with a comment that names each variable."""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from kakuro_cp.errors import OptionError
from kakuro_cp.exporting.channels import have_usual_names, with_channels_as_sums
from kakuro_cp.exporting.clauses import Clause, Clauses
from kakuro_cp.exporting.legend import left_out, title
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
    names, clauses, digits = formula_of(readback)
    comments = [title(readback.model), *left_out(readback.model)]
    named = {cell: {d: names[n - 1] for d, n in each.items()} for cell, each in digits.items()}
    if have_usual_names(named):
        comments.append("A literal like r2c3_is5 is true if the cell in row 2, column 3 holds a 5.")
    else:
        comments.append("For each cell, DIGIT:VARIABLE says which variable stands for that digit.")
        for cell, numbers in digits.items():
            comments.append(" ".join([cell, *starmap("{}:{}".format, numbers.items())]))
    header = [
        *(f"c {comment}" for comment in (*comments, "The variables follow.")),
        *(f"c {number} {name}" for number, name in enumerate(names, 1)),
        f"p cnf {len(names)} {len(clauses)}",
    ]
    lines = (" ".join(map(str, [*clause, 0])) for clause in readback.budget.watched(clauses))
    return "\n".join([*header, *lines, ""])


def formula_of(readback: Readback) -> Formula:
    constraints = with_channels_as_sums(readback.constraints_for("cnf"))
    clauses = Clauses(constraints, "cnf")
    for cell in readback.cells:
        if cell not in clauses.literals_of:
            raise OptionError(
                f"cnf cannot express the integer variable {cell.name}, which has no literal for "
                "each digit; channel it with add_map_domain, or use the boolean encoding"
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
