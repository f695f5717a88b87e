"""A model of literals: one for each cell and digit, and one for each run and digit set."""

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Cell, Run, bit, cell_name
from kakuro_cp.cpsat.encodings import domain_of
from kakuro_cp.cpsat.encodings.balance import Holding, add_digit_balance, dense_parts
from kakuro_cp.cpsat.encodings.literals import add_digit_literals, add_set_literals, holding_of
from kakuro_cp.cpsat.encodings.redundant import add_unequal_totals
from kakuro_cp.propagation.can_mask import digit_sets
from kakuro_cp.propagation.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts


def encode(model: CpModel, puzzle: Puzzle) -> dict[Cell, IntVar]:
    masks = dict(zip(puzzle.cells, narrowed_domains(puzzle), strict=True))
    cells = {
        cell: model.new_int_var_from_domain(domain_of(mask), cell_name(cell))
        for cell, mask in masks.items()
    }
    literals = {cell: add_digit_literals(model, cell, cells[cell], masks[cell]) for cell in cells}
    holding: dict[Run, Holding] = {}
    for run in puzzle.runs:
        # For each digit, the literals that put it in some cell of the run.
        places = {
            digit: [literals[cell][digit] for cell in run.cells if digit in literals[cell]]
            for digit in DIGITS[ALL_DIGITS]
        }
        if run.clue is None:
            add_no_repeats(model, run, places)
            holding[run] = places
        else:
            sets = add_set_literals(model, run, digit_sets(len(run.cells), run.clue))
            add_placed_or_left_out(model, run, places, sets)
            holding[run] = holding_of(sets)
            # The digit sets imply the sum, but the LP relaxation is stronger with it.
            total = LinearExpr.sum([cells[cell] for cell in run.cells])
            model.add(total == run.clue).with_name(f"{run.name}: redundant sum")
    parts = connected_parts(puzzle)
    add_unequal_totals(model, parts, cells)
    for runs in dense_parts(parts):
        add_digit_balance(model, {run: holding[run] for run in runs})
    return cells


def add_placed_or_left_out(
    model: CpModel, run: Run, places: Holding, sets: dict[int, IntVar]
) -> None:
    """Each digit is in exactly one cell of the run, unless the chosen digit set lacks it."""
    for digit, placed in places.items():
        lacking = [literal for held, literal in sets.items() if not held & bit(digit)]
        if placed or len(lacking) < len(sets):
            name = f"{run.name}: {digit} placed or left out"
            model.add_exactly_one(placed + lacking).with_name(name)


def add_no_repeats(model: CpModel, run: Run, places: Holding) -> None:
    for digit, placed in places.items():
        if len(placed) > 1:
            model.add_at_most_one(placed).with_name(f"{run.name}: {digit} at most once")
