"""The `boolean` encoding as an integer program, in CPLEX's LP format."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from kakuro_cp.cpsat.export import posted
from kakuro_cp.cpsat.export.literals import Clauses
from kakuro_cp.cpsat.export.posted import Constraint
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError

# Readers limit a line to between 255 and 560 characters.
_WIDTH = 100


def write(model: Model) -> str:
    variables, puzzle = posted.variables(model), model.puzzle
    clauses = Clauses(variables, "lp")
    # The format has no empty sum.
    zero = f"0 {variables[0].name}" if variables else ""
    lines = [
        f"\\ Kakuro {puzzle.rows}x{puzzle.cols}, boolean encoding",
        "\\ r2c3 is the digit in row 2, column 3, and r2c3_is5 is 1 if that digit is a 5.",
        "Minimize",
        f" nothing: {zero}",
        "Subject To",
    ]
    for number, constraint in enumerate(posted.constraints(model, "lp")):
        label = f"{constraint.subject} {constraint.rule}"
        name = (
            f"added_{number}" if constraint.subject == posted.ADDED else re.sub(r"\W", "_", label)
        )
        for place, (row, sign, end) in enumerate(_rows(constraint.as_linear(), clauses)):
            total = row.weighted_sum(" ") if row.terms else zero
            lines += _wrapped([f"{name}{f'_{place}' * bool(place)}: {total} {sign} {end}"])
    lines += [f" not_{name}: {name} = 0" for ((name, _),) in clauses.of_domains()]
    lines.append("Bounds")
    integers = [each for each in variables if each.domain != ((0, 1),)]
    for name, domain in integers:
        # A cell's literals keep it out of the gaps in its domain.
        if len(domain) > 1 and name[0] == "x":
            raise OptionError(f"lp cannot express the gaps in the domain of {name}")
        lines.append(f" {domain[0][0]} <= {name} <= {domain[-1][1]}")
    lines += ["General", *_wrapped(each.name for each in integers)]
    lines += ["Binary", *_wrapped(each.name for each in variables if each.domain == ((0, 1),))]
    return "\n".join([*lines, "End", ""])


def _rows(constraint: Constraint, clauses: Clauses) -> Iterator[tuple[Constraint, str, int]]:
    if constraint.kind == "linear" and len(constraint.allowed) == 1 and not constraint.when:
        yield from ((constraint, sign, end) for sign, end in constraint.comparisons()[0])
        return
    for clause in clauses.of(constraint):
        truths = dict(clause)
        # With both a variable and its negation, a clause always holds.
        if len(truths) == len(clause):
            weights = tuple(1 if truth else -1 for truth in truths.values())
            yield constraint._replace(terms=[*truths], weights=weights), ">=", 1 - weights.count(-1)


def _wrapped(words: Iterable[str]) -> list[str]:
    if len(text := " ".join(words)) < _WIDTH:
        return [f" {text}"] * bool(text)
    return textwrap.wrap(text, _WIDTH, initial_indent=" ", subsequent_indent="   ")
