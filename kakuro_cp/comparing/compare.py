"""Times contenders side by side on one puzzle, and checks that they agree."""

import math
from dataclasses import replace
from itertools import product
from statistics import median
from threading import Event
from time import perf_counter

from kakuro_cp.comparing.contenders import DEFAULT_CONTENDERS, Choices, contenders_of
from kakuro_cp.comparing.environment import environment
from kakuro_cp.comparing.measurements import VERDICTS, Comparison, Measurement
from kakuro_cp.comparing.trial import Contender, Trial
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.solving.attempt import Settings

COMPARE_SECONDS = 10.0

# The seconds that each contender's first warm-up took. A batch warms up again for every puzzle, but
# only the first warm-up does the imports, so its time is the one that is reported.
_first_warm_up: dict[str, float] = {}


def compare(
    puzzle: Puzzle | Model,
    contenders: Choices = DEFAULT_CONTENDERS,
    *,
    repeat: int = 3,
    unique: bool = False,
    time_limit: float | None = COMPARE_SECONDS,
    workers: int | None = None,
    seed: int = 0,
    seeds: int = 1,
    files: bool = False,
    cancel: Event | None = None,
) -> Comparison:
    """Time the first solution, or with `unique` the search for a second, `repeat` times each.

    A contender is an encoding function, or a name like `dfs:adaptive`, `cpsat:plain:preset=lean`,
    `cpsat:mine.py`, `minizinc:gecode`, `sat:cadical` or `program:./a.out`.

    Each is measured on `seeds` seeds, from `seed` up. They are warmed up, and take turns so that a
    slow moment falls on all alike. A run without a verdict is not repeated. With `files`, programs
    read input.txt and write output.txt. A `Model` is timed by CP-SAT alone.
    """
    base = Settings(workers=workers, seed=seed).checked()
    if isinstance(puzzle, Model):
        base, puzzle = base._replace(model=puzzle), puzzle.puzzle
    require_puzzle(puzzle)
    numbers = range(base.seed, base.seed + require_range("seeds", seeds, 1))
    rounds = range(require_range("repeat", repeat, 1))
    racing = contenders_of(contenders, base, files)
    import_seconds = warm_up(racing, unique)
    runs: dict[tuple[str, int], list[Trial]] = {(name, n): [] for name in racing for n in numbers}
    for _, number, name in product(rounds, numbers, racing):
        earlier = runs[name, number]
        if all(each.status in VERDICTS and not each.fault for each in earlier):
            earlier.append(racing[name].run(puzzle, Budget(time_limit, cancel), number, unique))
    disagreement = _disagreement(runs, unique)
    setup = {
        "import_seconds": import_seconds,
        "repeat": len(rounds),
        "unique": unique,
        # JSON has no infinity.
        "time_limit": None if time_limit == math.inf else time_limit,
        "workers": base.workers,
        "seed": base.seed,
        "seeds": len(numbers),
    }
    measurements = (
        replace(
            _measurement(name, number, trials, unique),
            settings=racing[name].settings(unique),
            rows=puzzle.rows,
            cols=puzzle.cols,
            cells=len(puzzle.cells),
            disagreement=disagreement,
            setup=setup | environment(),
        )
        for (name, number), trials in runs.items()
    )
    return Comparison(tuple(measurements), disagreement)


def warm_up(racing: dict[str, Contender], unique: bool) -> float:
    """Check and warm up each contender. Returns the seconds that this took the first time."""
    for name, contender in racing.items():
        started = perf_counter()
        contender.warm_up(unique)
        _first_warm_up.setdefault(name, perf_counter() - started)
    return sum(_first_warm_up[name] for name in racing)


def _measurement(name: str, seed: int, trials: list[Trial], unique: bool) -> Measurement:
    samples = tuple(each.stats for each in trials)
    last = trials[-1]
    stats, cpu = last.stats, last.cpu_seconds
    if last.status in VERDICTS:
        build = median(each.build_seconds for each in samples)
        search = median(each.search_seconds for each in samples)
        stats = replace(stats, seconds=build + search, build_seconds=build, search_seconds=search)
        cpu = cpu and median(each.cpu_seconds or 0.0 for each in trials)
    is_unique = last.found == 1 if unique and last.status == "solved" else None
    return Measurement(
        name,
        last.status,
        is_unique,
        stats,
        samples,
        seed,
        cpu,
        fault=last.fault,
        output=last.output,
    )


def _disagreement(runs: dict[tuple[str, int], list[Trial]], unique: bool) -> str | None:
    words = ("no solution", "one solution" if unique else "solvable", "several solutions")
    faults: dict[str, None] = {}
    claims = {}
    for (name, _), repeats in runs.items():
        for each in repeats:
            if each.fault and each.status in (*VERDICTS, "wrong"):
                faults[f"{name} {each.fault}"] = None
            elif each.status in VERDICTS:
                found = each.found if unique else min(each.found, 1)
                claims[f"{name} says {words[found]}"] = found
    if len(set(claims.values())) > 1:
        faults[", ".join(claims)] = None
    return "; ".join(faults) or None
