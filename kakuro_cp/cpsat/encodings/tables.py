"""The default model: an IntVar for each cell, and AllDifferent, a sum and a table for each run."""

from __future__ import annotations

from math import factorial
from typing import TYPE_CHECKING

from kakuro_cp.cells import Cell, Run, cell_name
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings.redundant import add_redundant_rules
from kakuro_cp.cpsat.encodings.rows import left_out_rows, tuples_within
from kakuro_cp.cpsat.native import LinearExpr, domain_of
from kakuro_cp.domains import narrowed_domains
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

# A run of three cells has 48 tuples at most, but one of nine cells has 362,880.
MAX_TUPLES = 50


def encode(model: CpModel, puzzle: Puzzle) -> dict[Cell, IntVar]:
    # A cell's domain is 1..9, cut to the digits in the can_mask of both its runs.
    masks = dict(zip(puzzle.cells, narrowed_domains(puzzle), strict=True))
    cells = {
        cell: model.new_int_var_from_domain(domain_of(mask), cell_name(cell))
        for cell, mask in masks.items()
    }
    for run in puzzle.runs:
        variables = [cells[cell] for cell in run.cells]
        left_out = []
        if run.clue is not None:
            sets = digit_sets(len(variables), run.clue)
            if len(sets) * factorial(len(variables)) <= MAX_TUPLES:
                tuples = tuples_within(run.clue, [masks[cell] for cell in run.cells])
                model.add_allowed_assignments(variables, tuples)
            elif len(sets) > 1:  # With only one digit set, the domains already say which.
                left_out = add_left_out_digits(model, run, sets)
        if len(variables) > 1:
            model.add_all_different(variables + left_out)
        if run.clue is not None:
            model.add(LinearExpr.sum(variables) == run.clue)
    add_redundant_rules(model, puzzle, cells)
    return cells


def add_left_out_digits(model: CpModel, run: Run, sets: tuple[int, ...]) -> list[IntVar]:
    """Variables for the digits that the run does not use, with a table row for each digit set.

    The run's AllDifferent takes them in, and so makes its cells hold all the other digits.
    """
    rows, masks = left_out_rows(sets)
    variables = [
        model.new_int_var_from_domain(domain_of(mask), f"{run.identifier}_out{rank}")
        for rank, mask in enumerate(masks, 1)
    ]
    model.add_allowed_assignments(variables, rows).with_name("left-out digits")
    return variables
