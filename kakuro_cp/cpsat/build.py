"""Runs an encoding on an empty `CpModel`, to make a `Model`."""

from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from kakuro_cp.cells import ALL_DIGITS, Cell, cell_name
from kakuro_cp.cpsat.encoding import TABLES, Encoding, EncodingChoice, encoding_of, own_cells
from kakuro_cp.cpsat.loading import load_ortools
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.neighbours import importing_beside
from kakuro_cp.cpsat.patches import count_table_rows, watch_the_clock
from kakuro_cp.cpsat.scopes import name_constraints
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, require_puzzle, starting_masks, with_clues

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

# A larger clue is lowered to this, so that a whole grid's clues cannot overflow CP-SAT's 64-bit
# integers. No run can reach either sum, so the verdict is the same.
_LARGEST_CLUE = 10**9


def encode(
    puzzle: Puzzle, encoding: Encoding, budget: Budget, candidates: list[int] | None = None
) -> Model:
    """Run an encoding on the puzzle.

    `candidates` has a mask for each cell. If it is given, each cell is also restricted to its mask.
    """
    from ortools.sat.python.cp_model import CpModel

    budget.check()
    model = CpModel()
    model.name = f"kakuro {puzzle.rows}x{puzzle.cols} {encoding.name}"
    bounded = _with_bounded_clues(puzzle)
    table_sizes = count_table_rows(model)
    if budget.can_run_out:
        watch_the_clock(model, budget)
    if encoding.function:
        with importing_beside(encoding.file):
            cells = own_cells(encoding.name, encoding.function, model, bounded)
    else:
        cells = import_module(f"kakuro_cp.cpsat.encodings.{encoding.name}").encode(model, bounded)
    if candidates or any(puzzle.givens):
        _restrict(model, cells, candidates or starting_masks(puzzle))
    encoded = len(model.proto.variables), len(model.proto.constraints)
    return Model(puzzle, encoding, model, cells, encoded, sum(table_sizes))


def _with_bounded_clues(puzzle: Puzzle) -> Puzzle:
    huge = [run for run in puzzle.runs if run.clue and run.clue > _LARGEST_CLUE]
    return with_clues(puzzle, dict.fromkeys(huge, _LARGEST_CLUE)) if huge else puzzle


def _restrict(model: "CpModel", cells: "Mapping[Cell, IntVar]", masks: list[int]) -> None:
    """Keep each cell within its mask, where the encoding's domain does not do so already."""
    from kakuro_cp.cpsat.encodings import domain_of

    for (cell, variable), mask in zip(cells.items(), masks, strict=True):
        if mask != ALL_DIGITS and not variable.domain.is_included_in(domain_of(mask)):
            within = model.add_linear_expression_in_domain(variable, domain_of(mask))
            within.with_name(f"{cell_name(cell)}: given")


def build_model(puzzle: Puzzle, encoding: EncodingChoice = "tables") -> Model:
    """The CP-SAT model that `solve` uses, with its cell variables, to inspect or extend.

    `encoding` is `tables`, `plain` or `boolean`, a function `encode(model, puzzle)`, or the path of
    a Python file that has one. Such a file is run as code.
    """
    require_puzzle(puzzle)
    return named_model(puzzle, encoding_of(encoding), Budget())


def named_model(puzzle: Puzzle, encoding: Encoding, budget: Budget) -> Model:
    """A model for someone to read. Solving needs no names, so `encode` alone adds none."""
    load_ortools()
    model = encode(puzzle, encoding, budget)
    name_constraints(model, budget)
    return model


def require_same_encoding(model: Model, encoding: Encoding) -> None:
    """Refuse an encoding that was asked for beside a model which another one has built."""
    if encoding.name not in (TABLES.name, model.encoding.name):
        raise OptionError(
            f"the model was built with the {model.encoding.name} encoding, not {encoding.name}"
        )
