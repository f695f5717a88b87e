"""The result of a comparison."""

from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

from kakuro_cp.comparing.judging import IN_EXPORT, NEVER_RAN
from kakuro_cp.solving.attempt import GAVE_UP, Ruling
from kakuro_cp.solving.claims import UNCONFIRMED
from kakuro_cp.stats import Stats
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.records import Record

TimeKind = Literal["engine", "solve only", "whole process"]
Family = Literal["cpsat", "dfs", "minizinc", "sat", "program"]
INTERPRETED = "interpreted"
FAILURES = ("wrong", "crashed")
UNTIMED = (*FAILURES, "skipped", GAVE_UP.symptom, IN_EXPORT.symptom, NEVER_RAN.symptom, UNCONFIRMED)
"""The reasons why a run may have no time to race with."""


class Entry(NamedTuple):
    """What a contender is, what its time covers, and the settings that shaped its search."""

    family: Family
    time_kind: TimeKind
    settings: dict[str, str]


@dataclass(frozen=True, slots=True, kw_only=True)
class Measurement:
    """One contender on one seed.

    `samples` has the statistics of each round, and `stats` has their median times. A run without a
    verdict is not repeated, and `stats` is then that run's. `unique` is known only if the
    uniqueness proof was timed and there is a solution. If something went wrong, `fault` says what,
    `symptom` names its kind, and `output` has the start of what the contender printed.
    The last five fields repeat the puzzle's size, and facts about the whole comparison.
    """

    contender: str
    family: Family
    time_kind: TimeKind
    settings: dict[str, str] = field(default_factory=dict, hash=False)
    seed: int = 0
    status: Ruling
    unique: bool | None = None
    stats: Stats
    samples: tuple[Stats, ...] = ()
    cpu_seconds: float | None = None
    cpu_samples: tuple[float, ...] = field(default=(), repr=False)
    fault: str | None = None
    symptom: str | None = None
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
            **self.stats.to_dict(),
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
            "raced_seconds": self.raced_seconds,
            "time_kind": self.time_kind,
            "effort": self.stats.effort if self.family == "cpsat" else None,
            "integers": self.stats.integers,
            "booleans": self.stats.booleans,
        }

    @property
    def raced_seconds(self) -> float | None:
        """The time that tables and plots show. A solver that never ran has none."""
        return None if self.symptom == NEVER_RAN.symptom else self.raced(self.stats)

    def raced(self, stats: Stats) -> float:
        """The time of one round. An outside solver is not charged for our export."""
        if self.symptom == IN_EXPORT.symptom:
            return stats.seconds
        building = 0.0 if self.time_kind == "solve only" else stats.build_seconds
        return building + stats.search_seconds

    @property
    def label(self) -> str:
        """The name for a table or a plot, with what sets its times apart from the others."""
        return f"{self.contender} ({self.mark})" if self.mark else self.contender

    @property
    def mark(self) -> str:
        if self.family == "dfs" and self.setup.get("compiled") is False:
            return INTERPRETED
        return "" if self.time_kind == "engine" else self.time_kind

    @property
    def decided(self) -> bool:
        return self.status in ("solved", "unsolvable")

    @property
    def verdict(self) -> str:
        if self.symptom == UNCONFIRMED:
            return UNCONFIRMED
        if self.status != "unknown":
            return {None: self.status, True: "unique", False: "multiple"}[self.unique]
        return self.why_untimed or "time-out"

    @property
    def why_untimed(self) -> str | None:
        """One of `UNTIMED`, or None if the run has a time or a bound on it."""
        if self.status in UNTIMED:
            return self.status
        # Our own engines' verdicts stand though they are unconfirmed, as they do in `solve`.
        stands = self.decided and self.symptom == UNCONFIRMED
        return self.symptom if self.symptom in UNTIMED and not stands else None


@dataclass(frozen=True, slots=True)
class Comparison(YesOrNo):
    """`disagreement` describes the wrong answers, if there were any.

    It is true if some contender had a verdict, and none was wrong or crashed.
    """

    measurements: tuple[Measurement, ...]
    disagreement: str | None

    def _is_yes(self) -> bool | None:
        if any(each.status in FAILURES for each in self.measurements):
            return False
        return any(each.decided for each in self.measurements) or None

    def _repr_html_(self) -> str:
        def row(tag: str, *cells: object) -> str:
            texts = (escape(printable("" if cell is None else str(cell))) for cell in cells)
            return f"<tr>{''.join(f'<{tag}>{text}</{tag}>' for text in texts)}</tr>"

        times, work = ("build ms", "search ms", "total ms"), ("nodes", "branches", "conflicts")
        rows = [row("th", "contender", "settings", "seed", "status", *times, *work)]
        for each in self.measurements:
            stats, is_ours = each.stats, each.time_kind == "engine"
            settings = " ".join(map("=".join, each.settings.items()))
            seconds = (stats.build_seconds, stats.search_seconds, each.raced_seconds)
            figures: list[object] = [time and f"{1000 * time:.3f}" for time in seconds]
            figures += [getattr(stats, name) if is_ours else None for name in work]
            rows.append(row("td", each.label, settings, each.seed, each.verdict, *figures))
        caption = f"<caption>{escape(self.disagreement)}</caption>" if self.disagreement else ""
        return f"<table>{caption}{''.join(rows)}</table>"
