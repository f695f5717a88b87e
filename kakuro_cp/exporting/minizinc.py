"""A model as self-contained MiniZinc.

Names that a user chose keep only their letters and digits.
"""

from kakuro_cp.cells import cell_name
from kakuro_cp.exporting.calls import GLOBALS
from kakuro_cp.exporting.legend import left_out, title
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Call, Constraint

_SEARCH_NAMES = {
    "CHOOSE_FIRST": "input_order",
    "CHOOSE_LOWEST_MIN": "smallest",
    "CHOOSE_HIGHEST_MAX": "largest",
    "CHOOSE_MIN_DOMAIN_SIZE": "first_fail",
    "CHOOSE_MAX_DOMAIN_SIZE": "anti_first_fail",
    "SELECT_MIN_VALUE": "indomain_min",
    "SELECT_MAX_VALUE": "indomain_max",
    "SELECT_LOWER_HALF": "indomain_split",
    "SELECT_UPPER_HALF": "indomain_reverse_split",
    "SELECT_MEDIAN_VALUE": "indomain_median",
}


def write(readback: Readback) -> str:
    puzzle = readback.model.puzzle
    lines = [
        f"% {title(readback.model)}",
        'include "alldifferent.mzn";',
        'include "inverse.mzn";',
        'include "table.mzn";',
        "",
    ]
    lines += [f"var {each.domain_text()}: {each.name};" for each in readback.variables]
    subject = None
    searches: list[str] = []
    constraints = readback.constraints_for("mzn", [*GLOBALS, "add_decision_strategy"])
    for constraint in readback.budget.watched(constraints):
        if constraint.call and constraint.call.method not in GLOBALS:
            searches += filter(None, [_search(constraint, constraint.call)])
            continue
        if constraint.subject != subject:
            subject = constraint.subject
            lines += ["", f"% {subject}"]
        lines.append(f"constraint {_expression(constraint)};")
    lines += ["", *(f"% {each}" for each in left_out(readback.model, len(searches)))]
    # CP-SAT chooses its own search if the model has none, but Gecode's choice would be a poor one.
    cells = ", ".join(cell.name for cell in readback.cells)
    searches = searches or [f"int_search([{cells}], dom_w_deg, indomain_min)"]
    lines += [f"solve :: seq_search([{', '.join(searches)}]) satisfy;", "", "output ["]
    for row, squares in enumerate(puzzle.squares, 1):
        tokens = [
            f"show({cell_name((row, col))})" if isinstance(square, int) else '"_"'
            for col, square in enumerate(squares, 1)
        ]
        lines.append(f'  join(" ", [{", ".join(tokens)}]), "\\n",')
    return "\n".join([*lines, "];", ""])


def _search(strategy: Constraint, call: Call) -> str | None:
    variables, *choices = call.arguments
    names = [_SEARCH_NAMES.get(str(choice).removeprefix("cp_model.")) for choice in choices]
    if None in names or variables != strategy.names:
        return None
    return f"int_search([{', '.join(variables)}], {names[0]}, {names[1]})"


def _global(call: Call) -> str:
    texts = [each if isinstance(each, str) else f"[{', '.join(each)}]" for each in call.arguments]
    if call.method == "add_element":
        # MiniZinc counts from 1, and CP-SAT from 0.
        index = call.operands[0]
        return f"{texts[1]}[{index._replace(offset=index.offset + 1)}] = {texts[2]}"
    if call.method == "add_inverse":
        last = len(call.operands) // 2 - 1
        return f"inverse({', '.join(f'array1d(0..{last}, {each})' for each in texts)})"
    return f"{texts[0]} = {'min' if call.method == 'add_min_equality' else 'max'}({texts[1]})"


def _expression(constraint: Constraint) -> str:
    if constraint.call:
        return constraint.enforced(_global(constraint.call))
    terms = f"[{', '.join(constraint.names)}]"
    if constraint.kind == "all_different":
        return f"alldifferent({terms}) :: domain"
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
