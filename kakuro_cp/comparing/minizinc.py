"""Any MiniZinc solver as a contender, on our `mzn` export."""

import json
import math
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

from kakuro_cp.comparing.engines import TINY_PUZZLE
from kakuro_cp.comparing.judging import IN_EXPORT, NEVER_RAN, STOPPED, with_output
from kakuro_cp.comparing.measurements import Entry
from kakuro_cp.comparing.outside import OutsideSolver, judge_solver, run_on
from kakuro_cp.comparing.process import Ending
from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.errors import DependencyError
from kakuro_cp.exporting import minizinc
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.exporting.targets import export
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import GAVE_UP, Attempt, Goal
from kakuro_cp.stats import Stats

_TWO_SOLUTIONS = ["--num-solutions", "2"]
_END_OF_SEARCH = b"=========="
# MiniZinc takes its limit as a 32-bit number of milliseconds. It is killed after this overtime.
_LONGEST_LIMIT, _OVERTIME = 10**6, 0.5
_WARM_UP_SECONDS = 30
# Gecode before 6.3 has its own AllDifferent and table under names that MiniZinc 2.3 and later no
# longer look for, so MiniZinc would replace both by far weaker constraints. These files mend that.
_OLD_GECODE_LIBRARY = {
    "fzn_all_different_int.mzn": """
        predicate all_different_int(array[int] of var int: x);
        predicate fzn_all_different_int(array[int] of var int: x) = all_different_int(x);
    """,
    "fzn_table_int.mzn": """
        predicate gecode_table_int(array[int] of var int: x, array[int] of int: t);
        predicate fzn_table_int(array[int] of var int: x, array[int, int] of int: t) =
            gecode_table_int(x, array1d(t));
    """,
}


class MiniZinc(OutsideSolver):
    def __init__(self, solver: str, encoding: Encoding) -> None:
        self._solver = solver
        self.encoding = encoding

    def entry(self, stats: Stats) -> Entry:
        named = self.encoding.file or self.encoding.name
        return Entry("minizinc", "solve only", {"encoding": named})

    def inputs(self) -> list[str]:
        return list(filter(None, [self.encoding.file, shutil.which("minizinc")]))

    def warm_up(self, goal: Goal) -> None:
        if shutil.which("minizinc") is None:
            raise DependencyError(
                f"minizinc:{self._solver} needs the program minizinc on the PATH: install it from "
                "minizinc.org, or with `apt install minizinc`, which includes Gecode"
            )
        _require_solver(self._solver)
        self.can_list = goal == "two" and _can_list(self._solver)

    def write(self, readback: Readback) -> str:
        return minizinc.write(readback)

    def solve(self, model: str, puzzle: Puzzle, budget: Budget, goal: Goal) -> Attempt:
        # MiniZinc reports its times only if it ends by itself, so it is given the limit too.
        options, seconds = _TWO_SOLUTIONS if goal == "two" else [], budget.remaining
        if seconds < _LONGEST_LIMIT:
            options = [*options, "--time-limit", str(math.ceil(1000 * seconds) or 1)]
        ending = run_minizinc(self._solver, model, options, budget.renewed(seconds + _OVERTIME))
        answer, reported = judge_solver(ending, (0,), puzzle), _statistics(ending)
        has_only_one = goal == "two" and answer.status == "solved" and len(answer.solutions) == 1
        if has_only_one and _END_OF_SEARCH not in ending.output:
            text = "did not say whether there is a second solution"
            answer = Attempt(fault=GAVE_UP._replace(text=text))
        if answer.status == "unknown" and not budget.remaining:
            if "flatTime" not in reported:
                return Attempt(stats=Stats(build_seconds=ending.seconds), fault=IN_EXPORT)
            answer = with_output(answer._replace(fault=STOPPED), ending)
        flattening = reported.get("flatTime", 0.0)
        # MiniZinc reports the flat model's size only if it has a model to hand to the solver.
        has_run = any(name.startswith(("flatInt", "flatBool", "solveTime")) for name in reported)
        if answer.status == "unsolvable" and not has_run:
            return answer._replace(stats=Stats(build_seconds=flattening), fault=NEVER_RAN)
        # A solver's `initTime` is for reading the model and posting its constraints, which is what
        # our engines' build does. One that was killed reports no time.
        own = max(ending.seconds - flattening, 0.0)
        if "solveTime" in reported:
            own = reported.get("initTime", 0.0) + reported["solveTime"]
        stats = Stats(
            build_seconds=flattening,
            search_seconds=own,
            nodes=int(reported["nodes"]) if "nodes" in reported else None,
            conflicts=int(reported.get("failures", 0)),
        )
        return answer._replace(stats=stats)


def run_minizinc(solver: str, model: str, options: list[str], budget: Budget) -> Ending:
    def command(path: Path) -> list[str]:
        if _is_old_gecode(solver):
            for name, text in _OLD_GECODE_LIBRARY.items():
                path.with_name(name).write_text(text)
        return ["minizinc", "--solver", solver, "-s", "-I", str(path.parent), *options, str(path)]

    return run_on("model.mzn", model, command, budget)


@cache
def _require_solver(solver: str) -> None:
    ending = run_minizinc(solver, export(TINY_PUZZLE, "mzn"), [], Budget(_WARM_UP_SECONDS))
    if ending.code != 0:
        cause = ending.errors.decode(errors="replace").partition("minizinc: MiniZinc driver")[0]
        last = cause.strip().rpartition("\n")[2]
        raise DependencyError(
            f"MiniZinc cannot run the solver {solver} ({last}): install it, "
            "or choose one that `minizinc --solvers` lists"
        )


@cache
def _can_list(solver: str) -> bool:
    """Whether the solver lists two solutions when it is asked to. MIP solvers, for one, do not."""
    model = export(TINY_PUZZLE, "mzn")
    ending = run_minizinc(solver, model, _TWO_SOLUTIONS, Budget(_WARM_UP_SECONDS))
    return len(judge_solver(ending, (0,), TINY_PUZZLE).solutions) == 2


def _statistics(ending: Ending) -> dict[str, float]:
    """The numbers that MiniZinc and its solver report. Of one that is repeated, the last counts."""
    number = rb"\d+(?:\.\d*)?(?:e[+-]?\d+)?"
    found = re.findall(rb"(?m)^%%%mzn-stat:? (\w+)=(" + number + rb")\s*$", ending.output)
    return {name.decode(): float(value) for name, value in found}


@cache
def _is_old_gecode(solver: str) -> bool:
    if "gecode" not in solver.lower():
        return False
    listed = subprocess.run(["minizinc", "--solvers-json"], capture_output=True, check=False).stdout
    versions = [each["version"] for each in json.loads(listed) if each["id"] == "org.gecode.gecode"]
    return any(re.match(r"[0-5]\.|6\.[0-2]\.", version) for version in versions)
