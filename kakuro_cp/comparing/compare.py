"""Times contenders side by side on one puzzle, and checks their answers."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from statistics import median
from threading import Event
from time import perf_counter
from typing import NamedTuple

from kakuro_cp.comparing.contenders import DEFAULT_CONTENDERS, Choices, Contender, contenders_of
from kakuro_cp.comparing.environment import environment
from kakuro_cp.comparing.measurements import Comparison, Measurement
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Goal
from kakuro_cp.solving.confirm import first_missed, makes_a_claim, refuted
from kakuro_cp.solving.engines import new_cpsat, puzzle_of

COMPARE_SECONDS = 10.0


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
    grid, cpsat = puzzle_of(puzzle), new_cpsat(puzzle, workers=workers, seed=seed)
    repeat, seeds = require_range("repeat", repeat, 1), require_range("seeds", seeds, 1)
    setup = Setup(repeat, bool(unique), time_limit, cpsat.workers, cpsat.seed, seeds)
    return Race(contenders_of(contenders, cpsat, files), setup).run(grid, cancel)


class Setup(NamedTuple):
    repeat: int
    unique: bool
    time_limit: float | None
    workers: int | None
    seed: int
    seeds: int

    @property
    def goal(self) -> Goal:
        return "two" if self.unique else "first"


class Race:
    """Contenders that have been checked and warmed up, ready for any number of puzzles."""

    def __init__(self, contenders: dict[str, Contender], setup: Setup) -> None:
        self.contenders = contenders
        self.setup = setup
        self._orders = _fair_orders(list(contenders))
        started = perf_counter()
        for contender in contenders.values():
            contender.warm_up(setup.goal)
        self._import_seconds = perf_counter() - started

    def run(self, puzzle: Puzzle, cancel: Event | None = None) -> Comparison:
        setup = self.setup
        seeds = range(setup.seed, setup.seed + setup.seeds)
        runs: dict[tuple[str, int], list[Attempt]] = {
            key: [] for key in product(self.contenders, seeds)
        }
        for seed, _ in product(seeds, range(setup.repeat)):
            for name in next(self._orders):
                earlier = runs[name, seed]
                if all(each.is_decided for each in earlier):
                    budget = Budget(setup.time_limit, cancel)
                    earlier.append(self.contenders[name].run(puzzle, budget, seed, setup.goal))
        _refute_by_each_other(list(runs.values()), setup.goal)
        measurements = [self._measurement(*key, rounds) for key, rounds in runs.items()]
        wrong = (f"{m.contender} {m.fault}" for m in measurements if m.status == "wrong")
        disagreement = "; ".join(dict.fromkeys(wrong)) or None
        record = {"import_seconds": self._import_seconds, **setup._asdict(), **environment()}
        if setup.time_limit == math.inf:
            record["time_limit"] = None  # JSON has no infinity.
        rows, cols, cells = puzzle.rows, puzzle.cols, len(puzzle.cells)
        completed = (
            replace(
                each, rows=rows, cols=cols, cells=cells, disagreement=disagreement, setup=record
            )
            for each in measurements
        )
        return Comparison(tuple(completed), disagreement)

    def _measurement(self, name: str, seed: int, rounds: list[Attempt]) -> Measurement:
        samples = tuple(each.stats for each in rounds)
        last = rounds[-1]
        stats, cpu, fault = last.stats, last.cpu_seconds, last.fault
        if last.is_decided:
            build = median(each.build_seconds for each in samples)
            search = median(each.search_seconds for each in samples)
            stats = replace(
                stats, seconds=build + search, build_seconds=build, search_seconds=search
            )
            cpu = cpu and median(each.cpu_seconds or 0.0 for each in rounds)
        is_counted = self.setup.unique and last.status == "solved"
        return Measurement(
            contender=name,
            **self.contenders[name].entry(stats)._asdict(),
            seed=seed,
            status=last.status,
            unique=len(last.solutions) == 1 if is_counted else None,
            stats=stats,
            samples=samples,
            cpu_seconds=cpu,
            fault=fault.text if fault else None,
            symptom=fault.symptom if fault else None,
            output=fault.output if fault else None,
        )


def _fair_orders(names: Sequence[str]) -> Iterator[list[str]]:
    """Yield the order of turns for each round.

    Whoever goes first meets colder caches. So an order is drawn by lot, and then rotated until
    every contender has had every place.
    """
    lots = random.Random()
    while True:
        drawn = lots.sample(names, len(names))
        for shift in range(len(drawn)):
            yield drawn[shift:] + drawn[:shift]


def _refute_by_each_other(runs: list[list[Attempt]], goal: Goal) -> None:
    """Rule a contender wrong if it denies a solution that another has found.

    Those solutions have been checked against the rules, so there is no doubt who is right.
    """
    decided = (each for rounds in runs for each in rounds if each.is_decided)
    known = [digits for each in decided for digits in each.solutions]
    for rounds in runs:
        for each in rounds:
            if makes_a_claim(each, goal) and (missed := first_missed(each, known, goal)):
                rounds[-1] = refuted(each, goal, missed, "another run has found one")
                break
