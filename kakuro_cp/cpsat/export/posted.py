"""Reads a model back from its proto, so that no description can drift from what is solved."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from kakuro_cp.cpsat.model import Model


class Variable(NamedTuple):
    name: str
    values: list[int]


class Constraint(NamedTuple):
    """`subject` is the run, cell or part that it belongs to. `terms` are variable names."""

    subject: str
    rule: str
    kind: Literal["all_different", "linear", "table", "exactly_one", "at_most_one"]
    terms: list[str]
    weights: tuple[int, ...] = ()
    total: int = 0
    rows: tuple[tuple[int, ...], ...] = ()

    def equation(self) -> str:
        pairs = zip(self.weights, self.terms, strict=True)
        signed = " ".join(
            f"{'-' if weight < 0 else '+'} {f'{abs(weight)}*' if abs(weight) > 1 else ''}{term}"
            for weight, term in pairs
        )
        return f"{signed.removeprefix('+ ')} = {self.total}"


def variables(model: Model) -> list[Variable]:
    found = []
    for variable in model.proto.variables:
        bounds = list(variable.domain)
        intervals = zip(bounds[::2], bounds[1::2], strict=True)
        values = [value for low, high in intervals for value in range(low, high + 1)]
        found.append(Variable(variable.name, values))
    return found


def constraints(model: Model) -> Iterator[Constraint]:
    name_of = [variable.name for variable in model.proto.variables].__getitem__
    for posted in model.proto.constraints:
        subject, rule = posted.name.split(": ")
        if posted.has_all_diff():
            terms = [name_of(each.vars[0]) for each in posted.all_diff.exprs]
            yield Constraint(subject, rule, "all_different", terms)
        elif posted.has_linear():
            terms, weights = list(map(name_of, posted.linear.vars)), tuple(posted.linear.coeffs)
            yield Constraint(subject, rule, "linear", terms, weights, posted.linear.domain[0])
        elif posted.has_table():
            terms = [name_of(each.vars[0]) for each in posted.table.exprs]
            flat = tuple(posted.table.values)
            rows = tuple(flat[at : at + len(terms)] for at in range(0, len(flat), len(terms)))
            yield Constraint(subject, rule, "table", terms, rows=rows)
        elif posted.has_exactly_one():
            terms = list(map(name_of, posted.exactly_one.literals))
            yield Constraint(subject, rule, "exactly_one", terms)
        elif posted.has_at_most_one():
            terms = list(map(name_of, posted.at_most_one.literals))
            yield Constraint(subject, rule, "at_most_one", terms)
        else:
            raise AssertionError(f"no encoding posts a constraint like {posted.name}")


def domain_text(values: list[int]) -> str:
    if len(values) > 1 and values[-1] - values[0] == len(values) - 1:
        return f"{values[0]}..{values[-1]}"
    return f"{{{','.join(map(str, values))}}}"
