"""Constraints as clauses over the literals of the `boolean` encoding, for `cnf` and `lp`."""

from collections.abc import Callable, Iterator
from itertools import combinations

from kakuro_cp.cpsat.export.statements import Constraint, Variable
from kakuro_cp.cpsat.labels import Label

# A constraint is spelt out by trying partial assignments, at most this many.
MAX_STEPS = 200_000

Clause = list[tuple[Variable, bool]]
"""Variables of 0 and 1, each with the truth that satisfies the clause."""

_Nogood = list[tuple[Variable, int]]
"""Values that these variables must not all have."""

_Test = Callable[[tuple[int, ...]], bool | None]
"""Whether a constraint holds if its first variables have these values. None if that is open."""


class Clauses:
    def __init__(self, variables: list[Variable], target: str) -> None:
        self._by_label = {variable.label: variable for variable in variables}
        self._target = target

    def of(self, constraint: Constraint) -> Iterator[Clause]:
        """They add no variable, so that a solution of the model stays exactly one solution."""
        terms = constraint.terms
        if constraint.kind in ("exactly_one", "at_most_one"):
            for one, other in combinations(terms, 2):
                yield [(one, False), (other, False)]
            if constraint.kind == "exactly_one":
                yield [(term, True) for term in terms]
            return
        for term in terms:
            if not term.is_literal and term.label.role != "cell":
                raise constraint.refusal(self._target, f", which is over the integer {term.name}")
        for nogood in self._nogoods(constraint):
            pairs = (*constraint.when, *nogood)
            if all(self._can_hold(*pair) for pair in pairs):
                yield list(dict.fromkeys(self._differs(*pair) for pair in pairs))

    def ruled_out(self) -> Iterator[Variable]:
        """The literals of digits that the user has taken out of a cell's domain."""
        for label, literal in self._by_label.items():
            if label.role == "cell is digit":
                cell = self._by_label[Label("cell", label.owner)]
                if not cell.allows(label.detail):
                    yield literal

    def _literal(self, cell: Variable, digit: int) -> Variable | None:
        return self._by_label.get(Label("cell is digit", cell.label.owner, digit))

    def _can_hold(self, variable: Variable, value: int) -> bool:
        if variable.label.role == "cell":
            return self._literal(variable, value) is not None
        return variable.allows(value)

    def _differs(self, variable: Variable, value: int) -> tuple[Variable, bool]:
        if variable.label.role == "cell" and (literal := self._literal(variable, value)):
            return literal, False
        return variable, not value

    def _nogoods(self, constraint: Constraint) -> Iterator[_Nogood]:
        terms = constraint.terms
        if constraint.kind == "forbidden":
            for row in constraint.rows:
                yield list(zip(terms, row, strict=True))
        elif constraint.kind == "all_different":
            for one, other in combinations(terms, 2):
                for value in _values(one):
                    yield [(one, value), (other, value)]
        elif constraint.kind == "linear":
            yield from self._failing_starts(constraint, _sum_test(constraint))
        else:
            yield from self._failing_starts(constraint, _table_test(constraint))

    def _failing_starts(self, constraint: Constraint, holds: _Test) -> Iterator[_Nogood]:
        """The shortest starts of an assignment that break the constraint."""
        waiting: list[tuple[int, ...]] = [()]
        for _ in range(MAX_STEPS):
            if not waiting:
                return
            start = waiting.pop()
            verdict = holds(start)
            if verdict is None:
                waiting += [(*start, value) for value in _values(constraint.terms[len(start)])]
            elif not verdict:
                yield list(zip(constraint.terms, start, strict=False))
        raise constraint.refusal(self._target, ", which takes too many clauses")


def _values(variable: Variable) -> list[int]:
    """Of a literal or a cell, which its literals keep to one digit however wide its domain is."""
    return list(filter(variable.allows, range(10)))


def _table_test(constraint: Constraint) -> _Test:
    starts = {row[:size] for row in constraint.rows for size in range(len(row) + 1)}

    def holds(start: tuple[int, ...]) -> bool | None:
        if start not in starts:
            return False
        return True if len(start) == len(constraint.terms) else None

    return holds


def _sum_test(constraint: Constraint) -> _Test:
    weighted = zip(constraint.weights, constraint.terms, strict=True)
    shares = [[weight * value for value in _values(term) or [0]] for weight, term in weighted]
    # What the terms from each place on can add, at least and at most.
    places = range(len(shares) + 1)
    least = [sum(map(min, shares[place:])) for place in places]
    most = [sum(map(max, shares[place:])) for place in places]
    allowed = [
        (least[0] if low is None else low, most[0] if high is None else high)
        for low, high in constraint.allowed
    ]

    def holds(start: tuple[int, ...]) -> bool | None:
        so_far = sum(map(int.__mul__, constraint.weights, start))
        bottom, top = so_far + least[len(start)], so_far + most[len(start)]
        if any(low <= bottom and top <= high for low, high in allowed):
            return True
        return None if any(low <= top and bottom <= high for low, high in allowed) else False

    return holds
