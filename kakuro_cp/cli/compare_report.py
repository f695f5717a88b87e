"""The comparison's tables, within 80 columns, and the statement of its method."""

import math
import os
import platform
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from statistics import median
from typing import NamedTuple

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.cli.sources import Source
from kakuro_cp.cli.tables import WIDTH, aligned, heading
from kakuro_cp.escaping import printable
from kakuro_cp.formats.loading import is_link
from kakuro_cp.solving.compare import Comparison, Measurement
from kakuro_cp.solving.contenders import PROGRAM
from kakuro_cp.words import counted, duration

Finished = Sequence[tuple[Source, Comparison]]
_FAULTS = ("wrong", "crashed", "skipped", "gave up")
_COUNTERS = ("nodes", "branches", "conflicts", "restarts")


class Setup(NamedTuple):
    import_seconds: float
    repeat: int
    unique: bool
    time_limit: float | None
    workers: int | None
    seed: int
    seeds: int

    def fields(self) -> dict[str, object]:
        # JSON has no infinity.
        limit = None if self.time_limit == math.inf else self.time_limit
        return self._asdict() | {"time_limit": limit} | _environment()

    def text(self, comparison: Comparison) -> str:
        goal = "the uniqueness proof" if self.unique else "the first solution"
        limit = (
            "no limit"
            if self.time_limit in (None, math.inf)
            else f"at most {self.time_limit:g} s each"
        )
        seeds = f"Seed {self.seed}."
        if self.seeds > 1:
            seeds = f"Seeds {self.seed} to {self.seed + self.seeds - 1}; each counts as a puzzle."
        method = (
            f"Time to {goal}: the median of {counted(self.repeat, 'interleaved run')}, {limit}. "
            f"Left out: imports and warm-up, {duration(self.import_seconds)}. {seeds}"
        )
        parts = (*_settings(comparison), method, machine())
        return "\n".join(
            textwrap.fill(printable(part), WIDTH, break_on_hyphens=False) for part in parts
        )


def _settings(comparison: Comparison) -> Iterator[str]:
    stated = {each.contender: each.settings for each in comparison.measurements}
    for name, settings in stated.items():
        text = ", ".join(map("=".join, settings.items()))
        text = re.sub(r"num_workers=0\b", "num_workers=0 (every core)", text)
        if name.startswith(PROGRAM):
            text = "timed as a whole process, start-up and reading included"
        elif not text:
            text = "no settings" if name in ("dfs:reading", "dfs:shuffled") else "every piece on"
        yield f"{name}: {text}."
    presets = {name: each["preset"] for name, each in stated.items() if "preset" in each}
    if len(set(presets.values())) > 1 and not all("preset=" in name for name in presets):
        yield (
            "The presets differ, so this compares parameters as well as models. To compare models "
            "alone, give each the same one, as in cpsat:plain:preset=lean."
        )


def machine() -> str:
    known = _environment()
    return (
        f"kakuro-cp {known['kakuro_cp']}, DFS {'compiled' if dfs.COMPILED else 'interpreted'}, "
        f"OR-Tools {known['ortools']}, Python {known['python']}; "
        f"CPU: {known['cpu']}, {known['cores']} cores."
    )


@cache
def _environment() -> dict[str, object]:
    cpu = platform.processor() or platform.machine()
    with suppress(OSError):
        if match := re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()):
            cpu = match[1]
    ortools = "not installed"
    with suppress(metadata.PackageNotFoundError):
        ortools = metadata.version("ortools")
    return {
        "kakuro_cp": kakuro_cp.__version__,
        "ortools": ortools,
        "python": platform.python_version(),
        "compiled": dfs.COMPILED,
        "cpu": cpu,
        "cores": os.cpu_count(),
    }


def single(finished: Finished) -> str:
    ((source, comparison),) = finished
    rows = [["contender", "status", "build", "search", "total", *_COUNTERS[:3]]]
    for each in comparison.measurements:
        stats = each.stats
        times = [*map(duration, (stats.build_seconds, stats.search_seconds))]
        total = _time(stats.seconds, is_cut_short=each.verdict == "time-out")
        if each.is_program:
            times, total = ["-", "-"], "-" if each.status == "skipped" else total
        rows.append([each.contender, each.verdict, *times, total, *_work([each])[:3]])
    return "\n".join([heading(source.label), *aligned(rows), *_footnote(finished)])


def summary(finished: Finished) -> str:
    folders: dict[str, list[Comparison]] = defaultdict(list)
    for source, comparison in finished:
        folder = "links" if is_link(source.name) else os.path.dirname(source.name) or "."
        folders[source.label if len(finished) == 1 else folder].append(comparison)
    if len(folders) > 1:
        folders["all"] = [comparison for _, comparison in finished]
    blocks = []
    for title, comparisons in folders.items():
        columns = by_contender(comparisons)
        tables = [_times(columns), _efforts(columns), _spread(columns)]
        text = "\n\n".join("\n".join(aligned(rows)) for rows in tables if len(rows) > 1)
        blocks.append(heading(f"{title} ({counted(len(comparisons), 'puzzle')})") + f"\n{text}")
    return "\n\n".join([*blocks, *_footnote(finished)])


def by_contender(comparisons: Iterable[Comparison]) -> dict[str, list[Measurement]]:
    columns: dict[str, list[Measurement]] = defaultdict(list)
    for comparison in comparisons:
        for each in comparison.measurements:
            columns[each.contender].append(each)
    return columns


def _times(columns: dict[str, list[Measurement]]) -> list[list[str]]:
    """A wrong answer or a crash is not a time, so only whole columns have a ratio."""
    timed = {
        name: [each for each in column if each.verdict not in _FAULTS]
        for name, column in columns.items()
    }
    whole = {name: _total(each) for name, each in timed.items() if each == columns[name]}
    best = min((whole[n] for n in whole if all(each.decided for each in timed[n])), default=None)
    faults = [f for f in _FAULTS if any(m.verdict == f for each in columns.values() for m in each)]
    rows = [["contender", "solved", *faults, "total", "median", "worst", "ratio"]]
    for name, column in timed.items():
        seconds = [each.stats.seconds for each in column]
        late = sum(not each.decided for each in column)
        figures = ["-", "-", "-"]
        if seconds:
            figures = [
                _time(sum(seconds), is_cut_short=late > 0),
                _time(median(seconds), is_cut_short=2 * late >= len(column)),
                _time(max(seconds), is_cut_short=late > 0),
            ]
        figures.append(_ratio(whole[name] / best, late > 0) if best and name in whole else "-")
        tallies = [str(sum(each.verdict == fault for each in columns[name])) for fault in faults]
        rows.append([name, f"{len(column) - late}/{len(columns[name])}", *tallies, *figures])
    return rows


def _efforts(columns: dict[str, list[Measurement]]) -> list[list[str]]:
    counters = _work([each for column in columns.values() for each in column])
    shown = [place for place, total in enumerate(counters) if total != "-"]
    rows = [["contender", "without search", *(_COUNTERS[place] for place in shown)]]
    for name, column in columns.items():
        if not name.startswith(PROGRAM):
            unsearched = sum(each.decided and not each.stats.branches for each in column)
            work = map(_work(column).__getitem__, shown)
            rows.append([name, f"{unsearched}/{len(column)}", *work])
    return rows


def _spread(columns: dict[str, list[Measurement]]) -> list[list[str]]:
    rows = [["totals by seed", "fastest", "median", "slowest", "fewest branches", "most"]]
    for name, column in columns.items():
        seeds: dict[int, list[Measurement]] = defaultdict(list)
        for each in column:
            seeds[each.seed].append(each)
        if len(seeds) > 1 and not name.startswith(PROGRAM):
            totals = sorted(
                (_total(runs), any(not m.decided for m in runs)) for runs in seeds.values()
            )
            middle = median(total for total, _ in totals), totals[len(totals) // 2][1]
            times = [_time(total, late) for total, late in (totals[0], middle, totals[-1])]
            branches = [sum(each.stats.branches for each in runs) for runs in seeds.values()]
            rows.append([name, *times, _count(min(branches)), _count(max(branches))])
    return rows


def _time(seconds: float, is_cut_short: bool) -> str:
    return f">{duration(seconds)}" if is_cut_short else duration(seconds)


def _ratio(ratio: float, is_cut_short: bool) -> str:
    text = f"{ratio:.1f}x" if ratio < 100 else f"{ratio:.0f}x"
    return f">{text}" if is_cut_short else text


def _total(measurements: list[Measurement]) -> float:
    return sum(each.stats.seconds for each in measurements)


def _work(measurements: list[Measurement]) -> list[str]:
    ours = [each.stats for each in measurements if not each.is_program]
    known = [[n for each in ours if (n := getattr(each, name)) is not None] for name in _COUNTERS]
    return [_count(sum(numbers)) if numbers else "-" for numbers in known]


def _footnote(finished: Finished) -> list[str]:
    late = any(m.verdict == "time-out" for _, each in finished for m in each.measurements)
    return ["> marks a time-out, which counts at the time that it ran."] if late else []


def _count(number: int) -> str:
    return str(number) if number < 10**6 else f"{number / 1e6:.{1 if number < 10**9 else 0}f}M"
