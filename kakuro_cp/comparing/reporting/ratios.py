"""Ratios and their intervals, as the cells of a table."""

import math
from collections.abc import Sequence

from kakuro_cp.comparing.reporting.columns import Column
from kakuro_cp.comparing.reporting.leads import Lead, lead_of
from kakuro_cp.comparing.reporting.ranking import ranked
from kakuro_cp.comparing.reporting.spans import factor, factors
from kakuro_cp.wording.tabulate import Rows


class Ratios:
    """For each pair, the second's time over the first's. Each list starts with its heading.

    There is no ratio for None, or if one of the two has failed.
    """

    def __init__(self, pairs: Sequence[tuple[Column, Column] | None]) -> None:
        self._are_bases = [pair is not None and pair[0] is pair[1] for pair in pairs]
        self._leads = [
            None if not pair or any(each.has_failed for each in pair) else lead_of(*pair)
            for pair in pairs
        ]

    @classmethod
    def to_the_best(cls, columns: Sequence[Column], reference: str | None) -> "Ratios":
        """Each contender's ratio to the reference, or else to the best of them."""
        order = ranked(columns, reference)
        return cls([(order[0], each) if each in order else None for each in columns])

    def ratios(self) -> list[str]:
        cells = zip(self._leads, self._are_bases, strict=True)
        return ["ratio", *("1.00x" if is_base else _ratio(lead) for lead, is_base in cells)]

    def intervals(self) -> list[str]:
        cells = zip(self._leads, self._are_bases, strict=True)
        leads = [None if is_base else lead for lead, is_base in cells]
        are_ranges = {lead.is_range for lead in leads if lead and lead.pairs} == {True}
        heading = "range" if are_ranges else "95% interval"
        return [heading, *(_interval(lead, marks_a_range=not are_ranges) for lead in leads)]

    def wins(self) -> list[str]:
        cells = (f"{x.wins} of {x.pairs}" if x and x.pairs else "-" for x in self._leads)
        return ["behind on", *cells]

    def beside(self, rows: Rows, with_intervals: bool) -> Rows:
        """The table with further columns. It has a row for each pair."""
        added = [self.ratios(), self.intervals()] if with_intervals else [self.ratios()]
        return [[*row, *cells] for row, *cells in zip(rows, *added, strict=True)]


def against_the_best(columns: Sequence[Column], reference: str | None) -> Rows:
    """How far each contender is behind. With only two, the finding has said that already."""
    if len(order := ranked(columns, reference)) < 3 or not any(each.decided for each in order):
        return []
    best, *others = order
    ratios = Ratios([(best, each) for each in others])
    names = [f"against {best.name}", *(each.label for each in others)]
    cells = zip(names, ratios.ratios(), ratios.intervals(), ratios.wins(), strict=True)
    return list(map(list, cells))


def _ratio(lead: Lead | None) -> str:
    """The ratio is marked if it is only a bound."""
    low, high = lead.ratio if lead else (0, math.inf)
    if low:
        return f"{'' if low == high else '>'}{factor(low)}x"
    return "-" if high == math.inf else f"<{factor(high)}x"


def _interval(lead: Lead | None, marks_a_range: bool) -> str:
    if not lead or (lead.has_few_rounds and lead.pairs == 1):
        return "-"
    ends = factors(lead.interval)
    return f"{ends} (range)" if ends and lead.is_range and marks_a_range else ends or "-"
