"""The model that is solved and exported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kakuro_cp.cells import Cell
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

    from kakuro_cp.cpsat.native import CpModelProto


@dataclass(frozen=True, eq=False)
class Model:
    """A CP-SAT model of a puzzle.

    `encoded` counts the variables and the constraints that the encoding made. Any later ones were
    added to the finished model. `cell_indices` has the proto's index of each white cell's variable.
    It may be None if the cells' variables are the first in the proto.
    """

    puzzle: Puzzle
    encoding: str
    proto: "CpModelProto"
    table_rows: int
    encoded: tuple[int, int] = field(default=(0, 0), repr=False)
    cell_indices: Sequence[int] | None = field(default=None, repr=False, kw_only=True)

    def copy(self) -> "Model":
        """Solving may add constraints, so it works on a copy and leaves the user's model alone."""
        proto = type(self.proto)()
        proto.copy_from(self.proto)
        return replace(self, proto=proto)

    @cached_property
    def model(self) -> "CpModel":
        """The `CpModel` over `proto`, to extend and solve."""
        from ortools.sat.python.cp_model import CpModel

        return CpModel(self.proto)

    @cached_property
    def cells(self) -> "Mapping[Cell, IntVar]":
        """The variable of each white cell: `cells[2, 3]` is r2c3."""
        from kakuro_cp.cpsat.native import IntVar

        pairs = zip(self.puzzle.cells, self.indices_of_cells(), strict=True)
        return {cell: IntVar(self.proto, index) for cell, index in pairs}

    def indices_of_cells(self) -> Sequence[int]:
        return range(len(self.puzzle.cells)) if self.cell_indices is None else self.cell_indices
