"""Any MiniZinc solver as a contender, on our `mzn` export."""

import json
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from kakuro_cp.comparing.engines import TINY_PUZZLE
from kakuro_cp.comparing.outside import judge_solver, out_of_time, run_on
from kakuro_cp.comparing.process import Ending
from kakuro_cp.comparing.trial import Trial, with_output
from kakuro_cp.cpsat.build import load_ortools, named_model
from kakuro_cp.cpsat.encoding import TABLES, Encoding
from kakuro_cp.errors import DependencyError, TimeLimitError
from kakuro_cp.exporting.targets import export
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Stats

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


class MiniZinc(NamedTuple):
    """A MiniZinc solver as a contender. `file` is the .py file of a user's encoding, if any."""

    solver: str
    encoding: Encoding
    file: str | None = None

    def settings(self, unique: bool) -> dict[str, str]:
        return {"encoding": self.file or self.encoding.name}

    def inputs(self) -> list[str]:
        return list(filter(None, [self.file, shutil.which("minizinc")]))

    def warm_up(self, unique: bool) -> None:
        if shutil.which("minizinc") is None:
            raise DependencyError(
                f"minizinc:{self.solver} needs the program minizinc on the PATH: install it from "
                "minizinc.org, or with `apt install minizinc`, which includes Gecode"
            )
        load_ortools(self.encoding.is_own)
        _require_solver(self.solver)

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, unique: bool = False) -> Trial:
        judging = budget.remaining
        started = perf_counter()
        try:
            model = export(named_model(puzzle, self.encoding, budget), "mzn")
        except TimeLimitError:
            return out_of_time(started)
        exporting = perf_counter() - started
        ending = self.solve(model, ["--num-solutions", "2"] if unique else [], budget)
        trial, _ = judge_solver(ending, (0,), puzzle, budget.renewed(judging))
        if unique and trial.found == 1 and b"==========" not in ending.output:
            trial = Trial("unknown", fault="did not say whether there is a second solution")
        flattening = _statistic(ending, "flatTime") or 0.0
        # A solver that was stopped, or that MiniZinc never had to start, reports no time.
        search = _statistic(ending, "solveTime") or max(ending.seconds - flattening, 0.0)
        nodes, failures = (_statistic(ending, name) for name in ("nodes", "failures"))
        stats = Stats(
            seconds=exporting + flattening + search,
            build_seconds=exporting + flattening,
            search_seconds=search,
            nodes=None if nodes is None else int(nodes),
            conflicts=int(failures or 0),
        )
        return with_output(trial, ending)._replace(stats=stats, cpu_seconds=ending.cpu_seconds)

    def solve(self, model: str, options: list[str], budget: Budget) -> Ending:
        def command(path: Path) -> list[str]:
            if _is_old_gecode(self.solver):
                for name, text in _OLD_GECODE_LIBRARY.items():
                    path.with_name(name).write_text(text)
            search_path = ["-I", str(path.parent)]
            return ["minizinc", "--solver", self.solver, "-s", *search_path, *options, str(path)]

        return run_on("model.mzn", model, command, budget)


@cache
def _require_solver(solver: str) -> None:
    model = export(TINY_PUZZLE, "mzn")
    ending = MiniZinc(solver, TABLES).solve(model, [], Budget(_WARM_UP_SECONDS))
    if ending.code != 0:
        cause = ending.errors.decode(errors="replace").partition("minizinc: MiniZinc driver")[0]
        last = cause.strip().rpartition("\n")[2]
        raise DependencyError(
            f"MiniZinc cannot run the solver {solver} ({last}): install it, "
            "or choose one that `minizinc --solvers` lists"
        )


def _statistic(ending: Ending, name: str) -> float | None:
    found = re.search(rf"^%%%mzn-stat: {name}=([\d.e+-]+)".encode(), ending.output, re.MULTILINE)
    return float(found[1]) if found else None


@cache
def _is_old_gecode(solver: str) -> bool:
    if "gecode" not in solver.lower():
        return False
    listed = subprocess.run(["minizinc", "--solvers-json"], capture_output=True, check=False).stdout
    versions = [each["version"] for each in json.loads(listed) if each["id"] == "org.gecode.gecode"]
    return any(re.match(r"[0-5]\.|6\.[0-2]\.", version) for version in versions)
