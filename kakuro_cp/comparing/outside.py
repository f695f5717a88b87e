"""What the outside solvers share: each runs on our export, and is judged by what it prints.

For such a solver, `search_seconds` is the time that the solver itself took, with its set-up.
`build_seconds` is the time to export the model and, for MiniZinc, to flatten it.
"""

import os
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from kakuro_cp.comparing.judging import IN_EXPORT, judge_claim, judge_ending, with_output
from kakuro_cp.comparing.process import MAX_OUTPUT, Ending, run_process
from kakuro_cp.cpsat.build import named_model
from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.errors import InputError, TimeLimitError
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.solver_output import NoVerdictError, read_solver_output
from kakuro_cp.exporting.values import Exported
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, digits_of
from kakuro_cp.solving.attempt import GAVE_UP, Attempt, Goal, Solutions
from kakuro_cp.solving.confirm import by_the_rules, ruled_wrong
from kakuro_cp.stats import Stats

# A SAT solver exits with 10 if there is a solution, and with 20 if there is none. If it has no
# verdict it exits with 0 or, as CryptoMiniSat does, with 15.
SAT_STATUSES = (0, 10, 15, 20)


class OutsideSolver:
    """A solver that is another program. It is given no seed."""

    encoding: Encoding
    # Whether one run can list a second solution, or show that there is none.
    can_list = False

    def write(self, readback: Readback) -> str:
        """The model in the solver's format."""
        raise NotImplementedError

    def solve(self, model: str, puzzle: Puzzle, budget: Budget, goal: Goal) -> Attempt:
        """Run the solver on that text, and judge the grids that it prints."""
        raise NotImplementedError

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, goal: Goal = "first") -> Attempt:
        allowed = budget.remaining
        answer = self._run_without(puzzle, (), budget, goal if self.can_list else "first")
        if goal == "two" and not self.can_list and answer.status == "solved" and puzzle.cells:
            # A second run, with the first solution forbidden, decides whether there is another.
            second = self._run_without(puzzle, answer.solutions, budget, "first")
            build = answer.stats.build_seconds + second.stats.build_seconds
            search = answer.stats.search_seconds + second.stats.search_seconds
            cpu = (answer.cpu_seconds or 0.0) + (second.cpu_seconds or 0.0)
            if second.is_decided:
                both = [*answer.solutions, *second.solutions]
                second = by_the_rules(Attempt("solved", both), puzzle)
            stats = Stats(build + search, build, search)
            answer = second._replace(stats=stats, cpu_seconds=cpu or None)
        return judge_claim(answer, puzzle, budget.renewed(allowed), goal)

    def _run_without(
        self, puzzle: Puzzle, excluded: Solutions, budget: Budget, goal: Goal
    ) -> Attempt:
        started = perf_counter()
        try:
            model = named_model(puzzle, self.encoding, budget)
            for digits in excluded:
                model.forbid(digits)
            text = self.write(Readback(model, budget=budget))
            budget.check()
        except TimeLimitError:
            seconds = perf_counter() - started
            return Attempt(stats=Stats(seconds, seconds), fault=IN_EXPORT)
        exporting = perf_counter() - started
        answer = self.solve(text, puzzle, budget, goal)
        build, search = exporting + answer.stats.build_seconds, answer.stats.search_seconds
        return answer._replace(
            stats=replace(answer.stats, seconds=build + search, build_seconds=build)
        )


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
        # A right answer has a value for each variable, so it grows with the model.
        most = MAX_OUTPUT + len(model)
        # A solver that is killed leaves its own temporary files, so they go into the folder too.
        with open(os.devnull, "rb") as nothing:
            words = command(path)
            return run_process(words, nothing, budget, result=result, scratch=folder, most=most)


def judge_solver(ending: Ending, statuses: tuple[int, ...], puzzle: Puzzle) -> Attempt:
    """Judge the grids that a solver printed. `statuses` are its normal exit statuses."""
    answer = judge_ending(ending, statuses) or _judge_output(ending.output, puzzle)
    return with_output(answer, ending)._replace(cpu_seconds=ending.cpu_seconds)


def _judge_output(output: bytes, puzzle: Puzzle) -> Attempt:
    try:
        answers = read_solver_output(output.decode(errors="replace"), Exported(puzzle))
    except NoVerdictError:
        return Attempt(fault=GAVE_UP)
    except InputError as error:
        return ruled_wrong(Attempt(), "malformed answer", str(error))
    if answers is None:
        cause = "it printed neither a solution nor that there is none"
        return ruled_wrong(Attempt(), "no answer", cause)
    solutions = [digits_of(puzzle, grid) for grid in answers.grids]
    answer = by_the_rules(Attempt("solved" if solutions else "unsolvable", solutions), puzzle)
    return answer._replace(solutions=solutions[:2])
