"""Recognises what an outside solver printed for one of our exports, and reads its answers."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kakuro_cp.cells import Grid
from kakuro_cp.errors import InputError
from kakuro_cp.exporting import cnf_answers, lp_answers, minizinc_answers, xcsp3_answers
from kakuro_cp.exporting.values import Exported, Values, grid_from
from kakuro_cp.formats.text import COLOUR_CODE


class Answers(NamedTuple):
    """The grids in an answer, and the number of solutions that it claims the puzzle has, if any."""

    grids: list[Grid]
    claimed: int | None = None


class NoVerdictError(InputError):
    """The solver gave up, at a time limit for example."""


def _line(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"^(?:{pattern}) *+$", re.MULTILINE)


_UNSATISFIABLE = _line(
    r"s UNSATISFIABLE|UNSAT(?:ISFIABLE)?|s SOLUTIONS 0|=====UNSATISFIABLE=====|no solution"
    r"|Model status *+:?\s++(?:: )?Infeasible| ++Status ++Infeasible"
    r"|(?:Integer i|I)nfeasible - objective value.*+|(?:Result - )?Problem (?:is|proven) infeas.*+"
    r"|(?:c )?Status: ++INTEGER EMPTY|(?:PROBLEM|LP) HAS NO (?:PRIMAL|INTEGER) FEASIBLE SOLUTION"
)
_UNDECIDED = _line(
    r"[sc] UNKNOWN|(?:s )?INDET(?:ERMINATE)?|=====(?:UNKNOWN|ERROR)=====|no verdict.*+"
    r"|(?:c )?Status: ++(?:INTEGER )?UNDEFINED|Stopped on .*no integer solution.*+"
    r"|Status unknown - objective value.*+|# Primal solution values\nNone"
    r"|Model status: (?!Optimal|Infeasible).*+\s++Objective value: inf"
)
# How each solver says that it has listed all solutions. Some add how many there are.
_EXHAUSTED = _line(
    r"={10}|s UNSATISFIABLE|s SOLUTIONS (\d{1,18})"
    r"|d FOUND SOLUTIONS ++(\d{1,18})\n(?:(?:d .*)?\n){0,19}d COMPLETE EXPLORATION"
)
# Logs that hold no values, each with the way to get them.
_LOGS = {
    r"^Running HiGHS": "run `highs model.lp --solution_file answer`, and verify that file",
    r"^Welcome to the CBC": "run `cbc model.lp solve solution answer`, and verify that file",
    r"^GLPSOL": "run `glpsol --lp model.lp -o answer`, and verify that file",
    r"^SATISFIABLE$": "run `minisat model.cnf answer`, and verify that file",
    r"^s SATISFIABLE$": "it needs the lines that start with v, which -n leaves out",
}


def read_solver_output(text: str, exported: Exported) -> Answers | None:
    """The answers in a solver's output, or None if the text is not from any known solver."""
    text = COLOUR_CODE.sub("", text).replace("\r\n", "\n")
    # A solver that lists solutions ends with "unsatisfiable" or "unknown" when it finds no more.
    is_listing = re.search(r"^v\s|^-{10}$", text, re.MULTILINE)
    if not is_listing and _UNSATISFIABLE.search(text):
        return Answers([], 0)
    if not is_listing and _UNDECIDED.search(text):
        raise NoVerdictError("the solver stopped without a verdict, so this holds no answer")
    if (grids := _grids(text, exported)) is None:
        for sign, advice in _LOGS.items():
            if re.search(sign, text, re.MULTILINE):
                raise InputError(f"this is a solver's log, without the values it found: {advice}")
        return None
    # A grid is listed again if a model's other variables can take other values, and some solvers
    # print their last solution twice.
    different = list(dict.fromkeys(grids))
    if not (exhausted := _EXHAUSTED.search(text)):
        return Answers(different)
    claimed = int(exhausted[1] or exhausted[2] or 0)
    return Answers(different, claimed if claimed > len(grids) else len(different))


def _grids(text: str, exported: Exported) -> list[Grid] | None:
    for sign, reader in _READERS:
        if re.search(sign, text, re.MULTILINE):
            return [grid_from(each, exported.puzzle) for each in reader(text, exported)] or None
    return minizinc_answers.read_grids(text, exported.puzzle) or None


# Each reader returns the values of each solution. It is chosen by a sign in the text.
_READERS: list[tuple[str, Callable[[str, Exported], list[Values]]]] = [
    (r"<instantiation", xcsp3_answers.read_instantiations),
    # MiniSat's result file starts with SAT, and Glucose's has nothing but the literals.
    (r"^v\s++-?\d|\ASAT$|\A-?1 -?2 -?3 (?=[-\d ]*-)[-\d ]* 0\s*+\Z", cnf_answers.read_dimacs),
    (r"^# Primal solution values", lp_answers.read_highs),
    (r"^ *+Index Status ++Lower", lp_answers.read_highs_table),
    (r"\A[\w ]++- objective value", lp_answers.read_cbc),
    (r"^ *+No\. Column name", lp_answers.read_glpk_report),
    (r"^s mip \d", lp_answers.read_glpk_numbers),
]
