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
    """Make this thread throw one harmless C++ exception.

    A thread's first C++ exception allocates memory. If that exception were the one for running out
    of memory, the process would abort.
    """
    if hasattr(_this_thread, "is_prepared"):
        return
    _this_thread.is_prepared = True
    # Indexing an empty field throws the exception. The proto must be kept in a variable, because
    # its fields do not keep it alive.
    empty = CpModelProto()
    with suppress(IndexError):
        empty.variables[0]
