"""OR-Tools' private layer, under `CpSolver`. It changes between minor releases.

`cp_model` itself imports pandas, which would triple the time to a first answer.
"""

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
