"""Turns constraints into clauses over the cells' digit literals, for `cnf` and `lp`."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product

from kakuro_cp.exporting.channels import channel_of, choices_in
from kakuro_cp.exporting.statements import Constraint, Variable

# The clauses of a sum or a table are found by trying partial assignments, at most this many.
MAX_STEPS = 200_000

Clause = list[tuple[Variable, bool]]
"""Variables of 0 and 1, each with the truth that satisfies the clause."""

_Nogood = list[tuple[Variable, int]]
"""Values that these variables must not all have."""

_Test = Callable[[tuple[int, ...]], bool | None]
"""Whether a constraint holds if its first variables have these values. None if that is open."""


class Clauses:
    """Writes a model's constraints as clauses.

    A cell is an integer, so it can appear in a clause only through a literal for each of its
    digits. `channels` are the channelling constraints that tie cells to those literals.
    """

    def __init__(self, constraints: Sequence[Constraint], target: str) -> None:
        self._target = target
        self.literals_of: dict[Variable, dict[int, Variable]] = {}
        self.channels: set[Constraint] = set()
        self.partial_sums: list[Variable] = []
        choices = choices_in(constraints)
        for constraint in constraints:
            if channel := channel_of(constraint, choices):
                cell, literals = channel
                if cell not in self.literals_of:
                    self.literals_of[cell] = literals
                    self.channels.add(constraint)

    def of(self, constraint: Constraint) -> Iterator[Clause]:
        """Yield the constraint's clauses.

        They add no variable, so the number of solutions is kept.
        """
        terms = constraint.terms
        if any(term.cell for term in terms):
            constraint = constraint.as_linear()
        if constraint.kind in ("exactly_one", "at_most_one"):
            for one, other in combinations(terms, 2):
                yield [(one, False), (other, False)]
            if constraint.kind == "exactly_one":
                yield [(term, True) for term in terms]
            return
        self._require_literals(constraint)
        for nogood in self._nogoods(constraint):
            yield from self._forbidding([*constraint.when, *nogood])

    def of_long_sum(self, constraint: Constraint) -> Iterator[Clause]:
        """Yield a linear constraint's clauses, with a new literal for each of its partial sums.

        Without those, a sum of nine cells would take millions of clauses. The terms decide each new
        literal, so the number of solutions is still kept.
        """
        self._require_literals(constraint)
        reached, steps = self._new_literals([0]), 0
        yield [(reached[0], True)]
        for weight, term in constraint.total.terms:
            values = [value for value in _values(term) if self._can_hold(term, value)]
            if (steps := steps + len(reached) * len(values)) > MAX_STEPS:
                raise constraint.refusal(self._target, ", which takes too many clauses")
            following = self._new_literals({t + weight * v for t in reached for v in values})
            # A partial sum and the term's value imply the next one, and the other way round.
            for known, implied, step in (
                (reached, following, weight),
                (following, reached, -weight),
            ):
                for (total, literal), value in product(known.items(), values):
                    then = implied.get(total + step * value)
                    yield [
                        (literal, False),
                        self._differs(term, value),
                        *([(then, True)] if then else []),
                    ]
            reached = following
        for total, literal in reached.items():
            if not any(bounds.holds(total) for bounds in constraint.allowed):
                yield from self._forbidding([*constraint.when, (literal, 1)])

    def _new_literals(self, totals: Iterable[int]) -> dict[int, Variable]:
        first = len(self.partial_sums)
        # No other variable has a space in its name.
        new = {t: Variable(f"sum {at}", ((0, 1),)) for at, t in enumerate(sorted(totals), first)}
        self.partial_sums += new.values()
        return new

    def _require_literals(self, constraint: Constraint) -> None:
        for term in constraint.terms:
            if not term.is_literal and term not in self.literals_of:
                raise constraint.refusal(self._target, f", which is over the integer {term.name}")

    def _forbidding(self, nogood: _Nogood) -> Iterator[Clause]:
        if all(self._can_hold(*pair) for pair in nogood):
            yield list(dict.fromkeys(self._differs(*pair) for pair in nogood))

    def ruled_out(self) -> Iterator[Variable]:
        """The literals of digits that the user has taken out of a cell's domain."""
        for cell, literals in self.literals_of.items():
            yield from (literal for digit, literal in literals.items() if not cell.allows(digit))

    def _can_hold(self, variable: Variable, value: int) -> bool:
        if variable in self.literals_of:
            return value in self.literals_of[variable]
        return variable.allows(value)

    def _differs(self, variable: Variable, value: int) -> tuple[Variable, bool]:
        if variable in self.literals_of:
            return self.literals_of[variable][value], False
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
        """Yield each shortest prefix of an assignment that breaks the constraint."""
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
    """The values that a literal or a cell can take. A cell's literals keep it within 1 to 9."""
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
    # For each position, the least and the most that the terms from there on can add.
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
