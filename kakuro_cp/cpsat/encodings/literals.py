"""Boolean variables for "this cell holds this digit" and "this run holds this digit set"."""

from collections.abc import Iterable

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Cell, Run, bit, cell_name


def add_digit_literals(
    model: CpModel, cell: Cell, variable: IntVar, mask: int
) -> dict[int, IntVar]:
    """The cell's literal for each digit of the mask, channelled to its integer variable."""
    name, digits = cell_name(cell), DIGITS[mask]
    literals = [model.new_bool_var(f"{name}_is{digit}") for digit in digits]
    model.add_exactly_one(literals).with_name(f"{name}: one digit")
    model.add(LinearExpr.weighted_sum(literals, digits) == variable).with_name(f"{name}: value")
    return dict(zip(digits, literals, strict=True))


def add_set_literals(model: CpModel, run: Run, sets: Iterable[int]) -> dict[int, IntVar]:
    """The run's literal for each digit set, by the set's mask. Exactly one is true."""
    literals = {
        held: model.new_bool_var(f"{run.identifier}_set{''.join(map(str, DIGITS[held]))}")
        for held in sets
    }
    model.add_exactly_one(literals.values()).with_name(f"{run.name}: one digit set")
    return literals


def holding_of(sets: dict[int, IntVar]) -> dict[int, list[IntVar]]:
    """For each digit, the literals of the sets that have it."""
    return {
        digit: [literal for held, literal in sets.items() if held & bit(digit)]
        for digit in DIGITS[ALL_DIGITS]
    }
