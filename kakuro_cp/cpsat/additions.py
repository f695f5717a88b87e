"""Additions to a finished model: a grid to rule out, and a fixed order of search."""

from collections.abc import Sequence

from kakuro_cp.cpsat.builder import LightModel
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.native import DecisionStrategyProto
from kakuro_cp.cpsat.scopes import EXCLUDED


def forbid(model: Model, digits: Sequence[int]) -> None:
    """Rule out the grid that has these digits in its white cells."""
    cells = list(model.cells.values())
    LightModel(model.proto).add_forbidden_assignments(cells, [digits]).with_name(EXCLUDED)


def search_in_reading_order(model: Model) -> None:
    strategy = model.proto.search_strategy.add()
    strategy.variables.extend(model.indices_of_cells())
    strategy.variable_selection_strategy = DecisionStrategyProto.CHOOSE_FIRST
    strategy.domain_reduction_strategy = DecisionStrategyProto.SELECT_MIN_VALUE
