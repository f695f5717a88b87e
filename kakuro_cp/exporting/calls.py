"""Parts of a proto as the `CpModel` calls that make them, for the script and the listing.

These are automata, element constraints, search strategies, hints and assumptions.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from kakuro_cp.exporting.statements import SEARCH, Call, Constraint, Variable

METHODS = ("add_automaton", "add_element", "add_decision_strategy", "add_hint", "add_assumptions")


def call_of(message: Any, variables: Sequence[Variable]) -> Call | None:
    """The call for a constraint, if it is an automaton or an element constraint."""
    if message.has_automaton():
        automaton = message.automaton
        ends = automaton.transition_tail, automaton.transition_label, automaton.transition_head
        arguments = (
            [_text(each, variables) for each in automaton.exprs],
            str(automaton.starting_state),
            list(map(str, automaton.final_states)),
            list(map(repr, zip(*ends, strict=True))),
        )
        return Call("add_automaton", arguments)
    if message.has_element():
        element = message.element
        index = _text(element.linear_index, variables)
        choices = [_text(each, variables) for each in element.exprs]
        return Call("add_element", (index, choices, _text(element.linear_target, variables)))
    return None


def search_advice(proto: Any, variables: Sequence[Variable]) -> Iterator[Constraint]:
    """The model's search strategies, hints and assumptions."""
    for strategy in proto.search_strategy:
        # `add_decision_strategy` takes only variables and their negations.
        literals = list(strategy.variables) or [
            each.vars[0] if each.coeffs[0] > 0 else ~each.vars[0] for each in strategy.exprs
        ]
        choices = strategy.variable_selection_strategy, strategy.domain_reduction_strategy
        names = (f"cp_model.{choice.name}" for choice in choices)
        call = Call("add_decision_strategy", (_literals(literals, variables), *names))
        yield _advice("the search strategy", call, literals, variables)
    if proto.has_solution_hint():
        for index, value in zip(proto.solution_hint.vars, proto.solution_hint.values, strict=True):
            call = Call("add_hint", (variables[index].name, str(value)))
            yield _advice(f"the hint for {variables[index].name}", call, [index], variables)
    if literals := list(proto.assumptions):
        call = Call("add_assumptions", (_literals(literals, variables),))
        yield _advice("the assumptions", call, literals, variables)


def _advice(
    description: str, call: Call, literals: list[int], variables: Sequence[Variable]
) -> Constraint:
    terms = tuple(variables[max(literal, ~literal)] for literal in literals)
    return Constraint(SEARCH, "advice", description, kind="call", terms=terms, call=call)


def _literals(literals: list[int], variables: Sequence[Variable]) -> list[str]:
    """CP-SAT writes `not x` as `-x - 1`, which is Python's `~x`."""
    return [variables[at].name if at >= 0 else f"~{variables[~at].name}" for at in literals]


def _text(expression: Any, variables: Sequence[Variable]) -> str:
    """A linear expression in Python, as in `r2c3 - 1`."""
    terms = [
        variables[index].name if weight == 1 else f"{weight} * {variables[index].name}"
        for index, weight in zip(expression.vars, expression.coeffs, strict=True)
    ]
    if expression.offset or not terms:
        terms.append(str(expression.offset))
    return " + ".join(terms).replace("+ -", "- ")
