"""A model as self-contained MiniZinc. Of the user's text, it has only letters and digits."""

from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.export import posted
from kakuro_cp.cpsat.export.posted import Constraint
from kakuro_cp.cpsat.model import Model


def write(model: Model) -> str:
    puzzle = model.puzzle
    lines = [
        f"% Kakuro {puzzle.rows}x{puzzle.cols}, {model.encoding} encoding",
        'include "alldifferent.mzn";',
        'include "table.mzn";',
        "",
    ]
    lines += [f"var {posted.domain_text(v.domain)}: {v.name};" for v in posted.variables(model)]
    subject = None
    for constraint in posted.constraints(model, "mzn"):
        if constraint.subject != subject:
            subject = constraint.subject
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
    terms = f"[{', '.join(constraint.terms)}]"
    if constraint.kind == "all_different":
        return f"alldifferent({terms})"
    if constraint.kind == "linear":
        return constraint.equation()
    if constraint.kind == "at_most_one":
        return f"sum({terms}) <= 1"
    if constraint.kind == "exactly_one":
        return f"sum({terms}) = 1" if constraint.terms else "false"
    if constraint.kind == "forbidden":
        differing = (map("{} != {}".format, constraint.terms, row) for row in constraint.rows)
        return " /\\ ".join(f"exists([{', '.join(each)}])" for each in differing) or "true"
    rows = " | ".join(",".join(map(str, row)) for row in constraint.rows)
    return f"table({terms}, [| {rows} |])" if rows else "false"
