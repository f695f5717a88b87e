"""Recognises the ways in which a model ties a cell to a literal for each of its digits."""

from collections import defaultdict
from collections.abc import Sequence

from kakuro_cp.exporting.statements import Bounds, Constraint, Variable

_DIGITS = range(10)


def choices_in(constraints: Sequence[Constraint]) -> set[frozenset[Variable]]:
    """The sets of literals of which exactly one is true."""
    return {frozenset(each.terms) for each in constraints if each.kind == "exactly_one"}


def channel_of(
    constraint: Constraint, choices: set[frozenset[Variable]]
) -> tuple[Variable, dict[int, Variable]] | None:
    """The cell and its literals, if this says `cell = 1 * is1 + 2 * is2 + ...`.

    Those literals must be among the `choices`.
    """
    cells = [term for term in constraint.terms if term.cell]
    if constraint.allowed != (Bounds(0, 0),) or constraint.when or len(cells) != 1:
        return None
    weights = dict(zip(constraint.terms, constraint.weights, strict=True))
    sign = -weights.pop(cells[0])
    literals = {sign * weight: literal for literal, weight in weights.items()}
    are_digits = abs(sign) == 1 and literals.keys() <= set(_DIGITS)
    if are_digits and len(literals) == len(weights) and frozenset(weights) in choices:
        return cells[0], literals
    return None


def with_channels_as_sums(constraints: Sequence[Constraint]) -> list[Constraint]:
    """The same model, with each channel that `add_map_domain` has posted in the form above.

    That call says for each digit that its literal implies `cell = digit`, and that the literal's
    negation implies `cell != digit`.
    """
    choices = choices_in(constraints)
    has_a_sum = {channel[0] for each in constraints if (channel := channel_of(each, choices))}
    implications: dict[Variable, list[Constraint]] = defaultdict(list)
    for each in constraints:
        if len(each.when) == 1 and each.weights == (1,) and each.terms[0].cell:
            implications[each.terms[0]].append(each)
    replaced: dict[Constraint, list[Constraint]] = {}
    for cell, about_it in implications.items():
        if cell not in has_a_sum:
            replaced |= _as_a_sum(cell, about_it, choices)
    return [new for each in constraints for new in replaced.get(each, [each])]


def _as_a_sum(
    cell: Variable, implications: list[Constraint], choices: set[frozenset[Variable]]
) -> dict[Constraint, list[Constraint]]:
    """What replaces each implication of the cell's channel. It is empty if they make none."""
    digits = frozenset(filter(cell.allows, _DIGITS))
    # Each implication, by its condition and by the digits that it leaves.
    known = {(each.when[0], _digits_left(each, digits)): each for each in implications}
    literals = {
        min(left): literal
        for (literal, value), left in known
        if value and len(left) == 1 and not literal.cell
    }
    is_whole = cell.lowest in _DIGITS and cell.highest in _DIGITS and literals.keys() == digits
    if not is_whole or len(set(literals.values())) < len(digits):
        return {}
    forward = [known[(literal, 1), frozenset([digit])] for digit, literal in literals.items()]
    backward = [known.get(((literal, 0), digits - {digit})) for digit, literal in literals.items()]
    terms = tuple(literals.values())
    is_a_choice = frozenset(terms) in choices
    if not all(backward) and not is_a_choice:
        return {}
    blank = Constraint(cell.name, "", forward[0].description, forward[0].is_added)
    one = blank._replace(rule="one digit", kind="exactly_one", terms=terms)
    value = blank._replace(rule="value", kind="linear", terms=(*terms, cell))
    value = value._replace(weights=(*literals, -1), allowed=(Bounds(0, 0),))
    removed: dict[Constraint, list[Constraint]] = {each: [] for each in forward + backward if each}
    return removed | {forward[0]: [value] if is_a_choice else [one, value]}


def _digits_left(implication: Constraint, digits: frozenset[int]) -> frozenset[int]:
    return frozenset(d for d in digits if any(bounds.holds(d) for bounds in implication.allowed))


def have_usual_names(literals: dict[str, dict[int, str]]) -> bool:
    """Whether there are cells, and the literal for each one's digits is named like `r2c3_is5`."""
    return bool(literals) and all(
        name == f"{cell}_is{digit}" for cell in literals for digit, name in literals[cell].items()
    )
