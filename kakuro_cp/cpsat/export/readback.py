"""Reads a model back from its proto, so that no description can drift from what is solved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kakuro_cp.cpsat.export.statements import Bounds, Constraint, Variable
from kakuro_cp.cpsat.labels import ADDED, Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.escaping import printable

_LONGEST_NAME = 40


class Readback:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.variables = [self._variable(*each) for each in enumerate(model.proto.variables)]

    def constraints(self) -> Iterator[Constraint]:
        proto = self._model.proto
        for index, message in enumerate(proto.constraints):
            label = self._model.constraint_labels.get(index, ADDED)
            rule = _description(index, message) if label.role == "added" else label.rule
            yield self._constraint(message, Constraint(label, rule))
        if proto.has_objective() or proto.has_floating_point_objective():
            yield Constraint(ADDED, "the objective")
        if len(proto.assumptions):
            yield Constraint(ADDED, "the assumptions")

    def constraints_for(self, target: str) -> Iterator[Constraint]:
        """One that could not be read is refused in the target's name."""
        for constraint in self.constraints():
            if constraint.kind == "other":
                raise constraint.refusal(target)
            yield constraint

    def _variable(self, index: int, message: Any) -> Variable:
        cells = self._model.puzzle.cells
        label = self._model.variable_labels.get(index, ADDED)
        if index < len(cells):
            label = Label("cell", cells[index])
        if label.role == "added":
            words = re.findall("[A-Za-z0-9]+", message.name[:_LONGEST_NAME])
            name = "_".join([f"x{index}", *words])
        else:
            name = label.variable_name()
        return Variable(name, label, _intervals(message.domain))

    def _constraint(self, message: Any, unread: Constraint) -> Constraint:
        """`unread`, with whatever can be said about the message filled in."""
        conditions = map(_index_and_value, message.enforcement_literal)
        when = tuple((self.variables[index], value) for index, value in conditions)
        conditional = unread._replace(when=when)
        if message.has_linear():
            weights = dict(zip(message.linear.vars, message.linear.coeffs, strict=True))
            return self._linear(conditional, weights, _intervals(message.linear.domain))
        if message.has_exactly_one() and not unread.is_added:
            return unread._replace(kind="exactly_one", terms=self._terms(message.exactly_one))
        if message.has_at_most_one() and not unread.is_added:
            return unread._replace(kind="at_most_one", terms=self._terms(message.at_most_one))
        if counted := _counted_literals(message):
            return self._count(conditional, *counted)
        if message.has_all_diff() and not when and (terms := self._plain(message.all_diff.exprs)):
            return unread._replace(kind="all_different", terms=terms)
        if message.has_table() and not when and (terms := self._plain(message.table.exprs)):
            values, width = tuple(message.table.values), len(terms)
            rows = tuple(values[at : at + width] for at in range(0, len(values), width))
            if message.table.negated:
                return unread._replace(kind="forbidden", terms=terms, rows=rows)
            return unread._replace(kind="table", terms=terms, rows=rows)
        return unread

    def _terms(self, boolean: Any) -> tuple[Variable, ...]:
        """The encodings never negate a literal."""
        return tuple(self.variables[index] for index in boolean.literals)

    def _plain(self, expressions: Iterable[Any]) -> tuple[Variable, ...]:
        """Empty unless each expression is a bare variable, and no two are the same."""
        if any(tuple(each.coeffs) != (1,) or each.offset for each in expressions):
            return ()
        indices = [each.vars[0] for each in expressions]
        if len(set(indices)) < len(indices):
            return ()
        return tuple(self.variables[index] for index in indices)

    def _count(self, base: Constraint, literals: list[int], fewest: int, most: int) -> Constraint:
        """A count of true literals as a sum, in which `not x` is `1 - x`."""
        weights: Counter[int] = Counter()
        negated = 0
        for index, value in map(_index_and_value, literals):
            weights[index] += 1 if value else -1
            negated += 1 - value
        return self._linear(base, weights, [(fewest - negated, most - negated)])

    def _linear(
        self, base: Constraint, weights: Mapping[int, int], domain: Iterable[tuple[int, int]]
    ) -> Constraint:
        """Drops the ends of intervals that no sum can pass, such as CP-SAT's infinities."""
        terms = tuple(self.variables[index] for index in weights)
        least = most = 0
        for term, weight in zip(terms, weights.values(), strict=True):
            least += min(weight * term.lowest, weight * term.highest)
            most += max(weight * term.lowest, weight * term.highest)
        allowed = []
        for low, high in domain:
            if low == high:
                allowed.append(Bounds(low, high))
            else:
                allowed.append(Bounds(low if low > least else None, high if high < most else None))
        return base._replace(
            kind="linear", terms=terms, weights=tuple(weights.values()), allowed=tuple(allowed)
        )


def _description(index: int, message: Any) -> str:
    """Of a user's constraint, as in `constraint 40 'even' (int_mod)`."""
    kind = re.search(r"^(\w+) {", str(message), re.MULTILINE)
    name = f" {printable(message.name)!r}" if message.name else ""
    return f"constraint {index}{name} ({kind[1] if kind else 'empty'})"


def _counted_literals(message: Any) -> tuple[list[int], int, int] | None:
    """The literals of a Boolean constraint, and how few and how many of them may be true."""
    if message.has_exactly_one():
        return list(message.exactly_one.literals), 1, 1
    if message.has_at_most_one():
        return list(message.at_most_one.literals), 0, 1
    if message.has_bool_or():
        literals = list(message.bool_or.literals)
        return literals, 1, len(literals) + 1
    if message.has_bool_and():
        literals = list(message.bool_and.literals)
        return literals, len(literals), len(literals)
    return None


def _index_and_value(literal: int) -> tuple[int, int]:
    """CP-SAT writes `not x` as `-x - 1`."""
    return (literal, 1) if literal >= 0 else (-literal - 1, 0)


def _intervals(bounds: Iterable[int]) -> tuple[tuple[int, int], ...]:
    flat = list(bounds)
    return tuple(zip(flat[::2], flat[1::2], strict=True))
