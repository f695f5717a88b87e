"""The benchmarks of checking, explaining, grading and generating."""

import random
import re
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean, median, quantiles

import kakuro_cp
from kakuro_cp.logic.ladder import DIFFICULTIES
from kakuro_cp.wording.words import duration
from tests.benchmarks.measure import heading, process, row, timed
from tests.support import puzzles
from tests.support.cli import COMMAND
from tests.support.hint_reader import confirm


def walks(unique):
    heading(
        "Walks by `hint --all`", "puzzles", "finished", "with what-if", "steps confirmed", "worst"
    )
    finished = chains = confirmed = worst = 0
    for puzzle in unique.values():
        walk, seconds = timed(kakuro_cp.hint, puzzle, all_steps=True)
        finished += walk.status == "solved"
        chains += any(step.technique == "what-if" for step in walk.steps)
        confirm(puzzle, walk.steps)
        confirmed += len(walk.steps)
        worst = max(worst, seconds)
    row(len(unique), finished, chains, confirmed, duration(worst))


def single_hints(unique, seed):
    columns = ("puzzles", "hints", "of several steps", "their median", "over 150 words", "longest")
    heading("Hints asked one at a time, on hard puzzles", *columns, "slowest to 15x15")
    hard = [each for each in unique.values() if kakuro_cp.grade(each).grade == "hard"]
    chosen = random.Random(seed).sample(hard, min(100, len(hard)))
    lengths, longer, slowest = [], [], 0
    for puzzle in chosen:
        progress = [[None] * puzzle.cols for _ in range(puzzle.rows)]
        for _ in range(puzzle.givens.count(0)):
            found, seconds = timed(kakuro_cp.hint, puzzle, progress)
            (step,) = found.steps
            progress[step.row - 1][step.col - 1] = step.digit
            lengths.append(len(step.text.split()))
            if step.technique != "naked-single":
                longer.append(lengths[-1])
            if max(puzzle.rows, puzzle.cols) <= 15:
                slowest = max(slowest, seconds)
    if longer:
        too_long = sum(words > 150 for words in lengths)
        counts = (len(chosen), len(lengths), len(longer))
        row(*counts, f"{median(longer):g} words", too_long, max(lengths), duration(slowest))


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
    _confirm(made)
    heading("Fifty 12x12 puzzles of each grade", "", *DIFFICULTIES)
    sets = [
        [kakuro_cp.generate(12, 12, difficulty=d, seed=n) for n in range(50)] for d in DIFFICULTIES
    ]
    for name, figure in LOOKS.items():
        row(name, *map(figure, sets))


def _share_of_runs(test):
    return lambda made: f"{mean(test(run) for each in made for run in each.runs):.1%}"


def _middle_scores(made):
    low, *_, high = quantiles((kakuro_cp.grade(each).score for each in made), n=10)
    return f"{low:.2f} to {high:.2f}"


LOOKS = {
    "Runs of 6 or more cells": _share_of_runs(lambda run: len(run.cells) >= 6),
    "Puzzles with a run of 8 or 9": lambda made: (
        f"{mean(any(len(run.cells) >= 8 for run in each.runs) for each in made):.0%}"
    ),
    "Clues with one digit set": _share_of_runs(
        lambda run: len(kakuro_cp.combos(run.clue, len(run.cells))) == 1
    ),
    "Middle 80% of scores": _middle_scores,
}


def _confirm(made):
    options = {"engine": "cpsat", "encoding": "plain", "limit": 2, "time_limit": 120}
    confirmed = sum(
        kakuro_cp.count(each, **options) == kakuro_cp.Count(1, True, "cpsat") for each in made
    )
    print(f"\n`cpsat:plain` confirms {confirmed} of these {len(made)} as unique.")


def tightening(unique):
    heading("Tightening", "drafts", "mended", "median changes", "most", "median", "worst")
    rng = random.Random(0)
    chosen = rng.sample(list(unique.values()), min(100, len(unique)))
    blurred = [puzzles.blurred(each, rng, 4) for each in chosen]
    drafts = {
        "four digits changed, from the digits": blurred,
        "the same, from the clues": [(draft, None) for draft, _ in blurred],
        "loose 10x10": [(puzzles.loose(10, seed, 0.2), None) for seed in range(5)],
    }
    made = []
    for name, each in drafts.items():
        results, times = zip(*(timed(kakuro_cp.tighten, *draft) for draft in each), strict=True)
        made += [result.puzzle for result in results if result.status == "unique"]
        changes = [len(result.changes) for result in results if result.status == "unique"]
        spread = map(duration, (median(times), max(times)))
        row(name, f"{len(changes)}/{len(each)}", f"{median(changes):g}", max(changes), *spread)
    _confirm(made)


def drawing():
    heading("Drawing, as a whole process", "command", "time", "peak memory")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "big.txt").write_text(kakuro_cp.convert(puzzles.loose(150, 1, 0.2)))
        book = "generate 12x12 --difficulty easy,medium,hard --count 24 --seed 1 --title Kakuro"
        commands = {
            "a book of 24 new 12x12 puzzles": [*book.split(), "-o", Path(folder, "book.pdf")],
            "a 150x150 PNG": ["render", Path(folder, "big.txt"), "-o", Path(folder, "big.png")],
        }
        for name, words in commands.items():
            _, seconds, megabytes = sorted(process(*COMMAND, *words) for _ in range(3))[1]
            row(name, duration(seconds), f"{megabytes:.0f} MB")
