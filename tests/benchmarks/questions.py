"""The benchmarks of hard questions about small grids, which they make themselves."""

import shutil
from functools import partial
from importlib.util import find_spec

import kakuro_cp
from tests.benchmarks import peers
from tests.benchmarks.measure import heading, row, summary, timed
from tests.support import puzzles

COLUMNS = ("question", "solver", "finished", "median", "worst")


def _solve(puzzle, limit, **options):
    result = kakuro_cp.solve(puzzle, time_limit=limit, **options)
    return result.stats.seconds, result.status != "unknown"


def _check(puzzle, limit):
    report, seconds = timed(kakuro_cp.check, puzzle, time_limit=limit)
    return seconds, report.complete


def _count(puzzle, limit, **options):
    counted, seconds = timed(kakuro_cp.count, puzzle, time_limit=limit, **options)
    return seconds, counted.exact


def _report(question, solvers, grids, limit):
    for name, run in solvers.items():
        row(question, name, *summary([run(grid, limit) for grid in grids]))


def dense_grids(limit, with_peers):
    heading(f"Dense grids, 6x6 to 12x12, at most {limit:g} s each", *COLUMNS)
    grids = [puzzles.dense(6 + seed % 7, seed) for seed in range(70)]
    solvers = {
        "dfs:adaptive": partial(_solve, engine="dfs"),
        "cpsat:tables": partial(_solve, engine="cpsat"),
        "cpsat:plain": partial(_solve, engine="cpsat", encoding="plain"),
    }
    if with_peers:
        solvers |= peers.outside_solvers()
    _report("verdict", solvers, grids, limit)
    _harder_questions(grids, limit)


def loose_questions(limit):
    for size in (20, 30):
        heading(f"Loose {size}x{size} grids, at most {limit:g} s each", *COLUMNS)
        _harder_questions([puzzles.loose(size, seed, 0.2) for seed in range(10)], limit)


def _harder_questions(grids, limit):
    smallest = partial(_solve, engine="dfs", smallest=True)
    _report("`--smallest`", {"dfs:adaptive": smallest}, grids, limit)
    _report("`check`, complete", {"": _check}, grids, limit)


def counting(limit, with_peers):
    heading(f"Loose grids, 7x7 to 9x9, at most {limit:g} s each", *COLUMNS)
    grids = [puzzles.loose(7 + seed % 3, seed, 0.2) for seed in range(12)]
    solvers = {
        "dfs:adaptive": _count,
        "cpsat:plain": partial(_count, engine="cpsat", encoding="plain"),
    }
    if with_peers and shutil.which("minizinc"):
        solvers["Gecode"] = peers.gecode_count
    if with_peers and find_spec("pyganak"):
        solvers["Ganak"] = peers.ganak
    _report("`count`", solvers, grids, limit)
