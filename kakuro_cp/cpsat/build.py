"""Runs an encoding to make a `Model`. OR-Tools is imported only when one is needed."""

import sys
from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from kakuro_cp.cells import ALL_DIGITS, Cell, cell_name
from kakuro_cp.cpsat.encoding import TABLES, Encoding, EncodingChoice, encoding_of, own_cells
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.scopes import name_constraints
from kakuro_cp.errors import DependencyError, OptionError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.limits.memory import MEGABYTE, has_memory_for, loading_numpy, numpy_bytes
from kakuro_cp.propagation.can_mask import can_mask_table
from kakuro_cp.puzzle import Puzzle, require_puzzle, starting_masks, with_clues

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

# pyproject.toml does not install OR-Tools on this version of Python or later. Keep the two in step.
_FIRST_PYTHON_WITHOUT_ORTOOLS = (3, 15)
# The address space of OR-Tools' libraries, and that of two threads and a small search.
_ORTOOLS_LIBRARIES, _ORTOOLS_AT_WORK = 70 * MEGABYTE, 186 * MEGABYTE
# A larger clue is lowered to this, so that a whole grid's clues cannot overflow CP-SAT's 64-bit
# integers. No run can reach either sum, so the verdict is the same.
_LARGEST_CLUE = 10**9
# A built-in encoding makes a model of this many cells within about 20 ms, so up to this size the
# time limit is not checked while it runs.
_MOST_CELLS_UNWATCHED = 500


def has_memory_to_try() -> bool:
    """Whether a cap on memory leaves room for OR-Tools and a small search.

    OR-Tools cannot be unloaded again, so code that can do without it asks this before loading it.
    """
    return has_memory_for(numpy_bytes() + _ORTOOLS_LIBRARIES + _ORTOOLS_AT_WORK)


def load_ortools(with_cpmodel: bool = False) -> None:
    """Import OR-Tools and the engine, so that no timing includes them."""
    try:
        with loading_numpy(_ORTOOLS_LIBRARIES):
            # OR-Tools would otherwise import NumPy when the first model is made.
            import numpy  # noqa: F401

            import kakuro_cp.cpsat.engine  # noqa: F401

            _built_in_encodings()
            if with_cpmodel:
                import ortools.sat.python.cp_model  # noqa: F401
    except MemoryError:
        raise
    except Exception as error:
        # An extension module that is interrupted while it loads reports an ImportError.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        cause = str(error)
        if sys.version_info >= _FIRST_PYTHON_WITHOUT_ORTOOLS:
            cause = "version 9.15 is built only for Python 3.14 and earlier"
        raise DependencyError(f"OR-Tools cannot be loaded ({cause})") from error
    can_mask_table()


@cache
def _built_in_encodings() -> dict[str, ModuleType]:
    from kakuro_cp.cpsat.encodings import boolean, plain, tables

    return {"tables": tables, "plain": plain, "boolean": boolean}


def encode(
    puzzle: Puzzle,
    encoding: Encoding,
    budget: Budget,
    candidates: list[int] | None = None,
    on_cpmodel: bool = False,
) -> Model:
    """Run an encoding on the puzzle.

    `candidates` has a mask for each cell. If it is given, each cell is also restricted to its mask.
    A user's encoding always gets a real `CpModel`, and a built-in one does if `on_cpmodel`.
    """
    from kakuro_cp.cpsat.builder import new_model, table_rows_of, watch_the_clock

    budget.check()
    is_real = on_cpmodel or encoding.is_own
    model = new_model(is_real)
    model.proto.name = f"kakuro {puzzle.rows}x{puzzle.cols} {encoding.name}"
    if is_real or len(puzzle.cells) > _MOST_CELLS_UNWATCHED:
        watch_the_clock(model, budget)
    if encoding.function:
        cells = own_cells(encoding.name, encoding.function, model, _with_bounded_clues(puzzle))
    else:
        cells = _built_in_encodings()[encoding.name].encode(model, _with_bounded_clues(puzzle))
    if candidates or any(puzzle.givens):
        _restrict(model, puzzle, cells, candidates or starting_masks(puzzle))
    proto = model.proto
    sizes = len(proto.variables), len(proto.constraints)
    indices = [cells[cell].index for cell in puzzle.cells]
    return Model(puzzle, encoding.name, proto, table_rows_of(model), sizes, cell_indices=indices)


def _with_bounded_clues(puzzle: Puzzle) -> Puzzle:
    huge = [run for run in puzzle.runs if run.clue and run.clue > _LARGEST_CLUE]
    return with_clues(puzzle, dict.fromkeys(huge, _LARGEST_CLUE)) if huge else puzzle


def _restrict(
    model: "CpModel", puzzle: Puzzle, cells: "Mapping[Cell, IntVar]", masks: list[int]
) -> None:
    """Keep each cell within its mask, where the encoding's domain does not do so already."""
    from kakuro_cp.cpsat.native import BoundedLinearExpression, domain_of

    for cell, mask in zip(puzzle.cells, masks, strict=True):
        if mask != ALL_DIGITS and not cells[cell].domain.is_included_in(domain_of(mask)):
            within = BoundedLinearExpression(cells[cell], domain_of(mask))
            model.add(within).with_name(f"{cell_name(cell)}: given")


def build_model(puzzle: Puzzle, encoding: EncodingChoice = "tables") -> Model:
    """The CP-SAT model that `solve` uses, with its cell variables, to inspect or extend.

    `encoding` is `tables`, `plain` or `boolean`, a function `encode(model, puzzle)`, or the path of
    a Python file that has one. Such a file is run as code.
    """
    require_puzzle(puzzle)
    return named_model(puzzle, encoding_of(encoding), Budget())


def named_model(puzzle: Puzzle, encoding: Encoding, budget: Budget) -> Model:
    """A model for someone to read. Solving needs no names, so `encode` alone adds none."""
    load_ortools(encoding.is_own)
    model = encode(puzzle, encoding, budget)
    name_constraints(model)
    return model


def require_same_encoding(model: Model, encoding: Encoding) -> None:
    if encoding.name not in (TABLES.name, model.encoding):
        raise OptionError(
            f"the model was built with the {model.encoding} encoding, not {encoding.name}"
        )


def require_valid(model: Model) -> None:
    from kakuro_cp.cpsat.native import CpSatHelper

    if fault := CpSatHelper.validate_model(model.proto):
        raise OptionError(f"CP-SAT refuses this model: {fault}")
