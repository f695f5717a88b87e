"""The benchmark: `python -m tests.benchmarks [FOLDER...]`. It prints Markdown tables."""

import argparse
import os
from pathlib import Path

import kakuro_cp
from kakuro_cp.cli.sources import expand
from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.reporting.charts import plot_of
from kakuro_cp.comparing.reporting.columns import Compared
from tests.benchmarks import batches, noise, peers, quality, questions, speed, stopping, waiting
from tests.support.paths import INSTANCES

SECTIONS = [
    *("sets", "dense", "faulty", "count", "questions", "loose", "refute"),
    *("start", "scale", "repair", "logic", "hints", "walks", "generate", "tighten", "draw"),
    *("stop", "noise", "spread", "end", "caps"),
]


def puzzle_sets(folders):
    """Each folder that holds puzzles is a set, named by the end of its path."""
    sets = {}
    for source in expand(list(map(str, folders))):
        path = Path(source.name)
        name = os.path.join(*(path.parent if source.in_folder else path).resolve().parts[-2:])
        try:
            puzzle = kakuro_cp.load(path)
        except kakuro_cp.InputError as error:
            print(f"Left out: {error}")
            continue
        sets.setdefault(name, {})[path] = puzzle
    return sets


def as_race(timings):
    """Each solver's (seconds, whether it had a verdict), as if `compare` had measured them."""

    def measured(name, seconds, is_decided):
        return kakuro_cp.Measurement(
            contender=name,
            family=name.partition(":")[0],
            time_kind="solve only" if name in peers.OUTSIDE else "engine",
            status="solved" if is_decided else "unknown",
            stats=kakuro_cp.Stats(seconds, 0, seconds),
        )

    columns = [[measured(name, *run) for run in runs] for name, runs in timings.items()]
    rows = zip(*columns, strict=True)
    return [Compared("", "", "", kakuro_cp.Comparison(row, None)) for row in rows]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("folders", nargs="*", default=[INSTANCES])
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument(
        "--seed", type=int, default=0, help="for typos, faulty grids, hints and walks"
    )
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--plot", type=Path, help="an SVG, PNG or PDF file")
    parser.add_argument("--beside", nargs="+", default=[], help="other commands, for caps")
    options = parser.parse_args()
    limit = options.time_limit
    sets = puzzle_sets(options.folders)
    every = {path: puzzle for loaded in sets.values() for path, puzzle in loaded.items()}
    unique = {
        path: puzzle
        for path, puzzle in every.items()
        if kakuro_cp.count(puzzle, limit=2, time_limit=limit) == kakuro_cp.Count(1, True, "dfs")
    }

    def compare_sets():
        timings = speed.folders(sets, limit, not options.no_peers)
        if options.plot:
            whole = {name: runs for name, runs in timings.items() if len(runs) == len(every)}
            options.plot.write_bytes(plot_of(as_race(whole), None, limit, options.plot.suffix[1:]))

    sections = {
        "sets": compare_sets,
        "dense": lambda: questions.dense_grids(limit, not options.no_peers),
        "count": lambda: questions.counting(limit, not options.no_peers),
        "questions": lambda: questions.loose_questions(limit),
        "loose": lambda: speed.fresh_loose_grids(limit),
        "refute": lambda: speed.refutations(limit),
        "start": speed.start_up,
        "scale": lambda: speed.scaling(list(unique.values()), limit),
        "repair": lambda: waiting.typos(unique, options.seed, limit),
        "faulty": lambda: waiting.faulty_grids(options.seed, limit),
        "walks": lambda: waiting.long_walks(unique, options.seed),
        "logic": lambda: (quality.walks(unique), quality.grades(unique)),
        "hints": lambda: quality.single_hints(unique, options.seed),
        "generate": quality.generation,
        "tighten": lambda: quality.tightening(unique),
        "draw": quality.drawing,
        "stop": stopping.lags,
        "spread": lambda: batches.spreading(options.folders),
        "end": batches.endings,
        "caps": lambda: batches.memory_caps(list(unique.values()), options.beside),
        "noise": lambda: (noise.the_example(), noise.clocks(), noise.winners()),
    }
    print(machine())
    for name in options.only:
        if unique or name not in ("scale", "repair", "logic", "walks", "tighten", "caps"):
            sections[name]()


if __name__ == "__main__":
    main()
