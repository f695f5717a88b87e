"""CP-SAT's parameters: ours for each purpose, and the user's on top."""

import difflib
import re
from collections.abc import Mapping
from functools import cache

from kakuro_cp.cpsat.native import SatParameters
from kakuro_cp.errors import OptionError

# Kakuro models are small and have no symmetry to find, so the general machinery costs more than
# it saves. The LP stays: it is what balances the sums of a loose grid.
LEAN = """
    num_workers: 1 symmetry_level: 0 cp_model_probing_level: 0 max_presolve_iterations: 1
    presolve_inclusion_work_limit: 0 find_big_linear_overlap: false
    cp_model_use_sat_presolve: false
"""

# Several workers report some solutions twice.
ENUMERATE = "enumerate_all_solutions: true num_workers: 1"

# The first solution found is the smallest only if nothing reorders or discards solutions.
IN_ORDER = """
    search_branching: FIXED_SEARCH num_workers: 1 cp_model_presolve: false symmetry_level: 0
    keep_all_feasible_solutions_in_presolve: true search_random_variable_pool_size: 0
"""


@cache
def _lean() -> SatParameters:
    lean = SatParameters()
    lean.merge_text_format(LEAN)
    return lean


def parameters(
    encoding: str, workers: int | None, seed: int, overrides: Mapping[str, object]
) -> SatParameters:
    chosen = SatParameters()
    if encoding != "plain":
        chosen.copy_from(_lean())
    if workers is not None:
        chosen.num_workers = workers
    # Seed 0 is CP-SAT's default, 1.
    chosen.random_seed = (seed + 1) % 2**31
    for name, value in overrides.items():
        chosen.merge_text_format(_checked(name, value))
    # CP-SAT's handler would make Ctrl-C look like a time-out, and remove Python's for good.
    chosen.catch_sigint_signal = False
    chosen.log_to_stdout = False
    return chosen


def _checked(name: str, value: object) -> str:
    """The setting as text. The pure-Python parser checks it, because it explains its refusals."""
    from google.protobuf import text_format
    from ortools.sat import sat_parameters_pb2

    scratch = sat_parameters_pb2.SatParameters()
    fields = scratch.DESCRIPTOR.fields_by_name
    if name not in fields:
        close = difflib.get_close_matches(name, list(fields), n=1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise OptionError(f"unknown CP-SAT parameter {name!r}{hint}")
    text = str(value)
    field = fields[name]
    if field.type == field.TYPE_STRING and re.fullmatch(r"[\w .,*-]*", text):
        text = f'"{text}"'
    try:
        text_format.Parse(f"{name}: {text}", scratch)
    except text_format.ParseError:
        pass
    else:
        if len(scratch.ListFields()) == 1:
            return text_format.MessageToString(scratch)
    choices = (
        f": choose from {', '.join(field.enum_type.values_by_name)}" if field.enum_type else ""
    )
    raise OptionError(f"{value!r} is not a value for the CP-SAT parameter {name}{choices}")
