"""The result of a comparison."""

from dataclasses import asdict, dataclass, field
from html import escape

from kakuro_cp.comparing.contenders import PROGRAM, time_kind, with_time_kind
from kakuro_cp.comparing.trial import Ruling
from kakuro_cp.solving.attempt import GAVE_UP
from kakuro_cp.solving.result import Stats
from kakuro_cp.verdicts import WarnsIfNegative
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.records import Record

VERDICTS = ("solved", "unsolvable")


@dataclass(frozen=True, slots=True)
class Measurement:
    """One contender on one seed.

    `samples` has the statistics of each run, and `stats` has their median times. A run without a
    verdict is not repeated, and `stats` is then that run's. `unique` is known only if the
    uniqueness proof was timed and there is a solution. If the status is `wrong`, `crashed` or
    `skipped`, `fault` says why, and `output` has the start of anything that the contender printed.
    The last five fields repeat the puzzle's size, and facts about the whole comparison.
    """

    contender: str
    status: Ruling
    unique: bool | None
    stats: Stats
    samples: tuple[Stats, ...]
    seed: int = 0
    cpu_seconds: float | None = None
    settings: dict[str, str] = field(default_factory=dict, hash=False)
    fault: str | None = None
    output: str | None = None
    rows: int = 0
    cols: int = 0
    cells: int = 0
    disagreement: str | None = None
    setup: Record = field(default_factory=dict, hash=False, repr=False)

    def to_dict(self) -> Record:
        """The record that `compare --json` prints, without the file's name (`source`)."""
        return {
            "contender": self.contender,
            "status": self.status,
            "unique": self.unique,
            **asdict(self.stats),
            "build_samples": [sample.build_seconds for sample in self.samples],
            "search_samples": [sample.search_seconds for sample in self.samples],
            "disagreement": self.disagreement,
            "seed": self.seed,
            "cpu_seconds": self.cpu_seconds,
            "rows": self.rows,
            "cols": self.cols,
            "cells": self.cells,
            "settings": dict(self.settings),
            "fault": self.fault,
            "setup": dict(self.setup),
            "output": self.output,
        }

    @property
    def raced_seconds(self) -> float:
        """The time that tables and plots show. For an outside solver, it is its own time only."""
        is_solve_only = time_kind(self.contender) == "solve only" and self.stats.search_seconds
        return self.stats.search_seconds if is_solve_only else self.stats.seconds

    @property
    def is_program(self) -> bool:
        return self.contender.startswith(PROGRAM)

    @property
    def decided(self) -> bool:
        return self.status in VERDICTS

    @property
    def verdict(self) -> str:
        if self.status == "unknown":
            return "gave up" if self.fault == GAVE_UP else "time-out"
        return {None: self.status, True: "unique", False: "multiple"}[self.unique]


@dataclass(frozen=True, slots=True)
class Comparison(WarnsIfNegative):
    """`disagreement` describes a wrong answer or conflicting verdicts, if there were any."""

    measurements: tuple[Measurement, ...]
    disagreement: str | None

    def _negative(self) -> str | None:
        return "it has a disagreement" if self.disagreement else None

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: object) -> str:
            texts = (escape(printable("" if cell is None else str(cell))) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        times, work = ("build ms", "search ms", "total ms"), ("nodes", "branches", "conflicts")
        rows = [row("th", "contender", "settings", "seed", "status", *times, *work)]
        for each in self.measurements:
            stats, is_ours = each.stats, not time_kind(each.contender)
            settings = " ".join(map("=".join, each.settings.items()))
            seconds = (stats.build_seconds, stats.search_seconds, each.raced_seconds)
            figures: list[object] = [f"{1000 * time:.3f}" for time in seconds]
            figures += [getattr(stats, name) if is_ours else None for name in work]
            name = with_time_kind(each.contender)
            rows.append(row("td", name, settings, each.seed, each.verdict, *figures))
        caption = f"<caption>{escape(self.disagreement)}</caption>" if self.disagreement else ""
        return f"<table>{caption}{''.join(rows)}</table>"
