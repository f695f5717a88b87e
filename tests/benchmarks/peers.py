"""Other solvers. Each function gives a puzzle's (seconds, whether it had a verdict)."""

import multiprocessing
import re
import shutil
from functools import partial
from importlib.util import find_spec

import kakuro_cp
from kakuro_cp.comparing.minizinc import run_minizinc
from kakuro_cp.limits.budget import Budget
from tests.benchmarks.measure import timed

OUTSIDE = {"minizinc:gecode": "minizinc", "sat:cadical": "cadical"}


def contender(name, puzzle, limit):
    (measured,) = kakuro_cp.compare(puzzle, [name], repeat=1, time_limit=limit).measurements
    # A solver that never ran, since flattening refuted the model, has no time. The totals here need
    # one, and zero is the choice that cannot favour our own engines.
    return measured.raced_seconds or 0.0, measured.decided


def outside_solvers():
    return {name: partial(contender, name) for name, file in OUTSIDE.items() if shutil.which(file)}


def gecode_count(puzzle, limit):
    """Gecode's own time to set up and list every solution, with nothing printed for each."""
    model = kakuro_cp.export(puzzle, "mzn").partition("output [")[0] + "output [];"
    options = ["--all-solutions", "--non-unique", "--soln-sep", ""]
    ending = run_minizinc("gecode", model, options, Budget(limit))
    if b"==========" not in ending.output:
        return limit, False
    return sum(map(float, re.findall(rb"(?:init|solve)Time=(\S+)", ending.output))), True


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
    return outside_solvers() | ({"puzzlekit": puzzlekit} if find_spec("puzzlekit") else {})
