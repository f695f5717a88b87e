"""The model that is solved and exported."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.cpsat.labels import Label
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, IntVar

    from kakuro_cp.cpsat.native import CpModelProto


@dataclass(frozen=True, eq=False)
class Model:
    """A CP-SAT model of a puzzle. Its first variables are the white cells, in reading order.

    `encoded` counts the variables and constraints of the encoding. Any later ones are the user's,
    but for excluded answers. The labels say, by index, what each other one of ours is.
    """

    puzzle: Puzzle
    encoding: str
    proto: "CpModelProto"
    table_rows: int
    encoded: tuple[int, int] = field(default=(0, 0), repr=False)
    variable_labels: Mapping[int, Label] = field(default_factory=dict, repr=False)
    constraint_labels: dict[int, Label] = field(default_factory=dict, repr=False)

    def copy(self) -> "Model":
        """Whatever a question adds to the model must not stay in the user's."""
        proto = type(self.proto)()
        proto.copy_from(self.proto)
        return replace(self, proto=proto, constraint_labels=dict(self.constraint_labels))

    def add_names(self) -> None:
        """Name each variable and constraint after its label, for whoever reads the proto."""
        variables, constraints = self.proto.variables, self.proto.constraints
        for index, cell in enumerate(self.puzzle.cells):
            variables[index].name = cell_name(cell)
        for index, label in self.variable_labels.items():
            variables[index].name = label.variable_name()
        for index, label in self.constraint_labels.items():
            constraints[index].name = label.constraint_name()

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
