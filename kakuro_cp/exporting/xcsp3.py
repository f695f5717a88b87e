"""A model as an XCSP3-core instance. Names that a user chose keep only their letters and digits."""

import operator
from collections.abc import Iterator, Sequence
from itertools import combinations, compress, product

from kakuro_cp.exporting.calls import GLOBALS
from kakuro_cp.exporting.legend import left_out, title
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.statements import Call, Constraint, Expression, Variable

_OPERATORS = {"=": "eq", ">=": "ge", "<=": "le"}
_SHORT = (3, 4)


def write(readback: Readback) -> str:
    lines = [
        f'<instance format="XCSP3" type="CSP" note="{title(readback.model)}">',
        *(f"  <!-- {each} -->" for each in left_out(readback.model)),
        "  <variables>",
    ]
    for name, domain, _ in readback.variables:
        values = " ".join(f"{low}..{high}" if low < high else str(low) for low, high in domain)
        lines.append(f'    <var id="{name}"> {values} </var>')
    lines += ["  </variables>", "  <constraints>"]
    subject = None
    for constraint in readback.constraints_for("xcsp3", GLOBALS):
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
    if constraint.call:
        open_claims = (ways for ways in _meaning(constraint.call) if True not in ways)
        return _global(constraint, constraint.call) or " ".join(
            _either(constraint, [way for way in ways if isinstance(way, str)], false)
            for ways in open_claims
        )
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


def _global(constraint: Constraint, call: Call) -> str | None:
    """The format's own element for a global constraint, if that can hold it.

    It takes only different variables, none of them fixed, and no condition.
    """
    operands, names = call.operands, list(map(str, call.operands))
    are_free = all(each.is_a_variable and not each.terms[0][1].is_fixed for each in operands)
    if constraint.when or not are_free or len(set(names)) < len(names) or len(names) < 4:
        return None
    if call.method in ("add_min_equality", "add_max_equality"):
        tag = "minimum" if call.method == "add_min_equality" else "maximum"
        listed = f"<list> {' '.join(names[1:])} </list>"
        return f"<{tag}> {listed} <condition> (eq,{names[0]}) </condition> </{tag}>"
    # Solvers take an index only if its domain is just the places of its list.
    if call.method == "add_element" and operands[0].terms[0][1].domain == ((0, len(names) - 3),):
        listed = f"<list> {' '.join(names[1:-1])} </list>"
        ends = f"<index> {names[0]} </index> <value> {names[-1]} </value>"
        return f"<element> {listed} {ends} </element>"
    half = len(names) // 2
    if call.method == "add_inverse" and {t.domain for t in constraint.terms} == {((0, half - 1),)}:
        lists = (f"<list> {' '.join(each)} </list>" for each in (names[:half], names[half:]))
        return f"<channel> {' '.join(lists)} </channel>"
    return None


def _meaning(call: Call) -> Iterator[Sequence[str | bool]]:
    """Yield claims that together say what a global constraint says. Each lists its ways to hold."""
    first, *others = call.operands
    texts = list(map(_sum, call.operands))
    if call.method == "add_element":
        *choices, target = others
        yield [f"and(ge({texts[0]},0),lt({texts[0]},{len(choices)}))"]
        for at, each in enumerate(choices):
            yield [f"ne({texts[0]},{at})", _comparison("eq", target, each)]
    elif call.method == "add_inverse":
        half = len(texts) // 2
        yield from ([f"and(ge({each},0),lt({each},{half}))"] for each in texts)
        for (i, direct), (j, inverse) in product(enumerate(texts[:half]), enumerate(texts[half:])):
            yield [f"iff(eq({direct},{j}),eq({inverse},{i}))"]
    else:
        sign = "le" if call.method == "add_min_equality" else "ge"
        yield from ([_comparison(sign, first, each)] for each in others)
        yield [_comparison("eq", first, each) for each in others]


def _comparison(sign: str, left: Expression, right: Expression) -> str | bool:
    """Two constants are compared here, since ACE and Choco crash where there is no variable."""
    if left.terms or right.terms:
        return f"{sign}({_sum(left)},{_sum(right)})"
    return bool(getattr(operator, sign)(left.offset, right.offset))


def _sum(total: Expression) -> str:
    terms = [each.name if w == 1 else f"mul({each.name},{w})" for w, each in total.terms]
    return _call("add", [*terms, str(total.offset)] if total.offset or not terms else terms)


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
        holds = any(bounds.holds(0) for bounds in constraint.allowed)
        return None if holds else _either(constraint, [], false)
    if [] in options:
        return None
    if len(options) == 1 and not constraint.when:
        body = f"<list> {' '.join(constraint.names)} </list>"
        if set(constraint.weights) != {1}:
            body += f" <coeffs> {' '.join(map(str, constraint.weights))} </coeffs>"
        conditions = (f"({_OPERATORS[sign]},{end})" for sign, end in options[0])
        return " ".join(f"<sum> {body} <condition> {c} </condition> </sum>" for c in conditions)
    total = _sum(constraint.total)
    ways = [
        _call("and", [f"{_OPERATORS[sign]}({total},{end})" for sign, end in comparisons])
        for comparisons in options
    ]
    return _either(constraint, ways, false)


def _either(constraint: Constraint, ways: list[str], false: str) -> str:
    """One of the ways holds, or else one of the constraint's conditions fails."""
    failing = [f"ne({variable.name},{value})" for variable, value in constraint.when]
    return f"<intension> {_call('or', failing + ways or [false])} </intension>"


def _call(function: str, arguments: Sequence[str]) -> str:
    return arguments[0] if len(arguments) == 1 else f"{function}({','.join(arguments)})"
