"""The default model: the textbook one with narrower domains, and a table where a run needs it."""

from math import factorial

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import Cell, Run, cell_name
from kakuro_cp.cpsat.encodings import domain_of
from kakuro_cp.cpsat.encodings.redundant import add_redundant_rules
from kakuro_cp.cpsat.encodings.rows import left_out_rows, tuples_within
from kakuro_cp.propagation.can_mask import digit_sets
from kakuro_cp.propagation.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle

# A run of three cells has 48 tuples at most, but seven cells that make 35 have 20,160.
MAX_TUPLES = 50


def encode(model: CpModel, puzzle: Puzzle) -> dict[Cell, IntVar]:
    # A cell's domain is 1..9, cut to the digits in the can_mask of both its runs.
    masks = dict(zip(puzzle.cells, narrowed_domains(puzzle), strict=True))
    cells = {
        cell: model.new_int_var_from_domain(domain_of(mask), cell_name(cell))
        for cell, mask in masks.items()
    }
    runs = [(run, [cells[cell] for cell in run.cells]) for run in puzzle.runs]
    # With all the tables first, the model is built and presolved a little faster than run by run.
    left_out = [add_table(model, run, variables, masks) for run, variables in runs]
    for (_, variables), others in zip(runs, left_out, strict=True):
        if len(variables) > 1:
            model.add_all_different(*variables, *others)
    for run, variables in runs:
        if run.clue is not None:
            model.add(LinearExpr.sum(variables) == run.clue)
    # Only dense grids and puzzles with a mistyped clue get any of these.
    add_redundant_rules(model, puzzle, cells)
    return cells


def add_table(
    model: CpModel, run: Run, variables: list[IntVar], masks: dict[Cell, int]
) -> list[IntVar]:
    """Post the run's allowed assignments, and return any new variables for its AllDifferent."""
    sets = digit_sets(len(variables), run.clue)
    if run.clue is None or len(sets) == 1:
        return []  # The domains and AllDifferent already say all that a table would.
    if len(sets) * factorial(len(variables)) <= MAX_TUPLES:
        tuples = tuples_within(run.clue, tuple([masks[cell] for cell in run.cells]))
        model.add_allowed_assignments(variables, tuples)
        return []
    # There are too many tuples, so the table lists the digits that the run leaves out, one row for
    # each digit set. The variables for those digits join the run's AllDifferent, so the cells must
    # hold exactly the other digits.
    rows, columns = left_out_rows(sets)
    left_out = [
        model.new_int_var_from_domain(domain_of(mask), f"{run.identifier}_out{rank}")
        for rank, mask in enumerate(columns, 1)
    ]
    model.add_allowed_assignments(left_out, rows).with_name("left-out digits")
    return left_out
