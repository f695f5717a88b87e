"""Any SAT solver that reads DIMACS as a contender, on our `cnf` export."""

import os
import shutil
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from kakuro_cp.cells import Grid
from kakuro_cp.comparing.engines import TINY_PUZZLE
from kakuro_cp.comparing.outside import SAT_STATUSES, judge_solver, out_of_time, run_on
from kakuro_cp.comparing.process import files_in, words_of
from kakuro_cp.comparing.trial import Trial, with_output
from kakuro_cp.cpsat.build import load_ortools, named_model
from kakuro_cp.cpsat.encoding import BOOLEAN
from kakuro_cp.errors import DependencyError, TimeLimitError
from kakuro_cp.exporting.targets import export
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Stats

# These solvers do not print their solution. They write it to a file, whose path follows the input's
# on the command line.
_WITH_A_RESULT_FILE = ("minisat", "glucose")


class Sat(NamedTuple):
    command: str

    def settings(self, unique: bool) -> dict[str, str]:
        return {"encoding": BOOLEAN.name}

    def inputs(self) -> list[str]:
        return files_in(self.command)

    def warm_up(self, unique: bool) -> None:
        self._words()
        load_ortools()
        export(TINY_PUZZLE, "cnf")

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, unique: bool = False) -> Trial:
        trial, grids = self._run_without(puzzle, [], budget)
        if not unique or trial.status != "solved" or not puzzle.cells:
            return trial
        # A second run, with the first solution forbidden, decides whether there is another.
        second, _ = self._run_without(puzzle, grids[:1], budget)
        build = trial.stats.build_seconds + second.stats.build_seconds
        search = trial.stats.search_seconds + second.stats.search_seconds
        if second.status in ("solved", "unsolvable"):
            second = second._replace(status="solved", found=1 + min(second.found, 1))
        return second._replace(stats=Stats(build + search, build, search), cpu_seconds=None)

    def _run_without(
        self, puzzle: Puzzle, excluded: list[Grid], budget: Budget
    ) -> tuple[Trial, list[Grid]]:
        allowed = budget.remaining
        started = perf_counter()
        try:
            clauses = export(named_model(puzzle, BOOLEAN, budget), "cnf", exclude=excluded)
        except TimeLimitError:
            return out_of_time(started), []
        build = perf_counter() - started
        words, result = self._words(), None
        if os.path.basename(words[0]).startswith(_WITH_A_RESULT_FILE):
            result = "result.txt"

        def command(path: Path) -> list[str]:
            return [*words, str(path), *([str(path.with_name(result))] if result else [])]

        ending = run_on("model.cnf", clauses, command, budget, result)
        judging = None if excluded else budget.renewed(allowed)
        trial, grids = judge_solver(ending, SAT_STATUSES, puzzle, judging)
        # SAT solvers print their CPU time only to a hundredth of a second, so the operating
        # system's exact figure is used. With several threads that can exceed the wall-clock time,
        # so the smaller of the two is taken.
        search = ending.seconds
        if ending.code is not None and ending.cpu_seconds:
            search = min(search, ending.cpu_seconds)
        stats = Stats(build + search, build, search)
        trial = with_output(trial, ending)._replace(stats=stats, cpu_seconds=ending.cpu_seconds)
        return trial, grids

    def _words(self) -> list[str]:
        words = words_of(self.command)
        if shutil.which(words[0]) is None:
            raise DependencyError(
                f"sat:{self.command} needs the program {words[0]} on the PATH: install it, or "
                "another SAT solver such as CaDiCaL (`apt install cadical`, and then sat:cadical)"
            )
        return words
