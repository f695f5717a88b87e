"""Works out which cells each constraint is about, so that an encoding need not say.

A cell's own variable is about that cell. Any other variable is about the cells to which constraints
link it. If some of those constraints stay within one run, only they count. A constraint is about
the cells of all its variables.
"""

import re
from collections import defaultdict
from typing import Any

from kakuro_cp.cells import Cell, Run, cell_name
from kakuro_cp.cpsat.model import Model
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle.parts import runs_through

Scope = frozenset[Cell]

SEVERAL_RUNS = "other constraints"
SUBJECT = re.compile(rf"(r\d+c\d+(?: across| down)?|part at r\d+c\d+|{SEVERAL_RUNS}): ")
"""How a constraint's name begins, as in `r2c2 across: sum`."""

_KINDS = (
    *("linear", "all_diff", "table", "exactly_one", "at_most_one", "bool_or", "bool_and"),
    *("bool_xor", "automaton", "element", "inverse", "lin_max", "int_div", "int_mod", "int_prod"),
    *("circuit", "routes", "reservoir", "interval", "no_overlap", "no_overlap_2d", "cumulative"),
)
# The fields of a `ConstraintProto`, at any depth, that refer to variables.
_REFERENCE = re.compile(
    r"^ *(?:vars|literals|enforcement_literal|active_literals|f_direct|f_inverse): (-?\d+)$",
    re.MULTILINE,
)


def name_constraints(model: Model, budget: Budget) -> None:
    """Name each constraint after its cell or run and its rule, unless its name has that form."""
    constraints = model.proto.constraints
    if all(SUBJECT.match(each.name) for each in budget.watched(constraints)):
        return
    runs = runs_through(model.puzzle)
    for message, scope in budget.watched(zip(constraints, scopes(model, budget), strict=True)):
        if not SUBJECT.match(message.name):
            message.name = f"{_subject(scope, runs)}: {message.name or usual_rule(message)}"


def scopes(model: Model, budget: Budget) -> list[Scope]:
    """The cells of each constraint, in the proto's order."""
    runs = runs_through(model.puzzle)
    variables = list(map(variables_of, budget.watched(model.proto.constraints)))
    constraints_on: dict[int, list[int]] = defaultdict(list)
    for constraint, indices in enumerate(budget.watched(variables)):
        for index in indices:
            constraints_on[index].append(constraint)
    homes = {variable.index: frozenset([cell]) for cell, variable in model.cells.items()}

    def scope_of(constraint: int) -> Scope:
        return frozenset().union(*(homes.get(index, ()) for index in variables[constraint]))

    # This is a breadth-first search from the cells' variables. Each round finds the other variables
    # that are one constraint further out, and records which cells they are about.
    reached: dict[int, Scope] = homes
    while reached:
        touched = {constraint for index in reached for constraint in constraints_on[index]}
        local: dict[int, Scope] = {}
        wide: dict[int, Scope] = {}
        for constraint in budget.watched(touched):
            if helpers := [index for index in variables[constraint] if index not in homes]:
                scope = scope_of(constraint)
                ties = local if _run_around(scope, runs) else wide
                for index in helpers:
                    ties[index] = ties.get(index, frozenset()) | scope
        reached = wide | local
        homes |= reached
    return list(map(scope_of, budget.watched(range(len(variables)))))


def _subject(scope: Scope, runs: dict[Cell, list[Run]]) -> str:
    if len(scope) == 1:
        (cell,) = scope
        alone = [run for run in runs[cell] if len(run.cells) == 1 and run.clue]
        return alone[0].name if alone else cell_name(cell)
    run = _run_around(scope, runs)
    return run.name if run else SEVERAL_RUNS


def _run_around(scope: Scope, runs: dict[Cell, list[Run]]) -> Run | None:
    """A run that holds all of these cells."""
    crossing = runs[min(scope)] if scope else []
    return next((run for run in crossing if scope.issubset(run.cells)), None)


def variables_of(message: Any) -> list[int]:
    """The indices of a constraint's variables.

    Printing a message is slow, so the commonest kinds are read directly.
    """
    references = list(message.enforcement_literal)
    if message.has_linear():
        references += message.linear.vars
    elif message.has_all_diff() or message.has_table():
        listed = message.all_diff if message.has_all_diff() else message.table
        references += [index for expression in listed.exprs for index in expression.vars]
    else:
        references = list(map(int, _REFERENCE.findall(str(message))))
    # CP-SAT writes `not x` as `-x - 1`.
    return [index if index >= 0 else -index - 1 for index in references]


def usual_rule(message: Any) -> str:
    """What a constraint without a name is called."""
    if message.has_linear():
        is_a_sum = len(message.linear.vars) > 1 and all(each == 1 for each in message.linear.coeffs)
        return "sum" if is_a_sum else "linear"
    if message.has_all_diff():
        return "all different"
    if message.has_table():
        return "forbidden tuples" if message.table.negated else "tuples"
    return kind_of(message).replace("_", " ")


def kind_of(message: Any) -> str:
    """CP-SAT's name for the kind of a constraint, as in `int_mod`."""
    return next((kind for kind in _KINDS if getattr(message, f"has_{kind}")()), "empty")
