"""The `boolean` encoding as DIMACS clauses, with a comment that names each variable."""

from kakuro_cp.cpsat.export import posted
from kakuro_cp.cpsat.export.literals import Clauses
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError


def write(model: Model) -> str:
    variables, puzzle = posted.variables(model), model.puzzle
    literals = variables[len(puzzle.cells) :]
    numbers = {variable.name: number for number, variable in enumerate(literals, 1)}
    clauses = Clauses(variables, "cnf")
    lines = [f"-{numbers[name]} 0" for ((name, _),) in clauses.of_domains()]
    for constraint in posted.constraints(model, "cnf"):
        # The encoding's own sums are there for the LP, and follow from its digit sets.
        if constraint.kind != "linear" or constraint.subject == posted.ADDED:
            for clause in clauses.of(constraint):
                signed = [numbers[name] if truth else -numbers[name] for name, truth in clause]
                lines.append(" ".join(map(str, [*signed, 0])))
    for number, variable in enumerate(literals, 1):
        if not variable.is_literal:
            raise OptionError(f"cnf cannot express the integer variable {variable.name}")
        if len(values := variable.values) == 1:
            lines.append(f"{number if values[0] else -number} 0")
    header = [
        f"c Kakuro {puzzle.rows}x{puzzle.cols}, boolean encoding",
        "c The variables follow. r2c3_is5 is true if the cell in row 2, column 3 holds a 5.",
        *(f"c {number} {name}" for name, number in numbers.items()),
        f"p cnf {len(numbers)} {len(lines)}",
    ]
    return "\n".join([*header, *lines, ""])
