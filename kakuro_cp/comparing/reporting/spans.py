"""Times and ratios of which only a bound may be known."""

import math
from collections.abc import Sequence
from statistics import geometric_mean
from typing import Literal, NamedTuple

from kakuro_cp.wording.words import duration


class Span(NamedTuple):
    """A positive number that lies between two ends. An end that is not known is 0 or infinity."""

    low: float
    high: float

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    def over(self, other: "Span") -> "Span":
        return Span(self.low / other.high, self.high / other.low if other.low else math.inf)


UNKNOWN = Span(0, math.inf)


def mean_span(spans: Sequence[Span]) -> Span:
    """The geometric mean. It has an end only if every one of the spans has that end."""
    lows, highs = [each.low for each in spans], [each.high for each in spans]
    low = geometric_mean(lows) if all(lows) else 0.0
    return Span(low, math.inf if math.inf in highs else geometric_mean(highs))


class Time(NamedTuple):
    """A time in seconds. With a `bound`, the true time is more than this, less, or either."""

    seconds: float
    bound: Literal["", ">", "<", "~"] = ""

    def __str__(self) -> str:
        return self.bound + duration(self.seconds)

    @property
    def span(self) -> Span:
        low = 0 if self.bound in ("<", "~") else self.seconds
        return Span(low, math.inf if self.bound in (">", "~") else self.seconds)


def factor(ratio: float) -> str:
    """A ratio, with only as many digits as timings are good for."""
    if ratio < 0.1:
        return f"{ratio:.{1 - math.floor(math.log10(ratio))}f}"
    return f"{ratio:.2f}" if ratio < 1.5 else f"{ratio:.1f}" if ratio < 10 else f"{ratio:.0f}"


def factors(span: Span) -> str:
    """Those ends of a ratio that are known, in words. It is empty if neither is."""
    if span.high == math.inf:
        return f"at least {factor(span.low)}" if span.low else ""
    if not span.low:
        return f"at most {factor(span.high)}"
    return " to ".join(dict.fromkeys(map(factor, span)))
