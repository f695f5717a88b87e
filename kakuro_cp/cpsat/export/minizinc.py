"""A model as self-contained MiniZinc. Of the user's text, it has only letters and digits."""

from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.export.readback import Readback
from kakuro_cp.cpsat.export.statements import Constraint
from kakuro_cp.cpsat.model import Model


def write(model: Model) -> str:
    readback, puzzle = Readback(model), model.puzzle
    lines = [
        f"% Kakuro {puzzle.rows}x{puzzle.cols}, {model.encoding} encoding",
        'include "alldifferent.mzn";',
        'include "table.mzn";',
        "",
    ]
    lines += [f"var {each.domain_text()}: {each.name};" for each in readback.variables]
    subject = None
    for constraint in readback.constraints_for("mzn"):
        if constraint.label.subject != subject:
            subject = constraint.label.subject
            lines += ["", f"% {subject}"]
        lines.append(f"constraint {_expression(constraint)};")
    lines += ["", "solve satisfy;", "", "output ["]
    for row, squares in enumerate(puzzle.squares, 1):
        tokens = [
            f"show({cell_name((row, col))})" if isinstance(square, int) else '"_"'
            for col, square in enumerate(squares, 1)
        ]
        lines.append(f'  join(" ", [{", ".join(tokens)}]), "\\n",')
    return "\n".join([*lines, "];", ""])


def _expression(constraint: Constraint) -> str:
    terms = f"[{', '.join(constraint.names)}]"
    if constraint.kind == "all_different":
        return f"alldifferent({terms})"
    if constraint.kind == "linear":
        return constraint.equation()
    if constraint.kind == "at_most_one":
        return f"sum({terms}) <= 1"
    if constraint.kind == "exactly_one":
        return f"sum({terms}) = 1" if constraint.terms else "false"
    if constraint.kind == "forbidden":
        differing = (map("{} != {}".format, constraint.names, row) for row in constraint.rows)
        return " /\\ ".join(f"exists([{', '.join(each)}])" for each in differing) or "true"
    rows = " | ".join(",".join(map(str, row)) for row in constraint.rows)
    return f"table({terms}, [| {rows} |])" if rows else "false"
