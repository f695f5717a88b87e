"""Times contenders side by side on one puzzle, and checks their answers."""

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median
from threading import Event
from time import perf_counter
from typing import NamedTuple

from kakuro_cp.comparing.contenders import DEFAULT_CONTENDERS, Choices, Contender, contenders_of
from kakuro_cp.comparing.environment import environment
from kakuro_cp.comparing.judging import judge_by_each_other
from kakuro_cp.comparing.measurements import Comparison, Measurement
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Goal
from kakuro_cp.solving.engines import new_cpsat, puzzle_of
from kakuro_cp.stats import Stats

COMPARE_SECONDS = 10.0
LEAST_ROUNDS = 3
# Unless it is told how many rounds to run, a race goes on while it has taken less than this in all.
_QUICK_SECONDS, _MOST_ROUNDS = 1.0, 60


def compare(
    puzzle: Puzzle | Model,
    contenders: Choices = DEFAULT_CONTENDERS,
    *,
    repeat: int | None = LEAST_ROUNDS,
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
    slow moment falls on all alike. A run without a verdict is not repeated. If `repeat` is None, a
    quick race gets more rounds, as with the command. With `files`, programs read input.txt and
    write output.txt. A `Model` is timed by CP-SAT alone.
    """
    grid, cpsat = puzzle_of(puzzle), new_cpsat(puzzle, workers=workers, seed=seed)
    repeat = None if repeat is None else require_range("repeat", repeat, 1)
    seeds = require_range("seeds", seeds, 1)
    setup = Setup(repeat, bool(unique), time_limit, cpsat.workers, cpsat.seed, seeds)
    return Race(contenders_of(contenders, cpsat, files), setup).run(grid, cancel)


class Setup(NamedTuple):
    repeat: int | None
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
        self.entries = {name: each.entry(Stats()) for name, each in contenders.items()}
        started = perf_counter()
        for contender in contenders.values():
            contender.warm_up(setup.goal)
        self._import_seconds = perf_counter() - started

    def run(self, puzzle: Puzzle, cancel: Event | None = None, puzzles: int = 1) -> Comparison:
        """Race on one puzzle, of so many `puzzles` in all."""
        setup = self.setup
        seconds = _QUICK_SECONDS / (puzzles * setup.seeds)
        seeds = range(setup.seed, setup.seed + setup.seeds)
        by_seed = {seed: self._rounds(puzzle, seed, seconds, cancel) for seed in seeds}
        runs = {(name, seed): by_seed[seed][name] for name in self.contenders for seed in seeds}
        by_engine = [(self.entries[name].family, rounds) for (name, _), rounds in runs.items()]
        judge_by_each_other(by_engine, setup.goal)
        measurements = [self._measurement(*key, rounds) for key, rounds in runs.items()]
        wrong = (f"{m.contender} {m.fault}" for m in measurements if m.status == "wrong")
        disagreement = "; ".join(dict.fromkeys(wrong)) or None
        record = {"import_seconds": self._import_seconds, **setup._asdict(), **environment()}
        record["repeat"] = setup.repeat or max(map(len, runs.values()))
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

    def _rounds(
        self, puzzle: Puzzle, seed: int, seconds: float, cancel: Event | None
    ) -> dict[str, list[Attempt]]:
        """Each contender's runs on one seed. Extra rounds are run only within so many `seconds`."""
        setup, started = self.setup, perf_counter()
        rounds: dict[str, list[Attempt]] = {name: [] for name in self.contenders}
        orders = _fair_orders(list(self.contenders))
        for done in range(setup.repeat or _MOST_ROUNDS):
            is_extra = setup.repeat is None and done >= LEAST_ROUNDS
            if is_extra and (perf_counter() - started) / done * (done + 1) > seconds:
                break
            for name in next(orders):
                if rounds[name] and not rounds[name][-1].is_decided:
                    continue
                budget = Budget(setup.time_limit, cancel)
                run = self.contenders[name].run(puzzle, budget, seed, setup.goal)
                if is_extra and run.status == "unknown":
                    return rounds  # A round that nobody asked for must not cost a verdict.
                rounds[name].append(run)
        return rounds

    def _measurement(self, name: str, seed: int, rounds: list[Attempt]) -> Measurement:
        samples = tuple(each.stats for each in rounds)
        cpu_samples = tuple(each.cpu_seconds for each in rounds if each.cpu_seconds is not None)
        last = rounds[-1]
        stats, cpu, fault = last.stats, last.cpu_seconds, last.fault
        if last.is_decided:
            build = median(each.build_seconds for each in samples)
            search = median(each.search_seconds for each in samples)
            stats = replace(
                stats, seconds=build + search, build_seconds=build, search_seconds=search
            )
            cpu = median(cpu_samples) if cpu_samples else None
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
            cpu_samples=cpu_samples,
            fault=fault.text if fault else None,
            symptom=fault.symptom if fault else None,
            output=fault.output if fault else None,
        )


def _fair_orders(names: Sequence[str]) -> Iterator[list[str]]:
    """Yield the order of turns for each round, drawn by lot.

    A time depends on what ran just before. Nobody runs twice in a row, since a small DFS is four
    times as fast in the caches that it has just filled.
    """
    lots, last = random.Random(), None
    while True:
        order = lots.sample(names, len(names))
        if order[0] != last or len(names) == 1:
            yield order
            last = order[-1]
