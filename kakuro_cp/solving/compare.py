"""Times engines side by side on one puzzle, and checks that they agree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from statistics import median

from kakuro_cp.budget import Budget
from kakuro_cp.cells import BLANK, WHITE, Black, Square
from kakuro_cp.cpsat.build import ENCODINGS
from kakuro_cp.errors import OptionError, VerificationError, require_choice, require_range
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.result import Engine, Stats, Status
from kakuro_cp.rules import verified_grid
from kakuro_cp.solving.attempt import SEARCHES, Attempt, Goal, Settings, attempt, load_engine

CONTENDERS = (*(f"cpsat:{name}" for name in ENCODINGS), *(f"dfs:{name}" for name in SEARCHES))
DEFAULT_CONTENDERS = ("cpsat:tables", "dfs:adaptive")
COMPARE_SECONDS = 10.0
_ALIASES = {"all": CONTENDERS, "cpsat": DEFAULT_CONTENDERS[:1], "dfs": DEFAULT_CONTENDERS[1:]}


@dataclass(frozen=True, slots=True)
class Measurement:
    """`stats` has the medians of the `samples`, or the run that timed out, which is the last.

    `unique` is known only if the uniqueness proof was timed and there is a solution.
    """

    contender: str
    status: Status
    unique: bool | None
    stats: Stats
    samples: tuple[Stats, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    """`disagreement` describes a wrong answer or conflicting verdicts, if there were any."""

    measurements: tuple[Measurement, ...]
    disagreement: str | None


def compare(
    puzzle: Puzzle,
    contenders: Sequence[str] = DEFAULT_CONTENDERS,
    *,
    repeat: int = 3,
    unique: bool = False,
    time_limit: float | None = COMPARE_SECONDS,
    workers: int | None = None,
    seed: int = 0,
) -> Comparison:
    """Time the first solution, or with `unique` the search for a second, `repeat` times each.

    Contenders are warmed up, and take turns so that a slow moment falls on all alike. One that
    times out is not run again.
    """
    require_puzzle(puzzle)
    require_range("repeat", repeat, 1)
    base = Settings(workers=workers, seed=seed).checked()
    attempts: dict[str, list[Attempt]] = {name: [] for name in resolve_contenders(contenders)}
    for name in attempts:
        warm_up(name)
    goal: Goal = "two" if unique else "first"
    for _ in range(repeat):
        for name, earlier in attempts.items():
            if all(each.finished for each in earlier):
                earlier.append(attempt(puzzle, *_select(name, base), Budget(time_limit), goal))
    measurements = (_measurement(name, runs, unique) for name, runs in attempts.items())
    return Comparison(tuple(measurements), _disagreement(puzzle, attempts, unique))


def resolve_contenders(names: Sequence[str]) -> tuple[str, ...]:
    listed = names.split(",") if isinstance(names, str) else names
    resolved = [each for name in listed for each in _ALIASES.get(name, (name,))]
    if not resolved:
        raise OptionError("name at least one contender")
    for name in resolved:
        require_choice("contender", name, (*CONTENDERS, "all"))
    return tuple(dict.fromkeys(resolved))


@cache
def warm_up(contender: str) -> None:
    """Pay for imports, tables and first calls, on a puzzle that needs a little search."""
    engine, settings = _select(contender, Settings())
    load_engine(engine)
    row: list[Square] = [Black(across=10), WHITE, WHITE]
    attempt(Puzzle([[BLANK, Black(down=10), Black(down=10)], row, row]), engine, settings, Budget())


def _select(contender: str, base: Settings) -> tuple[Engine, Settings]:
    engine, variant = contender.split(":")
    if engine == "dfs":
        return "dfs", base._replace(search=variant)
    return "cpsat", base._replace(encoding=variant)


def _measurement(name: str, runs: list[Attempt], unique: bool) -> Measurement:
    samples = tuple(each.stats() for each in runs)
    last, stats = runs[-1], samples[-1]
    if last.finished:
        build = median(each.build_seconds for each in samples)
        search = median(each.search_seconds for each in samples)
        stats = replace(stats, seconds=build + search, build_seconds=build, search_seconds=search)
    is_unique = len(last.solutions) == 1 if unique and last.status == "solved" else None
    return Measurement(name, last.status, is_unique, stats, samples)


def _disagreement(puzzle: Puzzle, attempts: dict[str, list[Attempt]], unique: bool) -> str | None:
    words = ("no solution", "one solution" if unique else "solvable", "several solutions")
    claims = {}
    for name, runs in attempts.items():
        for each in runs:
            try:
                grids = {verified_grid(puzzle, digits, name) for digits in each.solutions}
            except VerificationError as error:
                return str(error)
            if len(grids) < len(each.solutions):
                return f"{name} returned the same solution twice"
            if each.finished:
                claims[f"{name} says {words[len(grids)]}"] = len(grids)
    return ", ".join(claims) if len(set(claims.values())) > 1 else None
