"""Any SAT solver that reads DIMACS as a contender, on our `cnf` export."""

import os
from pathlib import Path

from kakuro_cp.comparing.commands import executable, files_in, words_of
from kakuro_cp.comparing.engines import TINY_PUZZLE
from kakuro_cp.comparing.measurements import Entry
from kakuro_cp.comparing.outside import SAT_STATUSES, OutsideSolver, judge_solver, run_on
from kakuro_cp.cpsat.encoding import BOOLEAN
from kakuro_cp.errors import DependencyError
from kakuro_cp.exporting import cnf
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.targets import export
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Goal
from kakuro_cp.stats import Stats

# These solvers do not print their solution. They write it to a file, whose path follows the input's
# on the command line.
_WITH_A_RESULT_FILE = ("minisat", "glucose")


class Sat(OutsideSolver):
    encoding = BOOLEAN

    def __init__(self, command: str) -> None:
        self._command = command
        self._words = words_of(command)

    def entry(self, stats: Stats) -> Entry:
        return Entry("sat", "solve only", {"encoding": self.encoding.name})

    def inputs(self) -> list[str]:
        return files_in(self._command)

    def warm_up(self, goal: Goal) -> None:
        if executable(self._words[0]) is None:
            raise DependencyError(
                f"sat:{self._command} needs the program {self._words[0]} on the PATH: install it, "
                "or another SAT solver such as CaDiCaL (`apt install cadical`, then sat:cadical)"
            )
        export(TINY_PUZZLE, "cnf")

    def write(self, readback: Readback) -> str:
        return cnf.write(readback)

    def solve(self, model: str, puzzle: Puzzle, budget: Budget, goal: Goal) -> Attempt:
        writes_a_file = os.path.basename(self._words[0]).startswith(_WITH_A_RESULT_FILE)
        result = "result.txt" if writes_a_file else None

        def command(path: Path) -> list[str]:
            return [*self._words, str(path), *([str(path.with_name(result))] if result else [])]

        ending = run_on("model.cnf", model, command, budget, result)
        answer = judge_solver(ending, SAT_STATUSES, puzzle)
        return answer._replace(stats=Stats(search_seconds=ending.seconds))
