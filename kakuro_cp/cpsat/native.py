"""OR-Tools' private layer, under `CpSolver`. It changes between minor releases.

`cp_model` itself imports pandas, which would triple the time to a first answer.
"""

import threading
from contextlib import suppress

from ortools.sat.python.cp_model_helper import (
    CpModelProto,
    CpSatHelper,
    CpSolverResponse,
    SatParameters,
    SolutionCallback,
    SolveWrapper,
)

__all__ = [
    "CpModelProto",
    "CpSatHelper",
    "CpSolverResponse",
    "SatParameters",
    "SolutionCallback",
    "SolveWrapper",
]

_this_thread = threading.local()


def prepare_thread() -> None:
    """A thread's first C++ exception needs memory, so it must not be the one for lack of memory."""
    if hasattr(_this_thread, "is_prepared"):
        return
    _this_thread.is_prepared = True
    # A field does not keep its message alive, so the message needs a name.
    empty = CpModelProto()
    with suppress(IndexError):
        empty.variables[0]
