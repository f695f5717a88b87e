"""A model as a Python script in OR-Tools' public API.

Names that a user chose keep only their letters and digits, so they cannot become code.
"""

import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby

from kakuro_cp.cells import Run, cell_name
from kakuro_cp.exporting import legend
from kakuro_cp.exporting.calls import METHODS
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Bounds, Constraint, Expression, Variable, run_heading
from kakuro_cp.puzzle import Puzzle

_WIDTH = 88
_INDENT = " " * 4
_CALLS = {
    "all_different": "add_all_different",
    "exactly_one": "add_exactly_one",
    "at_most_one": "add_at_most_one",
    "table": "add_allowed_assignments",
    "forbidden": "add_forbidden_assignments",
}

_OPENING = '''\
import sys

from ortools.sat.python import cp_model

model = cp_model.CpModel()


def digit(name, values):
    """An IntVar that takes one of these values."""
    return model.new_int_var_from_domain(cp_model.Domain.from_values(values), name)

'''

_CLOSING = """
# Your own constraints go here, as in: model.add({example} != 5)


if __name__ == "__main__":
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # Every run then finds the same solution.{following}
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        sys.exit("no solution")
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        sys.exit(f"no verdict: {{solver.status_name(status)}}")
    for row in grid:
        print(*("_" if cell is None else solver.value(cell) for cell in row))
"""


_FOLLOWING = """
    # CP-SAT follows a search strategy only with these.
    solver.parameters.search_branching = cp_model.FIXED_SEARCH
    solver.parameters.keep_all_feasible_solutions_in_presolve = True"""


def write(readback: Readback) -> str:
    puzzle = readback.model.puzzle
    constraints = readback.constraints_for("python", METHODS)
    title = f"{legend.title(readback.model)}, for OR-Tools CP-SAT."
    bullets = textwrap.TextWrapper(_WIDTH, initial_indent="- ", subsequent_indent="  ")
    about = "\n".join(map(bullets.fill, legend.legend(readback.model, constraints)))
    lines = [f'"""{title}\n\n{about}\n"""', "", _OPENING]
    lines.append("# The cells. r2c3 is in row 2, column 3, counted from 1 with the black frame.")
    undeclared = {variable.name: variable for variable in readback.variables}

    def declare(variables: Iterable[Variable]) -> None:
        new = [undeclared.pop(each.name) for each in variables if each.name in undeclared]
        lines.extend(map(_declaration, new))

    declare(readback.cells)
    lines += ["", *_grid(puzzle)]
    runs = {run.name: run for run in puzzle.runs}
    for subject, alike in groupby(constraints, key=lambda each: each.subject):
        group = list(alike)
        lines += ["", *_heading(readback, group, runs.get(subject))]
        declare(variable for each in group for variable in each.variables)
        for constraint in group:
            lines += _statement(constraint)
    if undeclared:
        lines += ["", "# Variables that no constraint uses."]
        declare(list(undeclared.values()))
    example = cell_name(puzzle.cells[0]) if puzzle.cells else "r2c3"
    following = _FOLLOWING if len(readback.model.proto.search_strategy) else ""
    return "\n".join([*lines, _CLOSING.format(example=example, following=following)])


def _grid(puzzle: Puzzle) -> Iterator[str]:
    yield "grid = ["
    for row, squares in enumerate(puzzle.squares, 1):
        names = [
            cell_name((row, col)) if isinstance(square, int) else "None"
            for col, square in enumerate(squares, 1)
        ]
        yield from _list(names)
    yield "]"


def _heading(readback: Readback, group: list[Constraint], run: Run | None) -> list[str]:
    text = run_heading(run) if run else group[0].subject
    if why := legend.about_a_part(readback.model, group):
        text = f"Redundant rules for the {text}. {why}"
    return textwrap.wrap(text, _WIDTH, initial_indent="# ", subsequent_indent="# ")


def _declaration(variable: Variable) -> str:
    name = variable.name
    if variable.domain == ((0, 1),):
        return f'{name} = model.new_bool_var("{name}")'
    if variable.lowest >= 1 and variable.highest <= 9:
        return f'{name} = digit("{name}", {list(filter(variable.allows, range(1, 10)))})'
    domain = f"cp_model.Domain.from_intervals({list(map(list, variable.domain))})"
    return f'{name} = model.new_int_var_from_domain({domain}, "{name}")'


def _statement(constraint: Constraint) -> list[str]:
    if constraint.call:
        lines = _call(constraint.call.method, *constraint.call.arguments)
    elif constraint.kind == "linear":
        lines = _linear(constraint)
    elif constraint.kind in ("table", "forbidden"):
        rows = [repr(row) for row in constraint.rows]
        lines = _call(_CALLS[constraint.kind], constraint.names, rows)
    else:
        lines = _call(_CALLS[constraint.kind], constraint.names)
    if constraint.when:
        literals = [each.name if value else f"~{each.name}" for each, value in constraint.when]
        lines[-1] += f".only_enforce_if({', '.join(literals)})"
    # A name with a digit, such as "balance of 5", tells apart constraints that look alike.
    if any(map(str.isdigit, constraint.rule)):
        lines[0] += f"  # {constraint.rule}"
    return lines


def _linear(constraint: Constraint) -> list[str]:
    if only := constraint.only_comparison():
        sign, end = "==" if only[0] == "=" else only[0], only[1]
        method, condition = "add", f" {sign} {end}"
        line = f"model.add({constraint.relation(sign, end, ' * ')})"
    else:
        intervals = ", ".join(map(_interval, constraint.allowed))
        method = "add_linear_expression_in_domain"
        condition = f", cp_model.Domain.from_intervals([{intervals}])"
        line = f"model.{method}({constraint.total}{condition})"
    if len(line) <= _WIDTH:
        return [line]
    # Python cannot compile a chain of thousands of additions.
    terms = [str(Expression((each,))) for each in constraint.total.terms]
    return [f"model.{method}(sum(", *_list(terms), f"){condition})"]


def _interval(bounds: Bounds) -> str:
    low = "cp_model.INT_MIN" if bounds.low is None else bounds.low
    high = "cp_model.INT_MAX" if bounds.high is None else bounds.high
    return f"[{low}, {high}]"


def _call(method: str, *arguments: str | list[str]) -> list[str]:
    texts = (each if isinstance(each, str) else f"[{', '.join(each)}]" for each in arguments)
    if len(line := f"model.{method}({', '.join(texts)})") <= _WIDTH:
        return [line]
    lines = [f"model.{method}("]
    for each in arguments:
        lines += [f"{_INDENT}{each},"] if isinstance(each, str) else _list(each)
    return [*lines, ")"]


def _list(items: list[str]) -> list[str]:
    """An indented list and its comma, with lines that break only between items."""
    unbroken = ", ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.wrap(
        f"[{unbroken}],",
        _WIDTH,
        initial_indent=_INDENT,
        subsequent_indent=f"{_INDENT} ",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [line.replace("\0", " ") for line in lines]
