"""Times contenders side by side on one puzzle, and checks that they agree."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import escape
from itertools import product
from statistics import median
from threading import Event
from typing import NamedTuple

from kakuro_cp.comparing import program
from kakuro_cp.comparing.contenders import (
    DEFAULT_CONTENDERS,
    PROGRAM,
    contenders_for,
    entrant,
    resolve_contenders,
    warm_up,
)
from kakuro_cp.cpsat.model import Model
from kakuro_cp.errors import OptionError, VerificationError, require_range
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.puzzle.rules import verified_grid
from kakuro_cp.solving.attempt import GAVE_UP, Settings, attempt
from kakuro_cp.solving.result import Stats
from kakuro_cp.verdicts import WarnsIfNegative
from kakuro_cp.wording.escaping import printable

COMPARE_SECONDS = 10.0
_VERDICTS = ("solved", "unsolvable")


@dataclass(frozen=True, slots=True)
class Measurement:
    """One contender on one seed.

    `stats` has the medians of the `samples`, or the run that had no verdict, which is the last.
    `unique` is known only if the uniqueness proof was timed and there is a solution. A program can
    also be `wrong`, `crashed` or `skipped`, which `fault` explains, beside the start of its
    `output`. Its time is the whole process.
    """

    contender: str
    status: program.Ruling
    unique: bool | None
    stats: Stats
    samples: tuple[Stats, ...]
    seed: int = 0
    cpu_seconds: float | None = None
    settings: dict[str, str] = field(default_factory=dict, hash=False)
    fault: str | None = None
    output: str | None = None

    @property
    def is_program(self) -> bool:
        return self.contender.startswith(PROGRAM)

    @property
    def decided(self) -> bool:
        return self.status in _VERDICTS

    @property
    def verdict(self) -> str:
        if self.status == "unknown":
            return "gave up" if self.fault == GAVE_UP else "time-out"
        return {None: self.status, True: "unique", False: "multiple"}[self.unique]


@dataclass(frozen=True, slots=True)
class Comparison(WarnsIfNegative):
    """`disagreement` describes a wrong answer or conflicting verdicts, if there were any."""

    measurements: tuple[Measurement, ...]
    disagreement: str | None

    def _negative(self) -> str | None:
        return "it has a disagreement" if self.disagreement else None

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: object) -> str:
            texts = (escape(printable("" if cell is None else str(cell))) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        times, work = ("build ms", "search ms", "total ms"), ("nodes", "branches", "conflicts")
        rows = [row("th", "contender", "settings", "seed", "status", *times, *work)]
        for each in self.measurements:
            stats, is_ours = each.stats, not each.is_program
            settings = (
                " ".join(map("=".join, each.settings.items())) if is_ours else "whole process"
            )
            seconds = (stats.build_seconds, stats.search_seconds, stats.seconds)
            figures: list[object] = [f"{1000 * time:.3f}" for time in seconds]
            figures += [getattr(stats, name) if is_ours else None for name in work]
            rows.append(row("td", each.contender, settings, each.seed, each.verdict, *figures))
        caption = f"<caption>{escape(self.disagreement)}</caption>" if self.disagreement else ""
        return f"<table>{caption}{''.join(rows)}</table>"


class _Run(NamedTuple):
    """One timed run. `found` is the number of solutions that it gave, which is at most two."""

    status: program.Ruling
    found: int
    stats: Stats
    cpu_seconds: float | None
    fault: str | None
    output: str | None = None


def compare(
    puzzle: Puzzle | Model,
    contenders: Sequence[str] = DEFAULT_CONTENDERS,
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

    A contender is like `dfs:adaptive`, `cpsat:plain:preset=lean` or `program:./a.out`. Each is
    measured on `seeds` seeds, from `seed` up. They are warmed up, and take turns so that a slow
    moment falls on all alike. A run without a verdict is not repeated. With `files`, programs
    read input.txt and write output.txt. A `Model` is timed by CP-SAT alone.
    """
    base = Settings(workers=workers, seed=seed).checked()
    if isinstance(puzzle, Model):
        contenders = contenders_for(puzzle, contenders)
        base = base._replace(model=puzzle)
        puzzle = puzzle.puzzle
    require_puzzle(puzzle)
    numbers = range(base.seed, base.seed + require_range("seeds", seeds, 1))
    names = prepared(contenders, unique)
    runs: dict[tuple[str, int], list[_Run]] = {(name, n): [] for name in names for n in numbers}
    for _, number, name in product(range(require_range("repeat", repeat, 1)), numbers, names):
        earlier = runs[name, number]
        if all(each.status in _VERDICTS and not each.fault for each in earlier):
            budget = Budget(time_limit, cancel)
            if name.startswith(PROGRAM):
                earlier.append(_run_program(puzzle, name, files, budget))
            else:
                earlier.append(_run(puzzle, name, base._replace(seed=number), unique, budget))
    measurements = (_measurement(*key, each, base, unique) for key, each in runs.items())
    return Comparison(tuple(measurements), _disagreement(runs, unique))


def prepared(contenders: Sequence[str], unique: bool) -> tuple[str, ...]:
    """The contenders' names, each checked and warmed up."""
    names = resolve_contenders(contenders)
    for name in names:
        if not name.startswith(PROGRAM):
            warm_up(name)
        elif unique:
            raise OptionError("a program prints one solution, so it cannot be timed on uniqueness")
        else:
            program.words_of(name.removeprefix(PROGRAM))
    return names


def _run_program(puzzle: Puzzle, name: str, files: bool, budget: Budget) -> _Run:
    ruling = program.trial(program.Program(name.removeprefix(PROGRAM), files), puzzle, budget)
    found = 1 if ruling.status == "solved" else 0
    stats = Stats(ruling.seconds, 0.0, ruling.seconds)
    return _Run(ruling.status, found, stats, ruling.cpu_seconds, ruling.fault, ruling.output)


def _run(puzzle: Puzzle, name: str, base: Settings, unique: bool, budget: Budget) -> _Run:
    answer = attempt(puzzle, *entrant(name, base), budget, "two" if unique else "first")
    fault = GAVE_UP if answer.gave_up else None
    try:
        grids = {verified_grid(puzzle, digits, name) for digits in answer.solutions}
        if len(grids) < len(answer.solutions):
            fault = "returned the same solution twice"
    except VerificationError as error:
        fault = str(error).removeprefix(f"{name} ")
    return _Run(answer.status, len(answer.solutions), answer.stats(), answer.cpu_seconds, fault)


def _measurement(
    name: str, seed: int, runs: list[_Run], base: Settings, unique: bool
) -> Measurement:
    samples = tuple(each.stats for each in runs)
    status, found, stats, cpu, fault, output = runs[-1]
    if status in _VERDICTS:
        build = median(each.build_seconds for each in samples)
        search = median(each.search_seconds for each in samples)
        stats = replace(stats, seconds=build + search, build_seconds=build, search_seconds=search)
        cpu = cpu and median(each.cpu_seconds or 0.0 for each in runs)
    is_unique = found == 1 if unique and status == "solved" else None
    settings = {} if name.startswith(PROGRAM) else entrant(name, base).stated(unique)
    return Measurement(name, status, is_unique, stats, samples, seed, cpu, settings, fault, output)


def _disagreement(runs: dict[tuple[str, int], list[_Run]], unique: bool) -> str | None:
    words = ("no solution", "one solution" if unique else "solvable", "several solutions")
    faults: dict[str, None] = {}
    claims = {}
    for (name, _), repeats in runs.items():
        for each in repeats:
            if each.fault and each.status in (*_VERDICTS, "wrong"):
                faults[f"{name} {each.fault}"] = None
            elif each.status in _VERDICTS:
                claims[f"{name} says {words[each.found]}"] = each.found
    if len(set(claims.values())) > 1:
        faults[", ".join(claims)] = None
    return "; ".join(faults) or None
