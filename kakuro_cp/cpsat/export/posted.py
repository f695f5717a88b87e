"""Reads a model back from its proto, so that no description can drift from what is solved."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple

from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError
from kakuro_cp.escaping import printable

ADDED = "added constraints"

Intervals = tuple[tuple[int, int], ...]
Kind = Literal[
    "all_different", "linear", "table", "forbidden", "exactly_one", "at_most_one", "other"
]


class Variable(NamedTuple):
    """A user's variable is named `x`, its index, and the letters and digits of its own name."""

    name: str
    domain: Intervals

    @property
    def values(self) -> list[int]:
        return [value for low, high in self.domain for value in range(low, high + 1)]

    @property
    def is_literal(self) -> bool:
        return self.domain[0][0] >= 0 and self.domain[-1][1] <= 1


class Constraint(NamedTuple):
    """`subject` is the run, cell or part that it belongs to, or `ADDED`. `terms` are variables.

    A linear one has its weighted sum in `allowed`, within which None is no bound. It applies only
    `when` those variables have those values. The kind `other` has only a `rule` to describe it.
    """

    subject: str
    rule: str
    kind: Kind
    terms: list[str]
    weights: tuple[int, ...] = ()
    allowed: tuple[tuple[int | None, int | None], ...] = ()
    rows: tuple[tuple[int, ...], ...] = ()
    when: tuple[tuple[str, int], ...] = ()

    def as_linear(self) -> "Constraint":
        if self.kind not in ("exactly_one", "at_most_one"):
            return self
        allowed = ((1 if self.kind == "exactly_one" else None, 1),)
        return self._replace(kind="linear", weights=(1,) * len(self.terms), allowed=allowed)

    def weighted_sum(self, times: str = "*") -> str:
        signed = " ".join(
            f"{'-' if weight < 0 else '+'} {f'{abs(weight)}{times}' * (abs(weight) != 1)}{term}"
            for weight, term in zip(self.weights, self.terms, strict=True)
        )
        return signed.removeprefix("+ ") or "0"

    def comparisons(self) -> list[list[tuple[str, int]]]:
        """What the sum must meet: all the comparisons of any one list."""
        return [
            [("=", low)]
            if low is not None and low == high
            else [(sign, end) for sign, end in ((">=", low), ("<=", high)) if end is not None]
            for low, high in self.allowed
        ]

    def equation(self) -> str:
        """In MiniZinc's notation."""
        total = self.weighted_sum()
        options = [
            " /\\ ".join(f"{total} {sign} {end}" for sign, end in each) or "true"
            for each in self.comparisons()
        ]
        conditions = " /\\ ".join(f"{name} = {value}" for name, value in self.when)
        return f"{conditions} -> " * bool(conditions) + (" \\/ ".join(options) or "false")

    def refusal(self, target: str, why: str = "") -> OptionError:
        return OptionError(f"{target} cannot express {self.rule}{why}; pbtxt and pb hold any model")


def variables(model: Model) -> list[Variable]:
    found = []
    for index, variable in enumerate(model.proto.variables):
        name = variable.name
        if index < len(model.puzzle.cells):
            name = cell_name(model.puzzle.cells[index])
        elif index >= model.encoded[0]:
            name = "_".join([f"x{index}", *re.findall("[A-Za-z0-9]+", name[:40])])
        found.append(Variable(name, _intervals(variable.domain)))
    return found


def constraints(model: Model, target: str | None = None) -> Iterator[Constraint]:
    """With a `target`, a constraint of the kind `other` is refused in its name."""
    for constraint in _constraints(model, variables(model)):
        if target and constraint.kind == "other":
            raise constraint.refusal(target)
        yield constraint


def domain_text(domain: Intervals) -> str:
    if len(domain) == 1 and domain[0][0] < domain[0][1]:
        return f"{domain[0][0]}..{domain[0][1]}"
    if any(high - low > 8 for low, high in domain):
        return " union ".join(f"{low}..{high}" for low, high in domain)
    return f"{{{','.join(map(str, Variable('', domain).values))}}}"


def _intervals(bounds: Iterable[int]) -> Intervals:
    flat = list(bounds)
    return tuple(zip(flat[::2], flat[1::2], strict=True))


def _constraints(model: Model, known: list[Variable]) -> Iterator[Constraint]:
    proto = model.proto
    for index, posted in enumerate(proto.constraints):
        if index < model.encoded[1] or posted.name == "answer: excluded":
            subject, rule = posted.name.split(": ")
        else:
            kind = re.search(r"^(\w+) {", str(posted), re.MULTILINE)
            label = f" {printable(posted.name)!r}" if posted.name else ""
            subject, rule = ADDED, f"constraint {index}{label} ({kind[1] if kind else 'empty'})"
        yield _read(posted, Constraint(subject, rule, "other", []), known)
    if proto.has_objective() or proto.has_floating_point_objective():
        yield Constraint(ADDED, "the objective", "other", [])
    if len(proto.assumptions):
        yield Constraint(ADDED, "the assumptions", "other", [])


def _read(posted: Any, other: Constraint, known: list[Variable]) -> Constraint:
    """`other`, with whatever can be said about the posted constraint filled in."""
    when = tuple(
        (known[max(each, ~each)].name, int(each >= 0)) for each in posted.enforcement_literal
    )
    if posted.has_linear():
        terms = dict(zip(posted.linear.vars, posted.linear.coeffs, strict=True))
        return _linear(other._replace(when=when), terms, _intervals(posted.linear.domain), known)
    for kind in ("exactly_one", "at_most_one", "bool_or", "bool_and"):
        if getattr(posted, f"has_{kind}")():
            literals = list(getattr(posted, kind).literals)
            if other.subject != ADDED:
                names = [known[each].name for each in literals]
                return other._replace(kind=kind, terms=names)  # type: ignore[arg-type]
            return _counting(other._replace(when=when), kind, literals, known)
    if when or not (posted.has_all_diff() or posted.has_table()):
        return other
    expressions = (posted.table if posted.has_table() else posted.all_diff).exprs
    if {(tuple(each.coeffs), each.offset) for each in expressions} != {((1,), 0)}:
        return other
    names = [known[each.vars[0]].name for each in expressions]
    if len(set(names)) < len(names):
        return other
    other = other._replace(terms=names)
    if posted.has_all_diff():
        return other._replace(kind="all_different")
    flat, width = tuple(posted.table.values), len(other.terms)
    rows = tuple(flat[at : at + width] for at in range(0, len(flat), width))
    return other._replace(kind="forbidden" if posted.table.negated else "table", rows=rows)


def _counting(
    base: Constraint, kind: str, literals: list[int], known: list[Variable]
) -> Constraint:
    """A count of true literals as a sum, in which `not x` is `1 - x`."""
    size, terms = len(literals), dict.fromkeys((max(each, ~each) for each in literals), 0)
    for each in literals:
        terms[max(each, ~each)] += 1 if each >= 0 else -1
    spans = {"exactly_one": (1, 1), "at_most_one": (0, 1), "bool_or": (1, size + 1)}
    low, high = spans.get(kind, (size, size))
    negated = sum(each < 0 for each in literals)
    return _linear(base, terms, ((low - negated, high - negated),), known)


def _linear(
    base: Constraint, terms: dict[int, int], domain: Intervals, known: list[Variable]
) -> Constraint:
    """Drops the ends of intervals that no sum can pass, such as CP-SAT's infinities."""
    ends = [sorted(w * known[v].domain[end][end] for end in (0, -1)) for v, w in terms.items()]
    least, most = (sum(pair[side] for pair in ends) for side in range(2))
    allowed = tuple(
        (low, high)
        if low == high
        else (None if low <= least else low, None if high >= most else high)
        for low, high in domain
    )
    names = [known[variable].name for variable in terms]
    return base._replace(kind="linear", terms=names, weights=(*terms.values(),), allowed=allowed)
