"""How many times as fast one contender is as another, and whether that is more than noise.

They are compared in *pairs* of times: puzzle by puzzle or, on one puzzle, seed by seed. A time-out
or a time below the resolution is a span with one end, so a ratio has only the ends that are true.
"""

import math
from collections.abc import Sequence
from statistics import fmean, median, stdev
from typing import NamedTuple

from kakuro_cp.comparing.compare import LEAST_ROUNDS
from kakuro_cp.comparing.measurements import Measurement
from kakuro_cp.comparing.reporting.columns import Column, time_of
from kakuro_cp.comparing.reporting.spans import UNKNOWN, Span, mean_span

# Two copies of one program can differ steadily by a few percent, through their places in memory for
# example. No number of rounds shows that, so their interval is widened by the first factor. A lead
# also has to be greater than the second.
_STEADY_ERROR, _LEAST_LEAD = 1.05, 1.1
# A round that takes more than this many times the median was interrupted, and counts as this much.
_HICCUP = 2
# On fewer pairs than this, Student's interval is too wide to say anything.
_LEAST_FOR_STUDENT = 5


class _Pair(NamedTuple):
    """The `ratio` of two median times, and the `interval` that so many `rounds` give it."""

    ratio: Span
    interval: Span
    rounds: float


class Lead(NamedTuple):
    """How many times as fast one contender is as another, over the `pairs` that give a ratio.

    `ratio` is their geometric mean, and `interval` has 95% confidence. If it `is_range`, it spans
    these pairs' own intervals instead, and says nothing of other puzzles. `rounds` is the fewest
    that any time rests on.
    """

    ratio: Span
    interval: Span
    is_range: bool
    wins: int
    pairs: int
    rounds: float

    @property
    def is_shown(self) -> bool:
        return self.interval.low > 1 and self.ratio.low > _LEAST_LEAD

    @property
    def has_a_winner(self) -> bool:
        """Whether a lead is shown for either of the two."""
        return self.is_shown or (self.interval.high < 1 and self.ratio.high < 1 / _LEAST_LEAD)

    @property
    def has_few_rounds(self) -> bool:
        """Whether the interval takes no account of noise, since too few rounds were run."""
        return self.rounds < LEAST_ROUNDS and (self.is_range or self.pairs == 1)


def lead_of(first: Column, second: Column) -> Lead:
    sides = zip(paired(first), paired(second), strict=True)
    timed = (_pair(ours, theirs) for ours, theirs in sides if not ours.untimed + theirs.untimed)
    # Two time-outs are a tie, which says nothing about the ratio.
    pairs = [each for each in timed if each.ratio != UNKNOWN]
    whole = _lead(pairs)
    if whole.has_a_winner:
        return whole
    # One weak bound can hide a plain lead on all the other pairs. But a contender gets no lead from
    # leaving out its own time-outs.
    part = _lead([each for each in pairs if each.ratio.is_exact])
    winner = first if part.is_shown else second
    is_fair = sum(bool(each.time_outs) for each in paired(winner)) == ties(first, second)
    return part if part.has_a_winner and is_fair else whole


def paired(column: Column) -> list[Column]:
    """The contender's side of each pair."""
    if len(column.by_puzzle) > 1:
        return [Column([seeds]) for seeds in column.by_puzzle]
    return [Column([[each]]) for each in column.measurements]


def ties(first: Column, second: Column) -> int:
    """The number of pairs in which both timed out."""
    sides = zip(paired(first), paired(second), strict=True)
    return sum(bool(ours.time_outs and theirs.time_outs) for ours, theirs in sides)


def _pair(ours: Column, theirs: Column) -> _Pair:
    ratio = theirs.mean().span.over(ours.mean().span)
    decided = (each for each in (*ours.measurements, *theirs.measurements) if each.decided)
    rounds = min((len(each.samples) or 1 for each in decided), default=math.inf)
    if rounds < LEAST_ROUNDS:
        return _Pair(ratio, ratio, rounds)
    our, their = (mean_span(list(map(_by_rounds, side.measurements))) for side in (ours, theirs))
    low, high = their.over(our)
    return _Pair(ratio, Span(low / _STEADY_ERROR, high * _STEADY_ERROR), rounds)


def _by_rounds(measurement: Measurement) -> Span:
    """The interval for the median of the rounds, from their ranks as in the sign test.

    That has 95% confidence from six rounds on. With three it is their range, and a ratio that sets
    one contender's slowest round against the other's fastest then has 95% at each end.
    """
    if (time := time_of(measurement)).bound:
        return time.span
    rounds = sorted(map(measurement.raced, measurement.samples))
    rank = max(1, math.floor((len(rounds) + 1) / 2 - 0.98 * math.sqrt(len(rounds))))
    high = min(rounds[-rank], _HICCUP * median(rounds))
    # The time is the median build plus the median search, which may lie just outside.
    return Span(min(rounds[rank - 1], time.seconds), max(high, time.seconds))


def _lead(pairs: Sequence[_Pair]) -> Lead:
    if not pairs:
        return Lead(UNKNOWN, UNKNOWN, False, 0, 0, math.inf)
    ratios = [each.ratio for each in pairs]
    lows, highs = zip(*(each.interval for each in pairs), strict=True)
    in_range = Lead(
        ratio=mean_span(ratios),
        interval=Span(min(lows), max(highs)),
        is_range=len(pairs) > 1,
        wins=sum(each.low > 1 for each in ratios),
        pairs=len(pairs),
        rounds=min(each.rounds for each in pairs),
    )
    if len(pairs) < _LEAST_FOR_STUDENT:
        return in_range
    low = _lower_limit([each.low for each in ratios])
    inverse = _lower_limit([1 / each.high for each in ratios])
    interval = Span(low, 1 / inverse if inverse else math.inf)
    student = in_range._replace(interval=interval, is_range=False)
    # Ratios as far apart as 10 and 10,000 give an interval that reaches below every one of them.
    return in_range if in_range.has_a_winner and not student.has_a_winner else student


def _lower_limit(ratios: Sequence[float]) -> float:
    """The lower end of Student's interval for the geometric mean, or 0 if a ratio may be 0."""
    if not all(ratios):
        return 0.0
    logs = list(map(math.log, ratios))
    return math.exp(fmean(logs) - _students_t(len(logs) - 1) * stdev(logs) / math.sqrt(len(logs)))


def _students_t(freedom: int) -> float:
    """The 97.5% quantile of Student's t, which the standard library lacks.

    This is Fisher's expansion in the inverse of the degrees of freedom. From three of those on, it
    is within 0.01 of the truth.
    """
    terms = (1.95996, 2.37227, 2.82250, 2.55585, 1.58953)
    return sum(term / math.pow(freedom, power) for power, term in enumerate(terms))
