"""CP-SAT's parameters: ours for each purpose, and the user's on top."""

import difflib
import re
from collections.abc import Mapping
from functools import cache

from ortools.sat.python.cp_model import SatParameters

from kakuro_cp.errors import OptionError, require_choice

# Kakuro models are small and have no symmetry to find, so the general machinery costs more than
# it saves. The LP relaxation stays on, because in a grid with many solutions it is what finds
# digits that meet the across and down sums together.
LEAN = """
    num_workers: 1 symmetry_level: 0 cp_model_probing_level: 0 max_presolve_iterations: 1
    presolve_inclusion_work_limit: 0 find_big_linear_overlap: false
    cp_model_use_sat_presolve: false
"""

# Listing solutions needs one worker, because several report some solutions twice.
ENUMERATE = "enumerate_all_solutions: true num_workers: 1"

# The first solution found is the smallest only if nothing reorders or discards solutions.
IN_ORDER = """
    search_branching: FIXED_SEARCH num_workers: 1 cp_model_presolve: false symmetry_level: 0
    keep_all_feasible_solutions_in_presolve: true search_random_variable_pool_size: 0
    interleave_search: false use_ls_only: false use_lns_only: false
"""

# CP-SAT follows a model's own search strategy only with these. Several workers would try other
# strategies too, and presolve would be free to discard the solution to which this one leads.
OWN_STRATEGY = """
    search_branching: FIXED_SEARCH num_workers: 1 keep_all_feasible_solutions_in_presolve: true
"""

PRESETS = ("lean", "default")

# These parameters only steer or limit the search. Under any others, a verdict that the DFS cannot
# confirm is put to CP-SAT again without them.
TRUSTED = {
    *("preset", "num_workers", "num_search_workers", "random_seed", "search_branching"),
    *("cp_model_presolve", "cp_model_probing_level", "max_presolve_iterations", "symmetry_level"),
    *("linearization_level", "cut_level", "use_phase_saving", "log_search_progress"),
    *("max_time_in_seconds", "max_deterministic_time", "max_number_of_conflicts"),
}

_UNEXPANDED = "tables are then left unexpanded, and CP-SAT says that there is no solution"
_ABORTS = "CP-SAT then aborts the process"
# For each parameter, the value that is refused (for a number, also those below it), and why.
_UNSAFE = {
    "disable_constraint_expansion": (True, _UNEXPANDED),
    "max_presolve_iterations": (0, f"{_UNEXPANDED}; use cp_model_presolve=false"),
    "cut_max_active_count_value": (0, _ABORTS),
    "repair_hint": (True, "CP-SAT can then abort the process, if it has hints and several workers"),
    "check_drat_proof": (True, f"{_ABORTS}; export the model as cnf for a proof"),
    "output_drat_proof": (True, f"{_ABORTS}; export the model as cnf for a proof"),
}


@cache
def _lean() -> SatParameters:
    lean = SatParameters()
    lean.merge_text_format(LEAN)
    return lean


def parameters(
    preset: str,
    workers: int | None,
    seed: int,
    overrides: Mapping[str, object],
    has_strategy: bool = False,
) -> SatParameters:
    """The preset, then what the model's search strategy needs, and then the user's choices."""
    require_choice("preset", preset, PRESETS)
    chosen = SatParameters()
    if preset == "lean":
        chosen.copy_from(_lean())
    if has_strategy and "search_branching" not in overrides:
        chosen.merge_text_format(OWN_STRATEGY)
    if workers is not None:
        chosen.num_workers = workers
    # Our seed 0 becomes 1, which is CP-SAT's default.
    chosen.random_seed = (seed + 1) % 2**31
    for name, value in overrides.items():
        if name != "preset":
            # CP-SAT refuses to have both the old name and the new one set.
            known = "num_workers" if name == "num_search_workers" else name
            chosen.merge_text_format(_checked(known, str(value)))
    # CP-SAT's handler would make Ctrl-C look like a time-out, and remove Python's for good.
    chosen.catch_sigint_signal = False
    chosen.log_to_stdout = False
    return chosen


def limit_effort(chosen: SatParameters, effort: float) -> None:
    """End the search after this much deterministic time, at the same point on every run."""
    chosen.max_deterministic_time = min(chosen.max_deterministic_time, effort)
    if chosen.num_workers != 1:
        # Workers that race each other are not repeatable, but workers that take turns are.
        chosen.interleave_search = True


@cache
def _checked(name: str, value: str) -> str:
    """One setting in protobuf's text format. A bad one raises an `OptionError` that says why."""
    from google.protobuf import text_format
    from ortools.sat import sat_parameters_pb2

    scratch = sat_parameters_pb2.SatParameters()
    fields = scratch.DESCRIPTOR.fields_by_name
    if name not in fields:
        close = difflib.get_close_matches(name, list(fields), n=1)
        hint = f"; did you mean {close[0]}?" if close else ""
        raise OptionError(f"unknown CP-SAT parameter {name!r}{hint}")
    text = value
    field = fields[name]
    if field.type == field.TYPE_STRING and re.fullmatch(r"[\w .,*-]*", text):
        text = f'"{text}"'
    try:
        text_format.Parse(f"{name}: {text}", scratch)
    except text_format.ParseError:
        pass
    else:
        if len(scratch.ListFields()) == 1:
            _require_safe(name, getattr(scratch, name))
            return text_format.MessageToString(scratch)
    choices = (
        f": choose from {', '.join(field.enum_type.values_by_name)}" if field.enum_type else ""
    )
    raise OptionError(f"{value!r} is not a value for the CP-SAT parameter {name}{choices}")


def _require_safe(name: str, value: float) -> None:
    if name in _UNSAFE:
        refused, why = _UNSAFE[name]
        is_refused = value == refused if isinstance(refused, bool) else value <= refused
        if is_refused:
            raise OptionError(f"the CP-SAT parameter {name} cannot be {str(value).lower()}: {why}")
