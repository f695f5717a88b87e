"""The solving benchmarks."""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import kakuro_cp
from kakuro_cp.wording.words import duration
from tests.benchmarks import peers
from tests.benchmarks.measure import heading, process, row, solve, summary
from tests.support import puzzles
from tests.support.cli import COMMAND
from tests.support.paths import EXAMPLE

DFS, TABLES, BASELINE = "dfs:adaptive", "cpsat:tables", "textbook script"
CP_MODEL = "ortools.sat.python.cp_model"


def _total(runs):
    return sum(seconds for seconds, _ in runs)


def _median_rounds(loaded, limit):
    """They take turns for three rounds; one that times out is not run again."""
    rounds = {each: [] for each in (DFS, TABLES, BASELINE)}
    for _ in range(3):
        for contender, earlier in rounds.items():
            if all(finished for runs, _ in earlier for _, finished in runs):
                if contender == BASELINE:
                    earlier.append(
                        ([peers.textbook(each, limit) for each in loaded.values()], None)
                    )
                else:
                    earlier.append(solve(list(loaded), contender, limit))
    return {
        contender: sorted(each, key=lambda one: _total(one[0]))[len(each) // 2]
        for contender, each in rounds.items()
    }


def folders(sets, limit, with_peers):
    """Returns every timing by solver, for the plot."""
    others = peers.available() if with_peers else {}
    if with_peers and (missing := {*peers.OUTSIDE, "puzzlekit"} - others.keys()):
        print(f"\nNot installed, so left out: {', '.join(sorted(missing))}.")
    columns = ("set", "solver", "decided", "total", "worst", "vs baseline", "process")
    heading(f"First solutions, at most {limit:g} s each", *columns)
    timings = {}
    for name, loaded in sets.items():
        ours = _median_rounds(loaded, limit)
        baseline, _ = ours[BASELINE]
        results = dict(ours)
        for peer, run in others.items():
            # puzzlekit's format has no givens.
            if peer != "puzzlekit" or not any(any(each.givens) for each in loaded.values()):
                results[peer] = [run(each, limit) for each in loaded.values()], None
        for solver, (runs, whole) in results.items():
            timings.setdefault(solver, []).extend(runs)
            decided = sum(finished for _, finished in runs)
            late = ">" * (decided < len(runs))
            times = (late + duration(each) for each in (_total(runs), max(runs)[0]))
            ratio = f"{_total(baseline) / max(_total(runs), 1e-9):.1f}x"
            wall = duration(whole.seconds) if whole else ""
            row(name, solver, f"{decided}/{len(runs)}", *times, ratio, wall)
    return timings


def _written(folder, made):
    paths = [Path(folder, f"{number}.csv") for number in range(len(made))]
    for path, puzzle in zip(paths, made, strict=True):
        path.write_text(kakuro_cp.convert(puzzle, "grid"))
    return paths


def fresh_loose_grids(limit):
    heading("Fresh loose grids, ten seeds each, DFS", "size", "black", "decided", "median", "worst")
    for size, share in (
        (50, 0.15),
        (100, 0.05),
        (100, 0.15),
        (100, 0.25),
        (100, 0.35),
        (200, 0.15),
        (500, 0.2),
        (500, 0.3),
    ):
        with tempfile.TemporaryDirectory() as folder:
            made = [puzzles.loose(size, seed, share) for seed in range(10)]
            runs, _ = solve(_written(folder, made), DFS, limit)
        row(f"{size}x{size}", share, *summary(runs))


def refutations(limit):
    heading(
        "Ten loose 50x50 grids with a wrong clue", "slip", "solver", "decided", "median", "worst"
    )
    rng = random.Random(0)
    grids = [puzzles.loose(50, seed) for seed in range(10)]
    middling = [
        rng.choice([r for r in g.runs if len(r.cells) == 4 and 14 < r.clue < 26]) for g in grids
    ]
    wrong = [grid.with_clue(run, run.clue + 1) for grid, run in zip(grids, middling, strict=True)]
    with tempfile.TemporaryDirectory() as folder:
        for contender in (DFS, TABLES):
            runs, _ = solve(_written(folder, wrong), contender, limit)
            row("off by one", contender, *summary(runs))


def start_up():
    heading("Whole process, median of 15 interleaved runs", "command", "time", "peak memory")
    commands = {
        "`import typer` alone": [sys.executable, "-c", "import typer"],
        "`import typer` and `cp_model`": [sys.executable, "-c", f"import typer, {CP_MODEL}"],
        "`solve --engine dfs` on the example": [*COMMAND, "solve", "--engine", "dfs", EXAMPLE],
        "`solve` on the example": [*COMMAND, "solve", EXAMPLE],
    }
    rounds = [[process(*command) for command in commands.values()] for _ in range(16)][1:]
    for name, runs in zip(commands, zip(*rounds, strict=True), strict=True):
        peak = max(each.megabytes for each in runs)
        row(name, duration(median(each.seconds for each in runs)), f"{peak:.0f} MB")


def scaling(tiles, limit):
    heading(
        "Puzzles tiled into one grid, DFS",
        "size",
        "cells",
        "time",
        "a cell",
        "process",
        "peak memory",
    )
    for side in (50, 160, 500):
        puzzle = puzzles.tiled(tiles, side)
        with tempfile.TemporaryDirectory() as folder:
            [(seconds, _)], whole = min(
                solve(_written(folder, [puzzle]), DFS, limit) for _ in range(3)
            )
        cells = len(puzzle.cells)
        times = map(duration, (seconds, seconds / cells, whole.seconds))
        row(f"{side}x{side}", cells, *times, f"{whole.megabytes:.0f} MB")
