"""Parts of a proto as the `CpModel` calls that make them.

These are the global constraints that no format writes as a sum or a table, and search strategies,
hints and assumptions.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from kakuro_cp.exporting.statements import SEARCH, Call, Constraint, Expression, Variable

GLOBALS = ("add_element", "add_inverse", "add_min_equality", "add_max_equality")
METHODS = (*GLOBALS, "add_automaton", "add_decision_strategy", "add_hint", "add_assumptions")


def expression_of(message: Any, variables: Sequence[Variable]) -> Expression:
    """A linear expression or constraint of the proto, with each variable once."""
    weights: Counter[int] = Counter()
    for reference, weight in zip(message.vars, message.coeffs, strict=True):
        # A negative reference stands for the negation of a variable.
        weights[max(reference, ~reference)] += weight if reference >= 0 else -weight
    terms = tuple((weight, variables[index]) for index, weight in weights.items())
    return Expression(terms, getattr(message, "offset", 0))


def call_of(message: Any, variables: Sequence[Variable]) -> Call | None:
    """The call for a global constraint.

    None for another kind, or for one in the proto's older fields, which no call fills any more.
    """

    def read(*expressions: Any) -> list[Expression]:
        return [expression_of(each, variables) for each in expressions]

    if message.has_automaton() and (labels := read(*message.automaton.exprs)):
        automaton = message.automaton
        ends = automaton.transition_tail, automaton.transition_label, automaton.transition_head
        start, finals = str(automaton.starting_state), list(map(str, automaton.final_states))
        triples = list(map(repr, zip(*ends, strict=True)))
        return Call("add_automaton", (list(map(str, labels)), start, finals, triples))
    if message.has_element() and (choices := read(*message.element.exprs)):
        index, target = read(message.element.linear_index, message.element.linear_target)
        return _call("add_element", index, choices, target) if index.terms else None
    if message.has_inverse():
        both = list(message.inverse.f_direct), list(message.inverse.f_inverse)
        if min(both[0] + both[1], default=-1) >= 0:
            lists = ([Expression(((1, variables[at]),)) for at in each] for each in both)
            return _call("add_inverse", *lists)
    if message.has_lin_max() and (options := read(*message.lin_max.exprs)):
        (target,) = read(message.lin_max.target)
        # CP-SAT stores a minimum as the maximum of the negations.
        leading = [each.terms[0][0] for each in (target, *options) if each.terms]
        if leading and leading[0] < 0:
            return _call("add_min_equality", target.negated(), [e.negated() for e in options])
        return _call("add_max_equality", target, options)
    return None


def _call(method: str, *arguments: Expression | list[Expression]) -> Call:
    texts = tuple(
        list(map(str, each)) if isinstance(each, list) else str(each) for each in arguments
    )
    lists = (each if isinstance(each, list) else [each] for each in arguments)
    return Call(method, texts, tuple(operand for each in lists for operand in each))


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
