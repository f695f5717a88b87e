"""The model that is solved and exported."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from kakuro_cp.cells import Cell
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

    from kakuro_cp.cpsat.native import CpModelProto


@dataclass(frozen=True, eq=False)
class Model:
    """A CP-SAT model of a puzzle. Its first variables are the white cells, in reading order."""

    puzzle: Puzzle
    encoding: str
    proto: "CpModelProto"
    table_rows: int

    @cached_property
    def model(self) -> "CpModel":
        """The `CpModel` over `proto`, to extend and solve."""
        from ortools.sat.python.cp_model import CpModel

        return CpModel(self.proto)

    @cached_property
    def cells(self) -> "Mapping[Cell, IntVar]":
        """The variable of each white cell: `cells[2, 3]` is r2c3."""
        variable = self.model.get_int_var_from_proto_index
        return {cell: variable(index) for index, cell in enumerate(self.puzzle.cells)}
