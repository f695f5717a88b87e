"""The benchmarks of the grids that keep a person waiting: typos, faulty dense grids, long walks."""

import random
from functools import partial
from statistics import mean, median

import kakuro_cp
from kakuro_cp.checking.check import checked
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import with_clues
from kakuro_cp.puzzle.rules import sum_range
from kakuro_cp.wording.words import duration
from tests.benchmarks.measure import heading, row, timed
from tests.support import puzzles

LARGE_CELLS = 200
HARDEST = 50
QUESTIONS = {
    "`solve`": kakuro_cp.solve,
    "`hint`": kakuro_cp.hint,
    "`grade`": kakuro_cp.grade,
    "`solve --smallest`": partial(kakuro_cp.solve, smallest=True),
}


def _one_typo(puzzle, rng):
    typo, run = puzzles.mistyped(puzzle, rng)
    return typo, [run]


def _two_typos(puzzle, rng):
    typo, first = puzzles.mistyped(puzzle, rng)
    typos, second = puzzles.mistyped(typo, rng)
    return typos, sorted([first, second])


TYPOS = {
    "one clue, by up to 9": _one_typo,
    "two clues, by up to 9": _two_typos,
    "two likely slips": puzzles.twice_mistyped,
}


def typos(unique, seed, limit):
    columns = ("typos", "puzzles", "still solvable", "listed", "first", "median", "worst")
    heading(f"The text report of `check`, on puzzles of {LARGE_CELLS} cells or more", *columns)
    large = [each for each in unique.values() if len(each.cells) >= LARGE_CELLS]
    for name, mistype in TYPOS.items() if large else ():
        rng = random.Random(seed)
        ranks, times, solvable = [], [], 0
        for puzzle in rng.choices(large, k=200):
            typed, runs = mistype(puzzle, rng)
            report, seconds = timed(checked, typed, Budget(limit), any_conflict=False)
            listed = [[(*r.place, r.should_be) for r in each] for each in report.suggestions()]
            truth = [(*run.place, run.clue) for run in runs]
            if truth in listed:
                ranks.append(listed.index(truth))
            solvable += report.status != "unsolvable"
            times.append(seconds)
        spread = map(duration, (median(times), max(times)))
        row(name, len(times), solvable, len(ranks), ranks.count(0), *spread)


def faulty_grids(seed, limit):
    grids = [puzzles.faulty_dense(f"{seed} {number}") for number in range(5000)]
    _ask(grids, "Dense grids with unclued runs, wrong clues and wrong givens", limit)
    bred = [_bred(random.Random(f"{seed} {number}")) for number in range(20)]
    _ask(bred, "Dense grids bred to be slow", limit)


def _ask(grids, title, limit):
    heading(title, "question", "grids", "over 1 s", "median", "worst")
    kakuro_cp.solve(grids[0], engine="cpsat")  # Importing OR-Tools belongs to start-up.
    for name, question in QUESTIONS.items():
        times = [timed(question, grid, time_limit=limit)[1] for grid in grids]
        slow = sum(seconds > 1 for seconds in times)
        row(name, len(grids), slow, duration(median(times)), duration(max(times)))


def _bred(rng, seconds=4):
    """Hill-climbing on the clues, for the time that `grade` takes to reach its verdict."""
    puzzle = puzzles.faulty_dense(rng.random())
    slowest, breeding = 0, Budget(seconds)
    while breeding.remaining:
        clued = [run for run in puzzle.runs if run.clue]
        changes = {run: run.clue + rng.choice([-1, 1]) for run in rng.sample(clued, 2)}
        if all(clue in sum_range(len(run.cells)) for run, clue in changes.items()):
            child = with_clues(puzzle, changes)
            _, taken = timed(kakuro_cp.grade, child, time_limit=seconds)
            if taken >= slowest:
                puzzle, slowest = child, taken
    return puzzle


def long_walks(unique, seed):
    """The large grid is made of the nine small ones, so that only the size differs."""
    columns = ("tiles", "50x50, mean of nine", "their worst", "150x150", "ratio to the mean")
    heading("`hint --all` on the puzzles tiled", *columns)
    every = list(unique.values())
    hardest = sorted(every, key=lambda each: kakuro_cp.grade(each).score)[-HARDEST:]
    rng = random.Random(seed)
    for name, tiles in {"all": every, f"the {HARDEST} hardest": hardest}.items():
        ninths = [puzzles.tiled(rng.sample(tiles, len(tiles)), 50) for _ in range(9)]
        # The large one goes first, or it would gain from caches that the small ones had filled.
        large = _walk_seconds(puzzles.tiled(ninths, 150))
        small = list(map(_walk_seconds, ninths))
        row(name, *map(duration, (mean(small), max(small), large)), f"{large / mean(small):.1f}")


def _walk_seconds(puzzle):
    walk, seconds = timed(kakuro_cp.hint, puzzle, all_steps=True)
    assert walk.status == "solved"
    return seconds
