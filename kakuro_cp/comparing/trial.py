"""One timed run of a contender on a puzzle, and the ruling on its answer."""

import signal
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from kakuro_cp.comparing.process import MAX_OUTPUT, Ending
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.rules import first_fault
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.solving.result import Stats, Status
from kakuro_cp.wording.escaping import printable

_QUOTED_WIDTH = 160
_KEPT_OUTPUT = 2**14

Ruling = Status | Literal["wrong", "crashed", "skipped"]


class Trial(NamedTuple):
    """One run of a contender. `found` is how many valid solutions it gave, at most two.

    `fault` says what went wrong, and `output` is then what the contender printed. Two trials with
    the same `symptom` failed in the same way.
    """

    status: Ruling
    found: int = 0
    stats: Stats = Stats()
    cpu_seconds: float | None = None
    fault: str | None = None
    symptom: str | None = None
    output: str | None = None


class Contender(Protocol):
    def settings(self, unique: bool) -> dict[str, str]:
        """The settings that shape its search, including those that are defaults."""

    def inputs(self) -> list[str]:
        """The files that it reads or runs."""

    def warm_up(self, unique: bool) -> None:
        """Check that it can run, and do the imports that must not be in its times."""

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, unique: bool = False) -> Trial:
        """Find a solution or, if `unique`, up to two."""


def wrong(fault: str, symptom: str) -> Trial:
    return Trial("wrong", fault=f"gave a wrong answer: {fault}", symptom=symptom)


def judge_solutions(puzzle: Puzzle, solutions: Sequence[Sequence[int]]) -> Trial:
    """Check a contender's solutions against the rules. Each is a digit for each white cell."""
    for digits in solutions:
        if fault := first_fault(puzzle, digits):
            runs = ([digits[cell] for cell in run.indices] for run in puzzle.runs)
            has_repeat = any(len(set(held)) < len(held) for held in runs)
            return wrong(fault, "repeated digit" if has_repeat else "wrong digit")
    if len(set(map(tuple, solutions))) < len(solutions):
        return wrong("it returned the same solution twice", "same solution")
    return Trial("solved", min(len(solutions), 2))


def judge_claim_of_none(puzzle: Puzzle, budget: Budget, fault: str) -> Trial:
    """Check a contender's claim that there is no solution, by searching for one.

    `fault` is the message to report if one is found.
    """
    try:
        is_right = portfolio(puzzle, budget).first() is None
    except TimeLimitError:
        fault = "gave no grid, and whether there is one was not decided in time"
        return Trial("unknown", fault=fault)
    return Trial("unsolvable") if is_right else wrong(fault, "no grid")


def judge_ending(ending: Ending, normal_statuses: Sequence[int]) -> Trial | None:
    """The ruling on a process that did not end normally. None if it did."""
    if len(ending.output) > MAX_OUTPUT:
        return wrong(f"it printed over {MAX_OUTPUT // 2**20} MB", "endless output")
    if ending.code is None:
        return Trial("unknown", fault="was stopped at the time limit", symptom="time-out")
    if ending.code in normal_statuses:
        return None
    cause = f"exit status {ending.code}"
    if ending.code < 0:
        cause = f"signal {-ending.code} ({signal.strsignal(-ending.code)})"
    if last := ending.errors.strip().rpartition(b"\n")[2].decode(errors="replace"):
        cause += f"; it last said: {printable(last[:_QUOTED_WIDTH])}"
    return Trial("crashed", fault=f"crashed: {cause}", symptom=f"exit {ending.code}")


def with_output(trial: Trial, ending: Ending) -> Trial:
    """Keep the start of what the process printed, if the trial had a fault."""
    if trial.fault is None:
        return trial
    return trial._replace(output=ending.output[:_KEPT_OUTPUT].decode(errors="replace"))
