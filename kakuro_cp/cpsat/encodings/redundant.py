"""Rules about a whole connected part, which follow from those of its runs and only add speed."""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import Cell, Run
from kakuro_cp.cpsat.encodings.balance import add_digit_balance, add_digit_flags, dense_parts
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, imbalances, part_name


def add_redundant_rules(model: CpModel, puzzle: Puzzle, cells: Mapping[Cell, IntVar]) -> None:
    """Post the rules that help with dense grids and mistyped clues. Other puzzles get none."""
    parts = connected_parts(puzzle)
    add_unequal_totals(model, parts, cells)
    for runs in dense_parts(parts):
        flags = {
            run: add_digit_flags(model, run, [cells[cell] for cell in run.cells], part_name(runs))
            for run in runs
        }
        add_digit_balance(model, flags)


def add_unequal_totals(
    model: CpModel, parts: list[list[Run]], cells: Mapping[Cell, IntVar]
) -> None:
    """Where a part's across and down clues have different totals, state both.

    They add up the same cells, so there is no solution. Clause learning is very slow to see that.
    """
    for runs, across, down in imbalances(parts):
        in_part = sorted({cell for run in runs for cell in run.cells})
        total = LinearExpr.sum([cells[cell] for cell in in_part])
        model.add(total == across).with_name(f"{part_name(runs)}: redundant across total")
        model.add(total == down).with_name(f"{part_name(runs)}: redundant down total")
