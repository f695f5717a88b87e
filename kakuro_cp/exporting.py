"""The model that is solved, written out for people and for other solvers."""

import tempfile
from pathlib import Path
from typing import Literal, overload

from kakuro_cp.cpsat.listing import listing
from kakuro_cp.cpsat.minizinc import minizinc
from kakuro_cp.cpsat.model import Model
from kakuro_cp.engines import build_model
from kakuro_cp.errors import KakuroError, require_choice
from kakuro_cp.puzzle import Puzzle

EXPORT_FORMATS = ("text", "pbtxt", "pb", "mzn")


@overload
def export(puzzle: Puzzle, to: Literal["pb"], *, encoding: str = ...) -> bytes: ...
@overload
def export(
    puzzle: Puzzle, to: Literal["text", "pbtxt", "mzn"] = ..., *, encoding: str = ...
) -> str: ...
@overload
def export(puzzle: Puzzle, to: str, *, encoding: str = ...) -> str | bytes: ...
def export(puzzle: Puzzle, to: str = "text", *, encoding: str = "tables") -> str | bytes:
    """The model as a listing (`text`), a `CpModelProto` (`pbtxt`, `pb`) or MiniZinc (`mzn`)."""
    require_choice("export format", to, EXPORT_FORMATS)
    model = build_model(puzzle, encoding)
    if to == "pb":
        return _binary(model)
    if to == "pbtxt":
        return str(model.proto)
    return listing(model) if to == "text" else minizinc(model)


def _binary(model: Model) -> bytes:
    """OR-Tools serialises its native proto only to a file."""
    from ortools.sat.python.cp_model_helper import CpSatHelper

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if not CpSatHelper.write_model_to_file(model.proto, str(path)):
            raise KakuroError(f"OR-Tools could not write the temporary file {path}")
        return path.read_bytes()
