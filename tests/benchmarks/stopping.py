"""How long each call goes on after `cancel` is set, on the largest grids."""

import threading
import time
from contextlib import suppress
from functools import partial

import kakuro_cp
from kakuro_cp.wording.words import duration
from tests.benchmarks.measure import heading, row
from tests.support import puzzles

DELAYS = (0.05, 0.3, 1, 3)


def calls(side):
    """Each long call, on a grid of this size that keeps it busy."""
    loose = kakuro_cp.generate(side, side, loose=True, seed=1)
    tiles = [puzzles.graded(f"15x15-{grade}") for grade in ("hard", "expert")]
    unique = puzzles.tiled(tiles, side)
    mistyped = unique.with_clue(unique.runs[-1], unique.runs[-1].clue + 1)
    return {
        "`solve`": partial(kakuro_cp.solve, loose, smallest=True),
        "`solve` with CP-SAT": partial(kakuro_cp.solve, loose, engine="cpsat"),
        "`solve` in reading order": partial(kakuro_cp.solve, loose, engine="dfs", search="reading"),
        "`count`": partial(kakuro_cp.count, loose),
        "`count` with CP-SAT": partial(kakuro_cp.count, loose, engine="cpsat"),
        "`check`": partial(kakuro_cp.check, loose),
        "`check` of a typo": partial(kakuro_cp.check, mistyped),
        "`verify`": partial(kakuro_cp.verify, loose, "s UNSATISFIABLE"),
        "`propagate`": partial(kakuro_cp.propagate, loose, "shave"),
        "`hint`": partial(kakuro_cp.hint, unique, all_steps=True),
        "`grade`": partial(kakuro_cp.grade, unique),
        "`tighten`": partial(kakuro_cp.tighten, loose),
        "`compare`": partial(kakuro_cp.compare, loose, ["dfs", "cpsat"]),
        "`generate`": partial(kakuro_cp.generate, side, side, loose=True, seed=1),
    }


def lag(call, delay):
    cancel, cancelled = threading.Event(), []
    timer = threading.Timer(delay, lambda: (cancelled.append(time.perf_counter()), cancel.set()))
    timer.start()
    with suppress(kakuro_cp.TimeLimitError):
        call(cancel=cancel, time_limit=None)
    timer.cancel()
    return time.perf_counter() - cancelled[0] if cancelled else 0.0


def lags():
    sides = (50, 200, 500)
    heading("The longest wait after `cancel`, of four tries", "call", *(f"{n}x{n}" for n in sides))
    kakuro_cp.solve(puzzles.loose(5, 0))  # Importing OR-Tools belongs to start-up.
    by_side = [calls(side) for side in sides]
    for name in by_side[0]:
        row(name, *(duration(max(lag(each[name], delay) for delay in DELAYS)) for each in by_side))
