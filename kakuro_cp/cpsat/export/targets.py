"""The one table of export targets."""

from importlib import import_module
from typing import Literal, NamedTuple, overload

from kakuro_cp.cpsat.build import build_model
from kakuro_cp.errors import require_choice
from kakuro_cp.puzzle import Puzzle


class Target(NamedTuple):
    """`module` lies beside this one, and has `write(model)`."""

    module: str
    suffixes: tuple[str, ...] = ()


TARGETS = {
    "text": Target("listing"),
    "pbtxt": Target("pbtxt", (".pb.txt", ".pbtxt", ".textproto", ".txtpb")),
    "pb": Target("pb", (".pb",)),
    "mzn": Target("minizinc", (".mzn",)),
}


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
    require_choice("export format", to, TARGETS)
    model = build_model(puzzle, encoding)
    content: str | bytes = import_module(f"{__package__}.{TARGETS[to].module}").write(model)
    return content
