"""The measurements of a comparison, sorted by contender and by group of puzzles."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import NamedTuple

from kakuro_cp.comparing.measurements import Comparison, Measurement
from kakuro_cp.formats.loading import is_link
from kakuro_cp.wording.words import duration

GROUPINGS = ("folder", "puzzle", "size", "grade")
FAULTS = ("wrong", "crashed", "skipped", "gave up")
_GRADES = ("easy", "medium", "hard", "expert", "ungraded")


class Compared(NamedTuple):
    """One puzzle's comparison. `name` is its path or link, and `label` that as messages show it.

    The `grade` is worked out only if the report groups puzzles by grade.
    """

    name: str
    label: str
    rows: int
    cols: int
    cells: int
    grade: str
    comparison: Comparison


class Time(NamedTuple):
    """A time in seconds. If it `is_cut_short`, it includes a time-out and is only a lower bound."""

    seconds: float
    is_cut_short: bool

    def __str__(self) -> str:
        return f">{duration(self.seconds)}" if self.is_cut_short else duration(self.seconds)


class Column:
    """One contender's measurements.

    A time is left out if the contender was wrong, crashed, was skipped or gave up.
    """

    def __init__(self, measurements: list[Measurement]) -> None:
        self.measurements = measurements
        self.timed = [each for each in measurements if each.verdict not in FAULTS]
        self.seconds = [each.raced_seconds for each in self.timed]
        self.decided = sum(each.decided for each in self.timed)
        self.time_outs = len(self.timed) - self.decided
        self.faults = [each.verdict for each in measurements if each.verdict in FAULTS]

    def total(self) -> Time:
        return Time(sum(self.seconds), self.time_outs > 0)

    def median(self) -> Time:
        return Time(median(self.seconds), self.time_outs >= self.decided)

    def worst(self) -> Time:
        return Time(max(self.seconds), self.time_outs > 0)


def columns_of(puzzles: Iterable[Compared]) -> dict[str, Column]:
    measurements: dict[str, list[Measurement]] = defaultdict(list)
    for puzzle in puzzles:
        for each in puzzle.comparison.measurements:
            measurements[each.contender].append(each)
    return {name: Column(column) for name, column in measurements.items()}


def grouped(puzzles: Sequence[Compared], by: str) -> list[tuple[str, list[Compared]]]:
    """The puzzles in named groups. Sizes and grades are sorted, and the others keep their order."""
    if by == "puzzle":
        return list(zip(short_names(puzzles), ([each] for each in puzzles), strict=True))
    if by == "size":
        puzzles = sorted(puzzles, key=lambda each: (each.rows * each.cols, each.rows))
    elif by == "grade":
        puzzles = sorted(puzzles, key=lambda each: _GRADES.index(each.grade))
    groups: dict[str, list[Compared]] = defaultdict(list)
    for each in puzzles:
        name = each.name
        folder = "links" if is_link(name) else os.path.dirname(name) or "."
        names = {"size": f"{each.rows}x{each.cols}", "grade": each.grade, "folder": folder}
        groups[names[by]].append(each)
    return list(groups.items())


def short_names(puzzles: Sequence[Compared]) -> list[str]:
    """The puzzles' labels, without their folder if all are in the same one."""
    labels = [each.label for each in puzzles]
    if len(set(map(os.path.dirname, labels))) > 1 or any(is_link(name) for name in labels):
        return labels
    return list(map(os.path.basename, labels))
