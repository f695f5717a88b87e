"""The one list of encodings, and the late import of OR-Tools."""

import sys
from importlib import import_module
from typing import Literal, get_args

from kakuro_cp.budget import Budget, has_memory_for
from kakuro_cp.combinations import can_mask_table
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import DependencyError, OptionError, require_choice
from kakuro_cp.puzzle import Puzzle, require_puzzle, starting_masks

# Each is a module in `encodings`, with a class `Encoding`.
EncodingName = Literal["tables", "plain", "boolean"]
ENCODINGS: tuple[EncodingName, ...] = get_args(EncodingName)
# As in pyproject.toml, which leaves OR-Tools out from here on.
_FIRST_PYTHON_WITHOUT_ORTOOLS = (3, 15)
# Its libraries take 70 MB of address space, and each of two threads as much again.
_MEMORY_TO_TRY = 256 * 2**20


def has_memory_to_try() -> bool:
    """OR-Tools cannot be unloaded, so whoever can do without it asks this first."""
    return has_memory_for(_MEMORY_TO_TRY)


def load_ortools() -> None:
    """Import OR-Tools and the engine, so that no timing includes them."""
    try:
        for module in ("engine", *(f"encodings.{name}" for name in ENCODINGS)):
            import_module(f"kakuro_cp.cpsat.{module}")
    except Exception as error:
        # An extension module that is interrupted while it loads reports an ImportError.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        if not has_memory_to_try():
            raise MemoryError from error
        cause = str(error)
        if sys.version_info >= _FIRST_PYTHON_WITHOUT_ORTOOLS:
            cause = "version 9.15 is built only for Python 3.14 and earlier"
        raise DependencyError(f"OR-Tools cannot be loaded ({cause})") from error
    can_mask_table()


def encode(
    puzzle: Puzzle, encoding: str, budget: Budget, candidates: list[int] | None = None
) -> Model:
    """`candidates`, a mask for each cell, take the place of the puzzle's givens."""
    budget.check()
    module = import_module(f"kakuro_cp.cpsat.encodings.{encoding}")
    model: Model = module.Encoding(
        puzzle, encoding, budget, candidates or starting_masks(puzzle)
    ).build()
    return model


def build_model(puzzle: Puzzle, encoding: EncodingName = "tables") -> Model:
    """The CP-SAT model that `solve` uses, with its cell variables, to inspect or extend."""
    require_puzzle(puzzle)
    require_choice("encoding", encoding, ENCODINGS)
    load_ortools()
    model = encode(puzzle, encoding, Budget())
    model.add_names()
    return model


def require_same_encoding(model: Model, encoding: str) -> None:
    if encoding not in (ENCODINGS[0], model.encoding):
        raise OptionError(f"the model was built with the {model.encoding} encoding, not {encoding}")


def require_valid(model: Model) -> None:
    from kakuro_cp.cpsat.native import CpSatHelper

    if fault := CpSatHelper.validate_model(model.proto):
        raise OptionError(f"CP-SAT refuses this model: {fault}")
