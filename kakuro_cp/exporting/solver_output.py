"""What outside solvers print for our exported models.

Each reader returns the values of each solution, by variable. An empty list is the solver's claim
that there is none.
"""

import re
from collections.abc import Callable

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError
from kakuro_cp.exporting import cnf_answers, lp_answers, minizinc_answers, xcsp3_answers
from kakuro_cp.exporting.values import Values, grid_from
from kakuro_cp.puzzle import Puzzle

_COLOUR = re.compile(r"\x1b\[[0-9;]*+m")
_UNSATISFIABLE = re.compile(
    r"^(?:s UNSATISFIABLE|UNSAT(?:ISFIABLE)?|=====UNSATISFIABLE=====|no solution"
    r"|Model status:?\s++(?:: )?Infeasible|(?:Integer i|I)nfeasible - objective value.*+"
    r"|(?:c )?Status: ++INTEGER EMPTY) *+$",
    re.MULTILINE,
)
_UNDECIDED = re.compile(
    r"^(?:s UNKNOWN|INDET|=====UNKNOWN=====|(?:c )?Status: ++(?:INTEGER )?UNDEFINED"
    r"|Stopped on .*no integer solution.*+|# Primal solution values\nNone) *+$",
    re.MULTILINE,
)


def read_solver_output(text: str, puzzle: Puzzle) -> list[Grid] | None:
    """None if no solver printed this."""
    text = _COLOUR.sub("", text)
    if _UNSATISFIABLE.search(text):
        return []
    if _UNDECIDED.search(text):
        raise InputError("the solver stopped without a verdict, so this holds no answer")
    for sign, reader in _READERS:
        if re.search(sign, text, re.MULTILINE):
            # Some solvers print their last solution twice.
            return list(dict.fromkeys(grid_from(values, puzzle) for values in reader(text, puzzle)))
    return minizinc_answers.read_several(text, puzzle)


_READERS: list[tuple[str, Callable[[str, Puzzle], list[Values]]]] = [
    (r"<instantiation", xcsp3_answers.read_instantiations),
    (r"^v\s++-?\d|^s SATISFIABLE|\ASAT$", cnf_answers.read_dimacs),
    (r"^# Primal solution values", lp_answers.read_highs),
    (r"^ *+Index Status ++Lower", lp_answers.read_highs_table),
    (r"\A[\w ]++- objective value", lp_answers.read_cbc),
    (r"^ *+No\. Column name", lp_answers.read_glpk_report),
    (r"^s mip \d", lp_answers.read_glpk_numbers),
]
