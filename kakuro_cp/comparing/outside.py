"""What the outside solvers share: each runs on our export, and is judged by what it prints.

For such a solver, `search_seconds` is the time that the solver itself took. `build_seconds` is the
time to export the model and, for MiniZinc, to flatten it.
"""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from kakuro_cp.cells import Grid
from kakuro_cp.comparing.process import Ending, run_process
from kakuro_cp.comparing.trial import (
    Trial,
    judge_claim_of_none,
    judge_ending,
    judge_solutions,
    wrong,
)
from kakuro_cp.errors import InputError
from kakuro_cp.exporting.solver_output import NoVerdictError, read_solver_output
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, digits_of
from kakuro_cp.solving.attempt import GAVE_UP
from kakuro_cp.solving.result import Stats

# A SAT solver exits with 10 if there is a solution, and with 20 if there is none.
SAT_STATUSES = (0, 10, 20)
_NO_SOLUTION = "it says that there is no solution, but there is one"


def run_on(
    name: str,
    model: str,
    command: Callable[[Path], list[str]],
    budget: Budget,
    result_file: str | None = None,
) -> Ending:
    """Write the model to a scratch folder, and run the command that is made from its path.

    `result_file` names the file in that folder to which the solver writes its answer, if any.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, name)
        path.write_text(model)
        result = Path(folder, result_file) if result_file else None
        # A solver that is killed leaves its own temporary files, so they go into the folder too.
        with open(os.devnull, "rb") as nothing:
            return run_process(command(path), nothing, budget, result=result, scratch=folder)


def judge_solver(
    ending: Ending, statuses: tuple[int, ...], puzzle: Puzzle, judging: Budget | None
) -> tuple[Trial, list[Grid]]:
    """Judge what a solver printed. Returns the judged trial, and the grids that it gave.

    `statuses` are the solver's normal exit statuses. Its claim that there is no solution is checked
    within the budget `judging`, or accepted unchecked if that is None.
    """
    if failed := judge_ending(ending, statuses):
        return failed, []
    try:
        answers = read_solver_output(ending.output.decode(errors="replace"), puzzle)
    except NoVerdictError:
        return Trial("unknown", fault=GAVE_UP), []
    except InputError as error:
        return wrong(str(error), "malformed answer"), []
    if answers is None:
        return wrong("it printed neither a solution nor that there is none", "no answer"), []
    if answers.grids:
        solutions = [digits_of(puzzle, grid) for grid in answers.grids]
        return judge_solutions(puzzle, solutions), answers.grids
    if judging is None:
        return Trial("unsolvable"), []
    return judge_claim_of_none(puzzle, judging, _NO_SOLUTION), []


def out_of_time(started: float) -> Trial:
    seconds = perf_counter() - started
    return Trial("unknown", stats=Stats(seconds, seconds))
