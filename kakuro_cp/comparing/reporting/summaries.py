"""The tables of a comparison, as rows of text under a row of headings."""

from collections.abc import Sequence
from statistics import median

from kakuro_cp.comparing.judging import IN_EXPORT, NEVER_RAN
from kakuro_cp.comparing.measurements import UNTIMED, Measurement
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of, grouped, time_of
from kakuro_cp.comparing.reporting.ranking import comparable
from kakuro_cp.comparing.reporting.ratios import Ratios
from kakuro_cp.wording.tabulate import Rows
from kakuro_cp.wording.words import duration

_COUNTERS = ("nodes", "branches", "conflicts", "restarts")
_COUNTERS_OF_ONE_PUZZLE = ("nodes", "branches", "conflicts")


def one_puzzle(puzzle: Compared) -> Rows:
    rows = [["contender", "status", "build", "search", "total", *_COUNTERS_OF_ONE_PUZZLE]]
    for each in puzzle.comparison.measurements:
        build, search = duration(each.stats.build_seconds), duration(each.stats.search_seconds)
        has_run = each.why_untimed not in ("skipped", NEVER_RAN.symptom)
        total = str(time_of(each)) if has_run else "-"
        if each.time_kind == "whole process":
            build = search = "-"
        elif each.time_kind == "solve only":
            build, search = f"({build})", "-" if each.symptom == IN_EXPORT.symptom else total
        work = [_work([each], name) for name in _COUNTERS_OF_ONE_PUZZLE]
        rows.append([each.label, each.verdict, build, search, total, *work])
    return rows


def by_contender(columns: Sequence[Column]) -> Rows:
    reasons = [reason for reason in UNTIMED if any(reason in each.untimed for each in columns)]
    rows = [["contender", "solved", *reasons, "total", "geomean", "worst"]]
    for column in columns:
        times = ["-", "-", "-"]
        if column.times:
            times = [str(column.total()), str(column.mean()), str(column.worst())]
        tallies = [str(column.untimed.count(reason)) for reason in reasons]
        solved = f"{column.decided}/{len(column.measurements)}"
        rows.append([column.label, solved, *tallies, *times])
    return rows


def by_group(
    puzzles: Sequence[Compared], by: str, reference: str | None, with_intervals: bool
) -> Rows:
    """Each contender's geometric mean, with a row for each group of puzzles and one for them all.

    `by` says how the puzzles are grouped, such as by size. If there are just two contenders, and
    their times can be compared, each row has the ratio to the reference, or else to the second.
    """
    whole = columns_of(puzzles)
    counts = ["cells"] if by == "puzzle" else ["puzzles", "cells"]
    rows = [[by, *counts, *(each.label for each in whole)]]
    groups = grouped(puzzles, by)
    if len(groups) > 1:
        groups.append(("geometric mean", list(puzzles)))
    by_row = [columns_of(group) for _, group in groups]
    for (title, group), columns in zip(groups, by_row, strict=True):
        sizes = {"puzzles": len(group), "cells": round(median(each.cells for each in group))}
        rows.append([title, *(str(sizes[name]) for name in counts), *map(_mean_or_why, columns)])
    if len(whole) == len(comparable(whole, reference)) == 2:
        is_to_first = whole[0].name == reference
        ratios = Ratios([(a, b) if is_to_first else (b, a) for a, b in by_row])
        return ratios.beside(rows, with_intervals)
    if not with_intervals or len(whole) == 1:
        return rows
    ratios = Ratios.to_the_best(whole, reference)
    for title, *cells in (ratios.ratios(), ratios.intervals()):
        rows.append([title, *[""] * len(counts), *cells])
    # The longer list reads better down the page.
    return list(map(list, zip(*rows, strict=True))) if len(whole) > len(groups) else rows


def build_and_search(columns: Sequence[Column]) -> Rows:
    """An outside solver's build is our export, which its time does not include."""
    rows = [["time, in total", "build", "search"]]
    for column in columns:
        if column.family != "program" and len(column.measurements) > 1:
            build = duration(sum(each.stats.build_seconds for each in column.measurements))
            search = duration(sum(each.stats.search_seconds for each in column.measurements))
            is_raced = column.time_kind == "engine"
            rows.append([column.name, build if is_raced else f"({build})", search])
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
        if len(seeds) > 1 and column.time_kind == "engine" and not column.untimed:
            totals = sorted(each.total() for each in seeds)
            middle = totals[len(totals) // 2]
            middle = middle._replace(seconds=median(each.seconds for each in totals))
            branches = [sum(run.stats.branches for run in each.measurements) for each in seeds]
            times = map(str, (totals[0], middle, totals[-1]))
            rows.append([column.name, *times, _count(min(branches)), _count(max(branches))])
    return rows


def _mean_or_why(column: Column) -> str:
    if not column.untimed:
        return str(column.mean())
    why = min(column.untimed, key=UNTIMED.index)
    return why if len(column.measurements) == 1 else f"{column.untimed.count(why)} {why}"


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
