"""The `boolean` encoding as DIMACS clauses, with a comment that names each variable."""

from kakuro_cp.errors import OptionError
from kakuro_cp.exporting.clauses import Clauses
from kakuro_cp.exporting.legend import title
from kakuro_cp.exporting.readback import Readback


def variable_names(readback: Readback) -> list[str]:
    """The names of DIMACS variables 1, 2, 3, ... A cell has no variable, only its literals."""
    return [each.name for each in readback.variables if not each.cell]


def write(readback: Readback) -> str:
    constraints = readback.constraints_for("cnf")
    clauses = Clauses(constraints, "cnf")
    for cell in readback.cells:
        if cell not in clauses.literals_of:
            raise OptionError(
                f"cnf cannot express the integer variable {cell.name}, which has no literal for "
                "each digit; use the boolean encoding, or a copy of it"
            )
    literals = [each for each in readback.variables if not each.cell]
    numbers = {name: number for number, name in enumerate(variable_names(readback), 1)}
    written = [[(literal, False)] for literal in clauses.ruled_out()]
    for constraint in constraints:
        # The channels only tie literals to cell variables, which a cnf does not have. Redundant
        # rules change no solution, and would take very many clauses.
        if constraint not in clauses.channels and not constraint.is_redundant:
            written += clauses.of(constraint)
    for literal in literals:
        if not literal.is_literal:
            raise OptionError(f"cnf cannot express the integer variable {literal.name}")
        if literal.is_fixed:
            written.append([(literal, literal.lowest == 1)])
    lines = []
    for clause in written:
        signed = [numbers[each.name] if truth else -numbers[each.name] for each, truth in clause]
        lines.append(" ".join(map(str, [*signed, 0])))
    header = [
        f"c {title(readback.model)}",
        "c The variables follow. r2c3_is5 is true if the cell in row 2, column 3 holds a 5.",
        *(f"c {number} {name}" for name, number in numbers.items()),
        f"p cnf {len(numbers)} {len(lines)}",
    ]
    return "\n".join([*header, *lines, ""])
