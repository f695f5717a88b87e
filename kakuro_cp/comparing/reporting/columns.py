"""The measurements of a comparison, sorted by contender and by group of puzzles."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import geometric_mean
from typing import NamedTuple

from kakuro_cp.comparing.measurements import FAILURES, Comparison, Measurement
from kakuro_cp.comparing.reporting.spans import Time
from kakuro_cp.formats.loading import is_link

GROUPINGS = ("folder", "puzzle", "size", "grade")
# Some solvers report whole milliseconds, so a time of 0 is any time below this.
RESOLUTION = 0.001
_GRADES = ("easy", "medium", "hard", "expert", "ungraded")


class Compared(NamedTuple):
    """One puzzle's comparison. `name` is its path or link, and `label` that as messages show it.

    The `grade` is worked out only if the report groups puzzles by grade.
    """

    name: str
    label: str
    grade: str
    comparison: Comparison

    @property
    def size(self) -> tuple[int, int]:
        return self.comparison.measurements[0].rows, self.comparison.measurements[0].cols

    @property
    def cells(self) -> int:
        return self.comparison.measurements[0].cells


def time_of(measurement: Measurement) -> Time:
    seconds = measurement.raced_seconds
    if measurement.status == "unknown":
        return Time(seconds or RESOLUTION, ">")
    return Time(seconds) if seconds else Time(RESOLUTION, "<")


class Column:
    """One contender's measurements, in a list for each puzzle.

    `times` has a time or a bound for each run that has one, and `untimed` the others' reasons.
    """

    def __init__(self, by_puzzle: list[list[Measurement]]) -> None:
        self.by_puzzle = by_puzzle
        self.measurements = [each for seeds in by_puzzle for each in seeds]
        first = self.measurements[0]
        self.name, self.label, self.mark = first.contender, first.label, first.mark
        self.family, self.time_kind = first.family, first.time_kind
        self.times = [time_of(each) for each in self.measurements if not each.why_untimed]
        self.untimed = [each.why_untimed for each in self.measurements if each.why_untimed]
        self.has_failed = any(reason in FAILURES for reason in self.untimed)
        self.decided = sum(each.decided for each in self.measurements)
        self.time_outs = sum(time.bound == ">" for time in self.times)
        self.is_below_resolution = any(time.bound == "<" for time in self.times)

    def total(self) -> Time:
        return self._bounded(sum(time.seconds for time in self.times))

    def mean(self) -> Time:
        return self._bounded(geometric_mean(time.seconds for time in self.times))

    def worst(self) -> Time:
        return max(self.times)

    def _bounded(self, seconds: float) -> Time:
        if self.time_outs:
            return Time(seconds, "~" if self.is_below_resolution else ">")
        return Time(seconds, "<" if self.is_below_resolution else "")


def slowest(column: Column, puzzles: Sequence[Compared]) -> tuple[Time, str]:
    """The worst time of a contender that has any, and the label of that puzzle."""
    alone = zip((Column([seeds]) for seeds in column.by_puzzle), puzzles, strict=True)
    return max((each.worst(), puzzle.label) for each, puzzle in alone if each.times)


def columns_of(puzzles: Iterable[Compared]) -> list[Column]:
    found: dict[str, list[list[Measurement]]] = defaultdict(list)
    for puzzle in puzzles:
        seeds: dict[str, list[Measurement]] = defaultdict(list)
        for each in puzzle.comparison.measurements:
            seeds[each.contender].append(each)
        for name, measurements in seeds.items():
            found[name].append(measurements)
    return list(map(Column, found.values()))


def grouped(puzzles: Sequence[Compared], by: str) -> list[tuple[str, list[Compared]]]:
    """The puzzles in named groups. Sizes and grades are sorted, and the others keep their order."""
    if by == "puzzle":
        return list(zip(_short_names(puzzles), ([each] for each in puzzles), strict=True))
    if by == "size":
        puzzles = sorted(puzzles, key=lambda each: (each.size[0] * each.size[1], each.size))
    elif by == "grade":
        puzzles = sorted(puzzles, key=lambda each: _GRADES.index(each.grade))
    groups: dict[str, list[Compared]] = defaultdict(list)
    for each in puzzles:
        folder = "links" if is_link(each.name) else os.path.dirname(each.name) or "."
        names = {"size": "{}x{}".format(*each.size), "grade": each.grade, "folder": folder}
        groups[names[by]].append(each)
    return list(groups.items())


def _short_names(puzzles: Sequence[Compared]) -> list[str]:
    """The puzzles' labels, without their folder if all are in the same one."""
    labels = [each.label for each in puzzles]
    if len(set(map(os.path.dirname, labels))) > 1 or any(is_link(name) for name in labels):
        return labels
    return list(map(os.path.basename, labels))
