"""The model that is solved and exported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from kakuro_cp.cells import Cell
from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel, CpModelProto, IntVar

EXCLUDED = "answer: excluded"
"""The name of a constraint that rules out one grid."""


@dataclass(frozen=True, eq=False)
class Model:
    """A CP-SAT model of a puzzle.

    `model` is the `CpModel`, to extend and solve. `cells` has the variable of each white cell, in
    reading order: `cells[2, 3]` is r2c3. `encoded` counts the variables and the constraints that
    the encoding made. Any later ones were added to the finished model. `table_rows` counts the
    allowed assignments that the encoding posted.
    """

    puzzle: Puzzle
    encoding: Encoding
    model: "CpModel" = field(repr=False)
    cells: "Mapping[Cell, IntVar]" = field(repr=False)
    encoded: tuple[int, int] = field(repr=False)
    table_rows: int = 0

    @property
    def proto(self) -> "CpModelProto":
        return self.model.proto

    @property
    def is_extended(self) -> bool:
        return len(self.proto.constraints) > self.encoded[1]

    def copy(self) -> "Model":
        """Solving may add constraints, so it works on a copy and leaves the user's model alone."""
        clone = self.model.clone()
        variable_at = clone.get_int_var_from_proto_index
        cells = {cell: variable_at(variable.index) for cell, variable in self.cells.items()}
        return replace(self, model=clone, cells=cells)

    def forbid(self, digits: Sequence[int]) -> None:
        """Rule out the grid that has these digits in its white cells."""
        cells = list(self.cells.values())
        self.model.add_forbidden_assignments(cells, [list(digits)]).with_name(EXCLUDED)

    def fix(self, digits: Sequence[int]) -> None:
        """Rule out every grid but the one that has these digits in its white cells."""
        for variable, digit in zip(self.cells.values(), digits, strict=True):
            self.model.add(variable == digit)

    def drop_preferences(self) -> None:
        """Remove any objective and hints, which would hide solutions or reorder them."""
        self.proto.clear_objective()
        self.proto.clear_floating_point_objective()
        self.proto.clear_solution_hint()
