"""Other solvers. Each function gives a puzzle's (seconds, whether it had a verdict)."""

import multiprocessing
import re
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import kakuro_cp
from kakuro_cp.cpsat.encodings import tables
from kakuro_cp.exporting.readback import Readback
from tests.benchmarks.measure import timed

# Gecode is at its best with ready tables, whose making is not counted against it.
_GECODE_TUPLES = 2000


def gecode(puzzle, limit, count=False):
    """Gecode's own solve time, without flattening, with its native table and AllDifferent."""
    with (
        mock.patch.object(tables, "MAX_TUPLES", _GECODE_TUPLES),
        mock.patch.object(tables, "add_redundant_rules"),
    ):
        model = kakuro_cp.build_model(puzzle)
    readback = Readback(model)
    variables = readback.variables
    lines = [
        "predicate gecode_table_int(array[int] of var int: x, array[int] of int: t);",
        "predicate all_different_int(array[int] of var int: x);",
        *(f"var {each.domain_text()}: {each.name};" for each in variables),
    ]
    constraints = list(readback.constraints())
    tabled = {each.subject for each in constraints if each.rule == "tuples"}
    for each in constraints:
        terms = f"[{','.join(each.names)}]"
        if each.kind == "table":
            values = [value for row in each.rows for value in row]
            lines.append(
                f"constraint {f'gecode_table_int({terms}, {values})' if values else 'false'};"
            )
        elif each.subject not in tabled:
            rule = (
                each.equation()
                if each.kind == "linear"
                else f"all_different_int({terms}) :: domain"
            )
            lines.append(f"constraint {rule};")
    cells = ",".join(each.name for each in variables[: len(puzzle.cells)])
    lines.append(f"solve :: int_search([{cells}], dom_w_deg, indomain_min) satisfy;")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.mzn")
        path.write_text("\n".join(lines))
        options = ["--solver", "gecode", "-s", "--fzn-flags", f"-time {limit * 1000:.0f}"]
        options += ["--all-solutions", "--non-unique", "--soln-sep", ""] * count
        done = subprocess.run(
            ["minizinc", *options, path], capture_output=True, text=True, check=True
        )
    seconds = re.search(r"solveTime=(\S+)", done.stdout)
    decided = (
        "==========" if count else "----------"
    ) in done.stdout or "UNSATISFIABLE" in done.stdout
    return float(seconds[1]) if seconds else 0.0 if decided else limit, decided


def textbook(puzzle, limit):
    """The script that a student would write: `CpModel` and `CpSolver`, as they come."""
    from ortools.sat.python import cp_model

    def solve():
        model = cp_model.CpModel()
        cells = {
            cell: model.new_int_var(given or 1, given or 9, f"r{cell[0]}c{cell[1]}")
            for cell, given in zip(puzzle.cells, puzzle.givens, strict=True)
        }
        for run in puzzle.runs:
            model.add_all_different(cells[cell] for cell in run.cells)
            if run.clue is not None:
                model.add(sum(cells[cell] for cell in run.cells) == run.clue)
        solver = cp_model.CpSolver()
        solver.parameters.max_time_in_seconds = limit
        return solver.solve(model)

    status, seconds = timed(solve)
    return seconds, status != cp_model.UNKNOWN


def puzzlekit(puzzle, limit):
    """puzzlekit's build time plus its solver's, without parsing."""
    import puzzlekit

    text = kakuro_cp.convert(puzzle, "puzzlekit")
    data = puzzlekit.solve(text, "kakuro", solver_options={"time_limit_sec": limit}).solution_data
    return data["build_time"] + data["wall_time"], data["status"] in ("Optimal", "Infeasible")


def _ganak(clauses):
    import pyganak

    counter = pyganak.Counter()
    counter.add_clauses(clauses)
    return timed(counter.count)[1]


def ganak(puzzle, limit):
    """Ganak's time to count the exported clauses."""
    lines = kakuro_cp.export(puzzle, "cnf").splitlines()
    clauses = [list(map(int, line.split()[:-1])) for line in lines if line[0] not in "cp"]
    # It has no time limit of its own.
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        pool.apply(_ganak, ([[1]],))
        try:
            return pool.apply_async(_ganak, (clauses,)).get(limit), True
        except multiprocessing.TimeoutError:
            return limit, False


def available():
    found = {"Gecode": gecode} if shutil.which("minizinc") else {}
    return found | ({"puzzlekit": puzzlekit} if find_spec("puzzlekit") else {})
