"""OR-Tools' compiled layer, under `cp_model`. It changes between minor releases.

`cp_model` itself imports pandas, which would double the time to a first answer. `Domain`, `IntVar`
and `LinearExpr` are the very classes that it exports.
"""

import threading
from contextlib import suppress
from functools import cache

from ortools.sat.python.cp_model_helper import (
    BoolArgumentConstraint,
    BoundedLinearExpression,
    Constraint,
    CpBaseModel,
    CpModelProto,
    CpSatHelper,
    CpSolverResponse,
    DecisionStrategyProto,
    IntVar,
    LinearExpr,
    SatParameters,
    SolutionCallback,
    SolveWrapper,
)
from ortools.util.python.sorted_interval_list import Domain

from kakuro_cp.cells import DIGITS

__all__ = [
    "BoolArgumentConstraint",
    "BoundedLinearExpression",
    "Constraint",
    "CpBaseModel",
    "CpModelProto",
    "CpSatHelper",
    "CpSolverResponse",
    "DecisionStrategyProto",
    "Domain",
    "IntVar",
    "LinearExpr",
    "SatParameters",
    "SolutionCallback",
    "SolveWrapper",
]

_this_thread = threading.local()


@cache
def domain_of(mask: int) -> Domain:
    """The domain of a mask's digits."""
    return Domain.from_values(DIGITS[mask])


def prepare_thread() -> None:
    """A thread's first C++ exception needs memory, so it must not be the one for lack of memory."""
    if hasattr(_this_thread, "is_prepared"):
        return
    _this_thread.is_prepared = True
    # A field does not keep its message alive, so the message needs a name.
    empty = CpModelProto()
    with suppress(IndexError):
        empty.variables[0]
