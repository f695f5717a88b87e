"""Reads a model back from its proto, so that no description can drift from what is solved."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from kakuro_cp.cpsat.model import EXCLUDED, Model
from kakuro_cp.cpsat.scopes import SUBJECT, kind_of, usual_rule, variables_of
from kakuro_cp.exporting.calls import call_of, expression_of, search_advice
from kakuro_cp.exporting.names import LONGEST_NAME, variable_names
from kakuro_cp.exporting.statements import ADDED, Bounds, Constraint, Expression, Variable
from kakuro_cp.limits.budget import Budget
from kakuro_cp.wording.escaping import printable

# These calls only steer the search, so a format that cannot hold them may leave them out.
_ADVICE = ("add_decision_strategy", "add_hint")


class Readback:
    """A model's variables and constraints as plain data, from which every export is written.

    `source` names the puzzle, for the heading of the HTML page. Reading and writing stop with
    `TimeLimitError` when the `budget` runs out.
    """

    def __init__(self, model: Model, source: str = "", budget: Budget | None = None) -> None:
        self.model = model
        self.source = source
        self.budget = budget or Budget()

    @cached_property
    def variables(self) -> list[Variable]:
        model = self.model
        cells = {variable.index: cell for cell, variable in model.cells.items()}
        named = zip(variable_names(model), self.budget.watched(model.proto.variables), strict=True)
        return [
            Variable(name, _intervals(message.domain), cells.get(index))
            for index, (name, message) in enumerate(named)
        ]

    @cached_property
    def cells(self) -> list[Variable]:
        return [self.variables[variable.index] for variable in self.model.cells.values()]

    def constraints(self) -> Iterator[Constraint]:
        """All that the model states. The proto's constraints come first, in its order."""
        proto = self.model.proto
        for index, message in enumerate(self.budget.watched(proto.constraints)):
            yield self._constraint(message, self._unread(index, message))
        if proto.has_objective() or proto.has_floating_point_objective():
            yield Constraint(ADDED, "objective", "the objective")
        yield from search_advice(proto, self.variables)

    def constraints_for(self, target: str, methods: Iterable[str] = ()) -> list[Constraint]:
        """The constraints, with those of one subject together.

        Raises an error that names the `target` format if a constraint is of the kind `other`, or is
        a call of a `CpModel` method that is not among `methods` and could change a solution.
        """
        # Cells go first: an `lp` file numbers its columns in the order in which they appear.
        subjects = [*(cell.name for cell in self.cells), *(r.name for r in self.model.puzzle.runs)]
        groups: dict[str, list[Constraint]] = {subject: [] for subject in subjects}
        for constraint in self.constraints():
            call = constraint.call
            is_unknown = call is not None and call.method not in methods
            if call and is_unknown and call.method in _ADVICE:
                continue
            if constraint.kind == "other" or is_unknown:
                raise constraint.refusal(target)
            groups.setdefault(constraint.subject, []).append(constraint)
        return [constraint for group in groups.values() for constraint in group]

    def _unread(self, index: int, message: Any) -> Constraint:
        """A constraint with only its names filled in."""
        subject, name = ADDED, message.name
        if name == EXCLUDED:
            subject, name = EXCLUDED.split(": ")
        elif index < self.model.encoded[1] and (match := SUBJECT.match(name)):
            subject, name = match[1], name[match.end() :]
        words = re.findall("[A-Za-z0-9-]+", name[:LONGEST_NAME])
        rule = " ".join(words) or usual_rule(message)
        quoted = f" {printable(message.name)!r}" if message.name else ""
        description = f"constraint {index}{quoted} ({kind_of(message)})"
        return Constraint(subject, rule, description, index >= self.model.encoded[1])

    def _constraint(self, message: Any, unread: Constraint) -> Constraint:
        """Fill in `unread` from the message. Its kind stays `other` if no format can express it."""
        conditions = map(_index_and_value, message.enforcement_literal)
        when = tuple((self.variables[index], value) for index, value in conditions)
        conditional = unread._replace(when=when)
        if message.has_linear():
            total = expression_of(message.linear, self.variables)
            return _linear(conditional, total, _intervals(message.linear.domain))
        if message.has_exactly_one() and not when and (terms := self._true(message.exactly_one)):
            return unread._replace(kind="exactly_one", terms=terms)
        if message.has_at_most_one() and not when and (terms := self._true(message.at_most_one)):
            return unread._replace(kind="at_most_one", terms=terms)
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
        terms = tuple(dict.fromkeys(self.variables[index] for index in variables_of(message)))
        call = call_of(message, self.variables)
        return conditional._replace(kind="call" if call else "other", terms=terms, call=call)

    def _true(self, boolean: Any) -> tuple[Variable, ...]:
        """The variables of a Boolean constraint, or none if a literal is negated or repeated."""
        literals = list(boolean.literals)
        if min(literals, default=0) < 0 or len(set(literals)) < len(literals):
            return ()
        return tuple(self.variables[index] for index in literals)

    def _plain(self, expressions: Iterable[Any]) -> tuple[Variable, ...]:
        """The variables of these expressions, or none unless each is a different bare variable."""
        if any(tuple(each.coeffs) != (1,) or each.offset for each in expressions):
            return ()
        indices = [each.vars[0] for each in expressions]
        if len(set(indices)) < len(indices) or min(indices, default=0) < 0:
            return ()
        return tuple(self.variables[index] for index in indices)

    def _count(self, base: Constraint, literals: list[int], fewest: int, most: int) -> Constraint:
        """State "from `fewest` to `most` literals are true" as a sum, with `not x` as `1 - x`."""
        weights: Counter[int] = Counter()
        negated = 0
        for index, value in map(_index_and_value, literals):
            weights[index] += 1 if value else -1
            negated += 1 - value
        total = Expression(tuple((weight, self.variables[at]) for at, weight in weights.items()))
        return _linear(base, total, [(fewest - negated, most - negated)])


def _linear(base: Constraint, total: Expression, domain: Iterable[tuple[int, int]]) -> Constraint:
    """A linear constraint. Bounds that the sum cannot pass, such as infinities, become None."""
    least = most = 0
    for weight, term in total.terms:
        least += min(weight * term.lowest, weight * term.highest)
        most += max(weight * term.lowest, weight * term.highest)
    allowed = []
    for low, high in domain:
        if low == high:
            allowed.append(Bounds(low, high))
        else:
            allowed.append(Bounds(low if low > least else None, high if high < most else None))
    weights, terms = (weight for weight, _ in total.terms), (term for _, term in total.terms)
    return base._replace(
        kind="linear", terms=tuple(terms), weights=tuple(weights), allowed=tuple(allowed)
    )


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
    """A literal's variable, and the value of it that makes the literal true.

    CP-SAT writes `not x` as `-x - 1`.
    """
    return (literal, 1) if literal >= 0 else (-literal - 1, 0)


def _intervals(bounds: Iterable[int]) -> tuple[tuple[int, int], ...]:
    flat = list(bounds)
    return tuple(zip(flat[::2], flat[1::2], strict=True))
