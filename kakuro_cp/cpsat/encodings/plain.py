"""The textbook model: an IntVar 1..9 for each cell, and AllDifferent and a sum for each run."""

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.cpsat.encodings import domain_of
from kakuro_cp.puzzle import Puzzle, starting_masks


def encode(model: CpModel, puzzle: Puzzle) -> dict[Cell, IntVar]:
    # A cell's starting mask holds all of 1..9, or only its given digit. Nothing is pruned.
    cells = {
        cell: model.new_int_var_from_domain(domain_of(mask), cell_name(cell))
        for cell, mask in zip(puzzle.cells, starting_masks(puzzle), strict=True)
    }
    for run in puzzle.runs:
        variables = [cells[cell] for cell in run.cells]
        if len(variables) > 1:
            model.add_all_different(variables)
        if run.clue is not None:
            model.add(LinearExpr.sum(variables) == run.clue)
    return cells
