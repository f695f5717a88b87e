"""A model as an XCSP3-core instance. Names that a user chose keep only their letters and digits."""

from collections.abc import Sequence
from itertools import combinations, compress

from kakuro_cp.exporting.legend import title
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Constraint, Variable

_OPERATORS = {"=": "eq", ">=": "ge", "<=": "le"}
_SHORT = (3, 4)


def write(readback: Readback) -> str:
    lines = [
        f'<instance format="XCSP3" type="CSP" note="{title(readback.model)}">',
        "  <variables>",
    ]
    for name, domain, _ in readback.variables:
        values = " ".join(f"{low}..{high}" if low < high else str(low) for low, high in domain)
        lines.append(f'    <var id="{name}"> {values} </var>')
    lines += ["  </variables>", "  <constraints>"]
    subject = None
    for constraint in readback.constraints_for("xcsp3"):
        if constraint.subject != subject:
            subject = constraint.subject
            lines.append(f"    <!-- {subject} -->")
        if element := _element(_trimmed(constraint.as_linear()), readback.variables[0]):
            lines.append(f"    {element}")
    return "\n".join([*lines, "  </constraints>", "</instance>", ""])


def _trimmed(constraint: Constraint) -> Constraint:
    """Drop a table's rows outside the domains, and its columns of constants.

    Solvers reject both.
    """
    if constraint.kind not in ("table", "forbidden"):
        return constraint
    varies = [not term.is_fixed for term in constraint.terms]
    rows = tuple(
        tuple(compress(row, varies))
        for row in constraint.rows
        if all(map(Variable.allows, constraint.terms, row))
    )
    if rows and not any(varies):
        # All columns are constants, and a row matches them. An allowed table is then always true
        # and a forbidden one always false, just like an empty table of the other kind.
        return constraint._replace(
            kind="table" if constraint.kind != "table" else "forbidden", rows=()
        )
    return constraint._replace(terms=tuple(compress(constraint.terms, varies)), rows=rows)


def _element(constraint: Constraint, first: Variable) -> str | None:
    terms, rows = " ".join(constraint.names), constraint.rows
    # The format cannot write "false", so this says that a variable is below its lowest value.
    false = f"lt({first.name},{first.lowest})"
    if constraint.kind == "all_different":
        return _all_different(constraint)
    if constraint.kind == "linear":
        return _linear(constraint, false)
    if not rows:
        return f"<intension> {false} </intension>" if constraint.kind == "table" else None
    tuples = "".join(f"({','.join(map(str, row))})" for row in sorted(set(rows)))
    if len(constraint.terms) == 1:
        tuples = " ".join(str(value) for (value,) in sorted(set(rows)))
    tag = "supports" if constraint.kind == "table" else "conflicts"
    return f"<extension> <list> {terms} </list> <{tag}> {tuples} </{tag}> </extension>"


def _all_different(constraint: Constraint) -> str:
    """AllDifferent, or pairwise disequalities where the solver ACE would crash on it.

    ACE crashes on three or four variables whose domains differ, and together hold no more values
    than there are variables.
    """
    names, domains = constraint.names, {term.domain for term in constraint.terms}
    is_short_and_unequal = len(names) in _SHORT and len(domains) > 1
    if len(names) == 1 or (is_short_and_unequal and _is_permutation(constraint)):
        return " ".join(f"<intension> ne({a},{b}) </intension>" for a, b in combinations(names, 2))
    return f"<allDifferent> {' '.join(names)} </allDifferent>"


def _is_permutation(constraint: Constraint) -> bool:
    """Whether the variables have no more values between them than there are variables."""
    count = len(constraint.terms)
    intervals = (interval for term in constraint.terms for interval in term.domain)
    values = {value for low, high in intervals for value in range(low, min(high, low + count) + 1)}
    return len(values) <= count


def _linear(constraint: Constraint, false: str) -> str | None:
    options = [bounds.comparisons() for bounds in constraint.allowed]
    if not constraint.terms:
        holds = any((low or 0) <= 0 <= (high or 0) for low, high in constraint.allowed)
        return None if holds else _either(constraint, [], false)
    if [] in options:
        return None
    if len(options) == 1 and not constraint.when:
        body = f"<list> {' '.join(constraint.names)} </list>"
        if set(constraint.weights) != {1}:
            body += f" <coeffs> {' '.join(map(str, constraint.weights))} </coeffs>"
        conditions = (f"({_OPERATORS[sign]},{end})" for sign, end in options[0])
        return " ".join(f"<sum> {body} <condition> {c} </condition> </sum>" for c in conditions)
    pairs = zip(constraint.weights, constraint.names, strict=True)
    total = _call(
        "add", [term if weight == 1 else f"mul({term},{weight})" for weight, term in pairs]
    )
    ways = [
        _call("and", [f"{_OPERATORS[sign]}({total},{end})" for sign, end in comparisons])
        for comparisons in options
    ]
    return _either(constraint, ways, false)


def _either(constraint: Constraint, ways: list[str], false: str) -> str:
    """One of the ways holds, or else one of the constraint's conditions fails."""
    failing = [f"ne({variable.name},{value})" for variable, value in constraint.when]
    return f"<intension> {_call('or', failing + ways or [false])} </intension>"


def _call(operator: str, arguments: Sequence[str]) -> str:
    return arguments[0] if len(arguments) == 1 else f"{operator}({','.join(arguments)})"
