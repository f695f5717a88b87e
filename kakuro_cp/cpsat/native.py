"""OR-Tools' private layer, under `CpSolver`. It changes between minor releases.

`cp_model` itself imports pandas, which would triple the time to a first answer.
"""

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


def prepare_thread() -> None:
    """A thread's first C++ exception needs memory, so it must not be the one for lack of memory."""
    # A field does not keep its message alive, so the message needs a name.
    empty = CpModelProto()
    with suppress(IndexError):
        empty.variables[0]
