"""The tables of a comparison, as rows of text under a row of headings."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median

from kakuro_cp.comparing.contenders import time_kind, with_time_kind
from kakuro_cp.comparing.measurements import Measurement
from kakuro_cp.comparing.reporting.columns import (
    FAULTS,
    Column,
    Compared,
    Time,
    columns_of,
    grouped,
)
from kakuro_cp.wording.tabulate import Rows
from kakuro_cp.wording.words import duration

_COUNTERS = ("nodes", "branches", "conflicts", "restarts")
_COUNTERS_OF_ONE_PUZZLE = ("nodes", "branches", "conflicts")


def one_puzzle(puzzle: Compared) -> Rows:
    rows = [["contender", "status", "build", "search", "total", *_COUNTERS_OF_ONE_PUZZLE]]
    for each in puzzle.comparison.measurements:
        stats = each.stats
        build, search = duration(stats.build_seconds), duration(stats.search_seconds)
        if each.is_program:
            build = search = "-"
        elif time_kind(each.contender):
            build = f"({build})"
        total = "-"
        if each.status != "skipped":
            total = str(Time(each.raced_seconds, each.verdict == "time-out"))
        work = [_work([each], name) for name in _COUNTERS_OF_ONE_PUZZLE]
        rows.append([with_time_kind(each.contender), each.verdict, build, search, total, *work])
    return rows


def by_contender(puzzles: Sequence[Compared]) -> Rows:
    """A row for each contender. The ratio to the fastest is left out for one that had a fault."""
    columns = columns_of(puzzles)
    comparable = comparable_names(list(columns))
    finished = [each for each in map(columns.__getitem__, comparable) if not each.faults]
    best = min((each.total().seconds for each in finished if not each.time_outs), default=None)
    faults = [fault for fault in FAULTS if any(fault in each.faults for each in columns.values())]
    rows = [["contender", "solved", *faults, "total", "median", "worst", "ratio"]]
    for name, column in columns.items():
        times = ["-", "-", "-"]
        if column.timed:
            times = [str(column.total()), str(column.median()), str(column.worst())]
        has_ratio = name in comparable and not column.faults
        ratio = _ratio(column.total(), best) if best and has_ratio else "-"
        tallies = [str(column.faults.count(fault)) for fault in faults]
        solved = f"{column.decided}/{len(column.measurements)}"
        rows.append([with_time_kind(name), solved, *tallies, *times, ratio])
    return rows


def by_group(puzzles: Sequence[Compared], by: str) -> Rows:
    """A table of each contender's median time, with a row for each group of puzzles.

    `by` says how the puzzles are grouped, such as by size. If there are just two contenders, and
    their times can be compared, a last column divides the first's median by the second's.
    """
    names = list(columns_of(puzzles))
    counts = ["cells"] if by == "puzzle" else ["puzzles", "cells"]
    has_ratio = len(names) == len(comparable_names(names)) == 2
    rows = [[by, *counts, *map(with_time_kind, names), *(["ratio"] if has_ratio else [])]]
    for title, group in grouped(puzzles, by):
        columns = list(columns_of(group).values())
        sizes = {"puzzles": len(group), "cells": round(median(each.cells for each in group))}
        row = [title, *(str(sizes[name]) for name in counts), *map(_median_or_fault, columns)]
        if has_ratio:
            row.append(_ratio_of_medians(*columns))
        rows.append(row)
    return rows


def counters(puzzles: Sequence[Compared]) -> Rows:
    columns = columns_of(puzzles)
    every = [each for column in columns.values() for each in column.measurements]
    shown = [name for name in _COUNTERS if _work(every, name) != "-"]
    rows = [["contender", "without search", *shown]]
    for name, column in columns.items():
        if not time_kind(name):
            runs = column.measurements
            unsearched = sum(each.decided and not each.stats.branches for each in runs)
            rows.append([name, f"{unsearched}/{len(runs)}", *(_work(runs, each) for each in shown)])
    return rows


def spread_over_seeds(puzzles: Sequence[Compared]) -> Rows:
    rows = [["totals by seed", "fastest", "median", "slowest", "fewest branches", "most"]]
    for name, column in columns_of(puzzles).items():
        seeds: dict[int, list[Measurement]] = defaultdict(list)
        for each in column.measurements:
            seeds[each.seed].append(each)
        if len(seeds) > 1 and not time_kind(name):
            totals = sorted(Column(runs).total() for runs in seeds.values())
            middle = totals[len(totals) // 2]
            middle = middle._replace(seconds=median(each.seconds for each in totals))
            branches = [sum(each.stats.branches for each in runs) for runs in seeds.values()]
            times = map(str, (totals[0], middle, totals[-1]))
            rows.append([name, *times, _count(min(branches)), _count(max(branches))])
    return rows


def comparable_names(names: Sequence[str]) -> list[str]:
    """The contenders between which a ratio is drawn.

    A whole process includes its start-up, so programs are compared only with each other.
    """
    programs = [name for name in names if time_kind(name) == "whole process"]
    others = [name for name in names if name not in programs]
    return programs if len(others) < 2 <= len(programs) or not others else others


def factor(ratio: float) -> str:
    """A ratio, with only as many digits as timings are good for."""
    if ratio < 1:
        return f"{ratio:.2g}"
    return f"{ratio:.1f}" if ratio < 10 else f"{ratio:.0f}"


def _ratio(time: Time, base_seconds: float) -> str:
    text = f"{factor(time.seconds / base_seconds)}x"
    return f">{text}" if time.is_cut_short else text


def _ratio_of_medians(first: Column, second: Column) -> str:
    if first.faults or second.faults or second.median().is_cut_short or not second.median().seconds:
        return "-"
    return _ratio(first.median(), second.median().seconds)


def _median_or_fault(column: Column) -> str:
    if not column.faults:
        return str(column.median())
    fault = min(column.faults, key=FAULTS.index)
    return fault if len(column.measurements) == 1 else f"{column.faults.count(fault)} {fault}"


def _work(measurements: list[Measurement], counter: str) -> str:
    counts = [getattr(each.stats, counter) for each in measurements if _reports(each, counter)]
    known = [count for count in counts if count is not None]
    return _count(sum(known)) if known else "-"


def _reports(measurement: Measurement, counter: str) -> bool:
    """Whether the contender has a figure for this counter.

    Of the outside solvers, only MiniZinc's report their work, and only nodes and failures.
    """
    if not time_kind(measurement.contender):
        return True
    return measurement.stats.nodes is not None and counter in ("nodes", "conflicts")


def _count(number: int) -> str:
    if number < 10**6:
        return str(number)
    return f"{number / 1e6:.1f}M" if number < 10**9 else f"{number / 1e6:.0f}M"
