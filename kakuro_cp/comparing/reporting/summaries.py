"""The tables of a comparison, as rows of text under a row of headings."""

from collections.abc import Sequence
from statistics import median

from kakuro_cp.comparing.judging import IN_EXPORT
from kakuro_cp.comparing.measurements import Measurement
from kakuro_cp.comparing.reporting.columns import (
    FAULTS,
    Column,
    Compared,
    columns_of,
    grouped,
    time_of,
)
from kakuro_cp.comparing.reporting.ranking import comparable, factor, lead_of, ranked
from kakuro_cp.wording.tabulate import Rows
from kakuro_cp.wording.words import duration

_COUNTERS = ("nodes", "branches", "conflicts", "restarts")
_COUNTERS_OF_ONE_PUZZLE = ("nodes", "branches", "conflicts")


def one_puzzle(puzzle: Compared) -> Rows:
    rows = [["contender", "status", "build", "search", "total", *_COUNTERS_OF_ONE_PUZZLE]]
    for each in puzzle.comparison.measurements:
        build, search = duration(each.stats.build_seconds), duration(each.stats.search_seconds)
        total = "-" if each.status == "skipped" else str(time_of(each))
        if each.time_kind == "whole process":
            build = search = "-"
        elif each.time_kind == "solve only":
            build, search = f"({build})", "-" if each.symptom == IN_EXPORT.symptom else total
        work = [_work([each], name) for name in _COUNTERS_OF_ONE_PUZZLE]
        rows.append([each.label, each.verdict, build, search, total, *work])
    return rows


def by_contender(columns: Sequence[Column]) -> Rows:
    """A row for each contender. The ratio to the fastest is left out for one that had a fault."""
    order = ranked(columns)
    faults = [fault for fault in FAULTS if any(fault in each.faults for each in columns)]
    rows = [["contender", "solved", *faults, "total", "geomean", "worst", "ratio"]]
    for column in columns:
        times = ["-", "-", "-"]
        if column.times:
            times = [str(column.total()), str(column.mean()), str(column.worst())]
        ratio = _ratio(column, order[0]) if column in order else "-"
        tallies = [str(column.faults.count(fault)) for fault in faults]
        solved = f"{column.decided}/{len(column.measurements)}"
        rows.append([column.label, solved, *tallies, *times, ratio])
    return rows


def by_group(puzzles: Sequence[Compared], by: str) -> Rows:
    """Each contender's geometric mean, with a row for each group of puzzles and one for them all.

    `by` says how the puzzles are grouped, such as by size. If there are just two contenders, and
    their times can be compared, a last column divides the first's time by the second's.
    """
    whole = columns_of(puzzles)
    counts = ["cells"] if by == "puzzle" else ["puzzles", "cells"]
    has_ratio = len(whole) == len(comparable(whole)) == 2
    rows = [[by, *counts, *(each.label for each in whole), *(["ratio"] if has_ratio else [])]]
    groups = grouped(puzzles, by)
    if len(groups) > 1:
        groups.append(("geometric mean", list(puzzles)))
    for title, group in groups:
        columns = columns_of(group)
        sizes = {"puzzles": len(group), "cells": round(median(each.cells for each in group))}
        row = [title, *(str(sizes[name]) for name in counts), *map(_mean_or_fault, columns)]
        rows.append([*row, _ratio(*columns)] if has_ratio else row)
    return rows


def against_the_fastest(columns: Sequence[Column]) -> Rows:
    """How far each contender is behind. With only two, the finding has said that already."""
    rows = [["against the fastest", "ratio", "95% interval", "behind on"]]
    if len(order := ranked(columns)) > 2 and order[0].decided:
        for column in order[1:]:
            lead = lead_of(order[0], column)
            figures = [lead.interval_text(), f"{lead.wins} of {lead.pairs}"]
            if (ratio := _ratio(column, order[0])) == "-":
                figures = ["-", "-"]
            rows.append([column.label, ratio, *figures])
    return rows


def counters(columns: Sequence[Column]) -> Rows:
    every = [each for column in columns for each in column.measurements]
    shown = [name for name in _COUNTERS if _work(every, name) != "-"]
    rows = [["contender", "without search", *shown]]
    for column in columns:
        if column.time_kind == "engine":
            runs = column.measurements
            unsearched = sum(each.decided and not each.stats.branches for each in runs)
            work = (_work(runs, each) for each in shown)
            rows.append([column.name, f"{unsearched}/{len(runs)}", *work])
    return rows


def model_sizes(columns: Sequence[Column]) -> Rows:
    title = "model" if len(columns[0].by_puzzle) == 1 else "models, in total"
    rows = [[title, "variables", "constraints", "after presolve: integers", "Booleans"]]
    sizes = ("variables", "constraints", "integers", "booleans")
    for column in columns:
        if column.family == "cpsat":
            one_seed = [seeds[0] for seeds in column.by_puzzle]
            rows.append([column.name, *(_work(one_seed, each) for each in sizes)])
    return rows


def spread_over_seeds(columns: Sequence[Column]) -> Rows:
    rows = [["totals by seed", "fastest", "median", "slowest", "fewest branches", "most"]]
    for column in columns:
        seeds = [Column([list(runs)]) for runs in zip(*column.by_puzzle, strict=True)]
        if len(seeds) > 1 and column.time_kind == "engine" and not column.faults:
            totals = sorted(each.total() for each in seeds)
            middle = totals[len(totals) // 2]
            middle = middle._replace(seconds=median(each.seconds for each in totals))
            branches = [sum(run.stats.branches for run in each.measurements) for each in seeds]
            times = map(str, (totals[0], middle, totals[-1]))
            rows.append([column.name, *times, _count(min(branches)), _count(max(branches))])
    return rows


def _ratio(column: Column, base: Column) -> str:
    """One geometric mean over the other. It is marked if bounds on them leave it only a bound."""
    if column.faults or base.faults:
        return "-"
    time, unit = column.mean(), base.mean()
    bounds = {time.bound, {"<": ">", ">": "<", "": ""}[unit.bound]} - {""}
    if column is base:
        bounds = set()
    return "-" if len(bounds) > 1 else f"{''.join(bounds)}{factor(time.seconds / unit.seconds)}x"


def _mean_or_fault(column: Column) -> str:
    if not column.faults:
        return str(column.mean())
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
    if measurement.time_kind == "engine":
        return True
    return measurement.stats.nodes is not None and counter in ("nodes", "conflicts")


def _count(number: int) -> str:
    if number < 10**6:
        return str(number)
    return f"{number / 1e6:.1f}M" if number < 10**9 else f"{number / 1e6:.0f}M"
