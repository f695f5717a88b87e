"""Constraints as clauses over the literals of the `boolean` encoding, for `cnf` and `lp`."""

from collections.abc import Callable, Iterator
from itertools import accumulate, combinations

from kakuro_cp.cpsat.export.posted import Constraint, Variable

# A constraint is spelt out by trying partial assignments, at most this many.
MAX_STEPS = 200_000

Clause = list[tuple[str, bool]]
"""Variables of 0 and 1, each with the truth that satisfies the clause."""

_Nogood = list[tuple[str, int]]


def _is_cell(name: str) -> bool:
    """Only the encoding's variables start with r, and only a cell's has no underscore."""
    return name[0] == "r" and "_" not in name


class Clauses:
    def __init__(self, variables: list[Variable], target: str) -> None:
        self._variables = {variable.name: variable for variable in variables}
        self._target = target

    def of(self, constraint: Constraint) -> Iterator[Clause]:
        """They add no variable, so that a solution of the model stays exactly one solution."""
        terms = constraint.terms
        if constraint.kind in ("exactly_one", "at_most_one"):
            yield from ([(a, False), (b, False)] for a, b in combinations(terms, 2))
            yield from [[(term, True) for term in terms]] * (constraint.kind == "exactly_one")
            return
        for term in terms:
            if not (self._variables[term].is_literal or _is_cell(term)):
                raise constraint.refusal(self._target, f", which is over the integer {term}")
        for nogood in self._nogoods(constraint):
            pairs = (*constraint.when, *nogood)
            if all(self._can_hold(*pair) for pair in pairs):
                yield list(dict.fromkeys(self._differs(*pair) for pair in pairs))

    def of_domains(self) -> Iterator[Clause]:
        """The user may have narrowed a cell after its literals were made."""
        for name in self._variables:
            cell, _, digit = name.rpartition("_is")
            if name[0] == "r" and cell and int(digit) not in self._values(cell):
                yield [(name, False)]

    def _values(self, name: str) -> list[int]:
        domain = self._variables[name].domain
        return [digit for digit in range(10) if any(low <= digit <= high for low, high in domain)]

    def _can_hold(self, name: str, value: int) -> bool:
        if _is_cell(name):
            return f"{name}_is{value}" in self._variables
        return value in self._values(name)

    def _differs(self, name: str, value: int) -> tuple[str, bool]:
        literal = f"{name}_is{value}"
        return (literal, False) if literal in self._variables else (name, not value)

    def _nogoods(self, constraint: Constraint) -> Iterator[_Nogood]:
        terms, rows = constraint.terms, constraint.rows
        if constraint.kind == "forbidden":
            return (list(zip(terms, row, strict=True)) for row in rows)
        if constraint.kind == "all_different":
            pairs = combinations(terms, 2)
            return ([(a, value), (b, value)] for a, b in pairs for value in self._values(a))
        if constraint.kind == "linear":
            return self._failing(constraint, self._sum_test(constraint))
        starts = {row[:size] for row in rows for size in range(len(row) + 1)}

        def is_a_row(held: tuple[int, ...]) -> bool | None:
            return held in starts and (len(held) == len(terms) or None)

        return self._failing(constraint, is_a_row)

    def _sum_test(self, constraint: Constraint) -> Callable[[tuple[int, ...]], bool | None]:
        pairs = zip(constraint.weights, constraint.terms, strict=True)
        parts = [[weight * v for v in self._values(term) or [0]] for weight, term in pairs]
        least, most = ([*accumulate(map(end, parts[::-1]), initial=0)][::-1] for end in (min, max))
        allowed = [
            (least[0] if low is None else low, most[0] if high is None else high)
            for low, high in constraint.allowed
        ]

        def holds(held: tuple[int, ...]) -> bool | None:
            total = sum(map(int.__mul__, constraint.weights, held))
            bottom, top = total + least[len(held)], total + most[len(held)]
            if any(low <= bottom and top <= high for low, high in allowed):
                return True
            return None if any(low <= top and bottom <= high for low, high in allowed) else False

        return holds

    def _failing(
        self, constraint: Constraint, holds: Callable[[tuple[int, ...]], bool | None]
    ) -> Iterator[_Nogood]:
        """The shortest starts of an assignment that break it. `holds` is None if that is open."""
        waiting: list[tuple[int, ...]] = [()]
        for _ in range(MAX_STEPS):
            if not waiting:
                return
            if (verdict := holds(held := waiting.pop())) is None:
                values = self._values(constraint.terms[len(held)])
                waiting += [(*held, value) for value in values]
            elif not verdict:
                yield list(zip(constraint.terms, held, strict=False))
        raise constraint.refusal(self._target, ", which takes too many clauses")
