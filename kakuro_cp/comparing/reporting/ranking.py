"""Ranks contenders, and tells a lead from noise.

Two contenders are compared in pairs of times: puzzle by puzzle or, on one puzzle, seed by seed or
round by round. The interval is Student's, on the logarithms of the pairs' ratios.
"""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from kakuro_cp.comparing.reporting.columns import RESOLUTION, Column

# Two copies of one program can differ steadily by a few percent, through their places in memory for
# example. So a lead also has to be greater than this.
_LEAST_LEAD = 1.1


class Lead(NamedTuple):
    """How many times as fast one contender is as another, and in how many `pairs` it `wins`.

    The `interval` has 95% confidence. A single pair gives none.
    """

    ratio: float
    interval: tuple[float, float] | None
    wins: int
    pairs: int

    @property
    def is_shown(self) -> bool:
        return self.interval is not None and self.interval[0] > 1 and self.ratio > _LEAST_LEAD

    def interval_text(self) -> str:
        return " to ".join(map(factor, self.interval)) if self.interval else "-"


def comparable(columns: Sequence[Column]) -> list[Column]:
    """The contenders between which a ratio is drawn.

    A whole process includes its start-up, so programs are compared only with each other.
    """
    programs = [each for each in columns if each.time_kind == "whole process"]
    others = [each for each in columns if each not in programs]
    return programs if len(others) < 2 <= len(programs) or not others else others


def ranked(columns: Sequence[Column]) -> list[Column]:
    """The comparable contenders, fastest first.

    One with a fault is left out: a model that loses solutions may be quick for that very reason.
    """
    sound = [each for each in comparable(columns) if not each.faults]
    return sorted(sound, key=lambda each: (not each.decided, each.mean().seconds))


def lead_of(first: Column, second: Column) -> Lead:
    ratio = second.mean().seconds / first.mean().seconds
    ours, theirs = _paired_times(first), _paired_times(second)
    if len(ours) != len(theirs):
        # A round without a verdict is not repeated, so it stands against each of the other's.
        ours, theirs = (
            each if len(each) == max(len(ours), len(theirs)) else each[-1:] * len(other)
            for each, other in ((ours, theirs), (theirs, ours))
        )
    logs = [math.log(their / our) for our, their in zip(ours, theirs, strict=True)]
    wins = sum(each > 0 for each in logs)
    if len(logs) < 2:
        return Lead(ratio, None, wins, len(logs))
    reach = _students_t(len(logs) - 1) * stdev(logs) / math.sqrt(len(logs))
    low, high = math.exp(fmean(logs) - reach), math.exp(fmean(logs) + reach)
    # On one puzzle the ratio is that of the rounds' medians, which the interval might not reach.
    return Lead(ratio, (min(low, ratio), max(high, ratio)), wins, len(logs))


def _paired_times(column: Column) -> list[float]:
    if len(column.by_puzzle) > 1:
        return [Column([seeds]).mean().seconds for seeds in column.by_puzzle]
    if len(column.measurements) > 1:
        return [time.seconds for time in column.times]
    (only,) = column.measurements
    return [only.raced(sample) or RESOLUTION for sample in only.samples]


def _students_t(freedom: int) -> float:
    """The 97.5% quantile of Student's t, which the standard library lacks.

    From three degrees of freedom on, this is Fisher's expansion in their inverse, which is then
    within 0.01 of the truth.
    """
    terms = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
    expansion = sum(term / math.pow(freedom, power) for power, term in enumerate(terms))
    return {1: 12.706, 2: 4.303}.get(freedom, expansion)


def factor(ratio: float) -> str:
    """A ratio, with only as many digits as timings are good for."""
    if ratio < 0.1:
        return f"{ratio:.2g}"
    return f"{ratio:.2f}" if ratio < 1.5 else f"{ratio:.1f}" if ratio < 10 else f"{ratio:.0f}"
