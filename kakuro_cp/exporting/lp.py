"""A Boolean model as an integer program, in CPLEX's LP format."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator

from kakuro_cp.errors import OptionError
from kakuro_cp.exporting.channels import have_usual_names, with_channels_as_sums
from kakuro_cp.exporting.clauses import Clauses
from kakuro_cp.exporting.legend import left_out, title
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Constraint

# Some solvers refuse a line of more than 255 characters.
_WIDTH = 100
_BINARY = ((0, 1),)


def write(readback: Readback) -> str:
    variables = readback.variables
    constraints = with_channels_as_sums(readback.constraints_for("lp"))
    clauses = Clauses(constraints, "lp")
    # The format cannot write an empty sum, so one is written as 0 times a variable.
    zero = f"0 {variables[0].name}" if variables else ""
    about = "A variable like r2c3 is the digit in row 2, column 3"
    literals = clauses.literals_of.items()
    if have_usual_names({c.name: {d: x.name for d, x in each.items()} for c, each in literals}):
        about += ", and r2c3_is5 is 1 if that digit is a 5"
    comments = [title(readback.model), f"{about}.", *left_out(readback.model)]
    lines = [
        *(f"\\ {comment}" for comment in comments),
        "Minimize",
        f" nothing: {zero}",
        "Subject To",
    ]
    uses: Counter[str] = Counter()
    for constraint in constraints:
        name = re.sub(r"\W", "_", f"{constraint.subject} {constraint.rule}")
        for row, sign, end in _rows(constraint.as_linear(), clauses):
            # GLPK refuses two rows of one name.
            row_name = f"{name}.{uses[name]}" if uses[name] else name
            uses[name] += 1
            total = row.total.text(" ") if row.terms else zero
            lines += _wrapped([f"{row_name}: {total} {sign} {end}"])
    lines += [f" not_{literal.name}: {literal.name} = 0" for literal in clauses.ruled_out()]
    lines.append("Bounds")
    integers = [each for each in variables if each.domain != _BINARY]
    for each in integers:
        # The format has only bounds. A cell's literals keep it out of any gaps in its domain.
        if len(each.domain) > 1 and each not in clauses.literals_of:
            raise OptionError(f"lp cannot express the gaps in the domain of {each.name}")
        lines.append(f" {each.lowest} <= {each.name} <= {each.highest}")
    lines += ["General", *_wrapped(each.name for each in integers)]
    lines += ["Binary", *_wrapped(each.name for each in variables if each.domain == _BINARY)]
    return "\n".join([*lines, "End", ""])


def column_names(readback: Readback) -> list[str]:
    """The variables' names in the order in which a solver numbers them.

    That is the order in which the file first mentions them.
    """
    known = {each.name for each in readback.variables}
    words = write(readback).partition("Minimize")[2].split()
    return list(dict.fromkeys(word for word in words if word in known))


def _rows(constraint: Constraint, clauses: Clauses) -> Iterator[tuple[Constraint, str, int]]:
    if constraint.kind == "linear" and len(constraint.allowed) == 1 and not constraint.when:
        yield from ((constraint, sign, end) for sign, end in constraint.allowed[0].comparisons())
        return
    for clause in clauses.of(constraint):
        truths = dict(clause)
        # With both a variable and its negation, a clause always holds.
        if len(truths) == len(clause):
            weights = tuple(1 if truth else -1 for truth in truths.values())
            row = constraint._replace(terms=tuple(truths), weights=weights)
            # `not x` is `1 - x`, and each such 1 moves to the right-hand side.
            yield row, ">=", 1 - weights.count(-1)


def _wrapped(words: Iterable[str]) -> list[str]:
    if len(text := " ".join(words)) < _WIDTH:
        return [f" {text}"] if text else []
    return textwrap.wrap(text, _WIDTH, initial_indent=" ", subsequent_indent="   ")
