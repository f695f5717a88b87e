"""The comparison's tables, within 80 columns, and the statement of its method."""

import os
import platform
import re
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from statistics import median
from typing import NamedTuple

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.cli.console import counted, duration
from kakuro_cp.cli.sources import Source
from kakuro_cp.escaping import printable
from kakuro_cp.formats.loading import is_link
from kakuro_cp.solving.compare import Comparison, Measurement

Finished = Sequence[tuple[Source, Comparison]]
_TIME_OUT_NOTE = "> marks a time-out, which counts at the time that it ran."


class Setup(NamedTuple):
    import_seconds: float
    repeat: int
    unique: bool
    time_limit: float | None
    workers: int | None
    seed: int

    def fields(self) -> dict[str, object]:
        return self._asdict() | _environment()

    def text(self) -> str:
        goal = "the uniqueness proof" if self.unique else "the first solution"
        limit = "no limit" if self.time_limit is None else f"at most {self.time_limit:g} s each"
        method = (
            f"Time to {goal}: the median of {counted(self.repeat, 'interleaved run')}, {limit}. "
            f"Left out: imports and warm-up, {duration(self.import_seconds)}. Seed {self.seed}. "
            f"CP-SAT workers: {self.workers or '1, but every core for plain'}."
        )
        return "\n".join(textwrap.fill(part, 80) for part in (method, machine()))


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
    rows = [["contender", "status", "build", "search", "total", "nodes", "branches", "conflicts"]]
    for each in comparison.measurements:
        stats, late = each.stats, each.status == "unknown"
        verdict = {None: each.status, True: "unique", False: "multiple"}[each.unique]
        times = map(duration, (stats.build_seconds, stats.search_seconds))
        counters = map(_count, (stats.nodes, stats.branches, stats.conflicts))
        total = ">" * late + duration(stats.seconds)
        rows.append([each.contender, "time-out" if late else verdict, *times, total, *counters])
    return "\n".join([_heading(source.label), *_aligned(rows), *_footnote(finished)])


def summary(finished: Finished) -> str:
    folders: dict[str, list[Comparison]] = defaultdict(list)
    for source, comparison in finished:
        folder = "links" if is_link(source.name) else os.path.dirname(source.name) or "."
        folders[folder].append(comparison)
    blocks = [_block(folder, comparisons) for folder, comparisons in folders.items()]
    if len(folders) > 1:
        blocks.append(_block("all", [comparison for _, comparison in finished]))
    return "\n\n".join([*blocks, *_footnote(finished)])


def _block(title: str, comparisons: list[Comparison]) -> str:
    columns: list[tuple[Measurement, ...]] = list(
        zip(*(comparison.measurements for comparison in comparisons), strict=True)
    )
    totals = [sum(each.stats.seconds for each in column) for column in columns]
    rows = [["contender", "solved", "total", "median", "worst", "ratio"]]
    for column, total in zip(columns, totals, strict=True):
        seconds = [each.stats.seconds for each in column]
        late = sum(each.status == "unknown" for each in column)
        mark, ratio = ">" * bool(late), total / max(min(totals), 1e-9)
        rows.append(
            [
                column[0].contender,
                f"{len(column) - late}/{len(column)}",
                mark + duration(total),
                ">" * (2 * late >= len(column)) + duration(median(seconds)),
                mark + duration(max(seconds)),
                f"{mark}{ratio:.{1 if ratio < 100 else 0}f}x",
            ]
        )
    return "\n".join(
        [_heading(f"{title} ({counted(len(comparisons), 'puzzle')})"), *_aligned(rows)]
    )


def _heading(text: str) -> str:
    text = printable(text)
    return text if len(text) <= 80 else f"...{text[-77:]}"


def _footnote(finished: Finished) -> list[str]:
    late = any(m.status == "unknown" for _, each in finished for m in each.measurements)
    return [_TIME_OUT_NOTE] * late


def _count(number: int | None) -> str:
    if number is None:
        return "-"
    return str(number) if number < 10**6 else f"{number / 1e6:.{1 if number < 10**9 else 0}f}M"


def _aligned(rows: list[list[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    gap = "  " if first + sum(widths) + 2 * len(widths) <= 80 else " "
    return [gap.join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in rows]
