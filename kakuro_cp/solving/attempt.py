"""One timed run of one engine, and its record."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from time import perf_counter, process_time
from typing import Literal, NamedTuple

from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.engines import CpSat, Engine
from kakuro_cp.stats import Stats

Goal = Literal["first", "smallest", "two", "all"]
"""What is asked for: any solution, the first in reading order, up to two, or all of them."""

Status = Literal["solved", "unsolvable", "unknown"]
Ruling = Status | Literal["wrong", "crashed", "skipped"]
Solutions = Sequence[Sequence[int]]

# CP-SAT can stop a little before its time limit. But if the time that is left is more than this
# share of the time that it searched, one of the user's parameters must have stopped it.
_EARLY = 0.5


class Fault(NamedTuple):
    """What went wrong in a run. Two runs with the same `symptom` failed in the same way.

    `text` follows the name of whatever ran, to make a sentence. `output` is what that gave, and
    `missed` is a solution that it said was not there.
    """

    symptom: str
    text: str
    output: str | None = None
    missed: Sequence[int] | None = None


GAVE_UP = Fault("gave up", "stopped without a verdict, as its parameters asked")


class Attempt(NamedTuple):
    """The record of one run, by our engines or by any other solver.

    Each of the `solutions` is a digit for each white cell. `is_unconfirmed` marks a claim that the
    rules cannot check, such as "no solution", if no second engine has shown it.
    """

    status: Ruling = "unknown"
    solutions: Solutions = ()
    stats: Stats = Stats()
    cpu_seconds: float | None = None
    fault: Fault | None = None
    is_unconfirmed: bool = False

    @property
    def is_decided(self) -> bool:
        return self.status in ("solved", "unsolvable")


def attempt(engine: Engine, puzzle: Puzzle, budget: Budget, goal: Goal) -> Attempt:
    """Run the engine. Nothing that it returns has been checked yet."""
    search = None
    found: list[list[int]] = []
    status: Status = "unknown"
    cpu = process_time()
    started = built = perf_counter()
    try:
        search = engine.start(puzzle, budget)
        built = perf_counter()
        if goal in ("two", "all"):
            found.extend(islice(search.solutions(), 2 if goal == "two" else None))
        elif (digits := search.first() if goal == "first" else search.smallest()) is not None:
            found.append(digits)
        status = "solved" if found else "unsolvable"
    except TimeLimitError:
        pass
    ended = perf_counter()
    cpu = process_time() - cpu
    if search is None:
        return Attempt(stats=Stats(ended - started, ended - started), cpu_seconds=cpu)
    counters = search.counters()
    building, searching = built - started, ended - built
    # CP-SAT times its own search, to leave out a first try that it had to repeat.
    stats = replace(
        counters,
        seconds=building + searching,
        build_seconds=building,
        search_seconds=searching if status == "unknown" else counters.search_seconds or searching,
    )
    has_own_limits = isinstance(engine, CpSat) and bool(engine.params)
    gave_up = status == "unknown" and has_own_limits and budget.remaining > _EARLY * searching
    return Attempt(status, found, stats, cpu, GAVE_UP if gave_up else None)
