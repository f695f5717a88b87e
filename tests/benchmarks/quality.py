"""The benchmarks of checking, explaining, grading and generating."""

import random
import re
from collections import Counter
from statistics import median

import kakuro_cp
from kakuro_cp.cli.console import duration
from kakuro_cp.logic.ladder import DIFFICULTIES
from tests.benchmarks.measure import heading, row, timed
from tests.support import puzzles


def repairs(unique):
    heading(
        "One clue changed at random", "puzzles", "listed", "first", "repairs", "median", "worst"
    )
    rng = random.Random(0)
    ranks, sizes, times = [], [], []
    for puzzle in rng.sample(list(unique.values()), min(200, len(unique))):
        typo, run = puzzles.mistyped(puzzle, rng)
        report, seconds = timed(kakuro_cp.check, typo)
        listed = [(*each[:3], each.should_be) for each in report.repairs]
        ranks.append(listed.index(run[:4]) if run[:4] in listed else None)
        sizes.append(len(listed))
        times.append(seconds)
    found = len(ranks) - ranks.count(None)
    spread = map(duration, (median(times), max(times)))
    row(len(ranks), found, ranks.count(0), f"median {median(sizes):g}", *spread)


def pairs(unique):
    columns = ("puzzles", "still solvable", "listed", "first", "in the top five", "median", "worst")
    heading("Two likely slips", *columns)
    rng = random.Random(0)
    ranks, times, solvable = [], [], 0
    for puzzle in rng.sample(list(unique.values()), min(200, len(unique))):
        typos, runs = puzzles.twice_mistyped(puzzle, rng)
        report, seconds = timed(kakuro_cp.check, typos)
        listed = [[(*r[:3], r.should_be) for r in each] for each in report.suggestions()]
        truth = [run[:4] for run in runs]
        ranks += [listed.index(truth)] if truth in listed else []
        solvable += report.status != "unsolvable"
        times.append(seconds)
    top = (ranks.count(0), sum(rank < 5 for rank in ranks))
    row(len(times), solvable, len(ranks), *top, *map(duration, (median(times), max(times))))


def walks(unique):
    heading(
        "Walks by `hint --all`", "puzzles", "finished", "with what-if", "unsound steps", "worst"
    )
    finished = chains = unsound = worst = 0
    for puzzle in unique.values():
        solution = kakuro_cp.solve(puzzle, engine="dfs").solution
        walk, seconds = timed(kakuro_cp.hint, puzzle, all_steps=True)
        finished += walk.status == "solved"
        chains += any(step.technique == "what-if" for step in walk.steps)
        removed = (r for step in walk.steps for each in step.eliminations for r in each.removed)
        unsound += sum(solution[r - 1][c - 1] in digits for (r, c), digits in removed)
        worst = max(worst, seconds)
    row(len(unique), finished, chains, unsound, duration(worst))


def grades(unique):
    graded = {path: kakuro_cp.grade(puzzle) for path, puzzle in unique.items()}
    heading("Grades", *DIFFICULTIES)
    tally = Counter(each.grade for each in graded.values())
    row(*(tally[name] for name in DIFFICULTIES))
    # ATK Solutions puts its grade, E, M or H, before a puzzle's number.
    scores = {"E": [], "M": [], "H": []}
    for path, grade in graded.items():
        if path.parent.name.startswith("atk") and (mark := re.search(r"\b([EMH])[\d_]", path.stem)):
            scores[mark[1]].append(grade.score)
    if pairs := [hard > other for hard in scores["H"] for other in scores["M"] + scores["E"]]:
        heading("Against ATK's grades", "H", "M", "E", "pairs in which H scores higher")
        row(*(len(scores[mark]) for mark in "HME"), f"{sum(pairs)} of {len(pairs)}")


def generation():
    heading("Generating: median (worst) of 7 seeds", "size", *DIFFICULTIES)
    made = []
    for side in (6, 15, 30, 50):
        cells = []
        for difficulty in DIFFICULTIES:
            options = {"difficulty": difficulty}
            runs = [timed(kakuro_cp.generate, side, side, seed=n, **options) for n in range(7)]
            made += [puzzle for puzzle, _ in runs]
            times = [seconds for _, seconds in runs]
            cells.append(f"{duration(median(times))} ({duration(max(times))})")
        row(f"{side}x{side}", *cells)
    options = {"engine": "cpsat", "encoding": "plain", "limit": 2, "time_limit": 120}
    confirmed = sum(
        kakuro_cp.count(each, **options) == kakuro_cp.Count(1, True, "cpsat") for each in made
    )
    print(f"\n`cpsat:plain` confirms {confirmed} of these {len(made)} as unique.")
