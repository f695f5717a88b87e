"""Puts a comparison's report together: its finding, the table that suits it, and its method."""

import textwrap
from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from kakuro_cp.comparing.compare import Setup
from kakuro_cp.comparing.reporting import summaries
from kakuro_cp.comparing.reporting.columns import Compared, columns_of, grouped, slowest
from kakuro_cp.comparing.reporting.finding import finding
from kakuro_cp.comparing.reporting.method import method
from kakuro_cp.comparing.reporting.ratios import Ratios, against_the_best
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.tabulate import WIDTH, Rows, aligned, heading
from kakuro_cp.wording.words import counted

# Up to this many puzzles get a row each.
_FEW = 12
_ROOM_FOR_NAMES = 14


class CompareReport:
    def __init__(
        self,
        puzzles: Sequence[Compared],
        setup: Setup,
        by: str | None,
        with_stats: bool,
        reference: str | None = None,
    ) -> None:
        self._puzzles, self._setup, self._with_stats = puzzles, setup, with_stats
        self._by = by or ("puzzle" if 1 < len(puzzles) <= _FEW else "")
        self._columns, self._reference = columns_of(puzzles), reference

    def table(self, with_intervals: bool = False) -> Rows:
        """A terminal has no room for the intervals, which the text around the table gives."""
        if self._by:
            return summaries.by_group(self._puzzles, self._by, self._reference, with_intervals)
        is_one_run = len(self._puzzles) == 1 and self._setup.seeds == 1
        if is_one_run:
            rows = summaries.one_puzzle(self._puzzles[0])
        else:
            rows = summaries.by_contender(self._columns)
        if is_one_run and not with_intervals:
            return rows
        return Ratios.to_the_best(self._columns, self._reference).beside(rows, with_intervals)

    def text(self, with_table: bool = True) -> str:
        columns = self._columns
        blocks = [[_filled(finding(self._puzzles, self._reference))]]
        tables = [against_the_best(columns, self._reference)]
        if with_table:
            blocks.append(self._main_block())
            tables.append(summaries.spread_over_seeds(columns))
        if self._with_stats:
            more = (summaries.build_and_search, summaries.counters, summaries.model_sizes)
            tables += [table(columns) for table in more]
        blocks += [aligned(rows) for rows in tables if len(rows) > 1]
        blocks.append(
            [*map(_filled, method(self._setup, columns, self._reference, self._with_stats))]
        )
        return "\n\n".join(map("\n".join, blocks))

    def _main_block(self) -> list[str]:
        puzzles = self._puzzles
        if self._by:
            lines = self._with_short_headings(self.table())
            if len(grouped(puzzles, self._by)) < len(puzzles) * self._setup.seeds:
                lines.append("Each time is the geometric mean of its row.")
            return lines
        if len(puzzles) == 1:
            return [heading(puzzles[0].label), *aligned(self.table())]
        return [counted(len(puzzles), "puzzle"), *aligned(self.table()), *self._slowest_puzzles()]

    def _slowest_puzzles(self) -> Iterator[str]:
        for column in self._columns:
            if column.times:
                time, label = slowest(column, self._puzzles)
                yield printable(f"Worst for {column.name}: {label} ({time})")

    def _with_short_headings(self, rows: Rows) -> list[str]:
        """Align the table. Letters and a key replace contenders' names that are too wide."""
        headings, *body = rows
        _, *widths = (max(map(len, column)) + 1 for column in zip(*rows, strict=True))
        names = [column.label for column in self._columns]
        if sum(widths) + _ROOM_FOR_NAMES <= WIDTH or len(names) > len(ascii_uppercase):
            return aligned(rows)
        letters = dict(zip(names, ascii_uppercase, strict=False))
        key = [f"{letter}: {printable(name)}" for name, letter in letters.items()]
        return [*key, *aligned([[letters.get(each, each) for each in headings], *body])]


def _filled(paragraph: str) -> str:
    return textwrap.fill(
        printable(paragraph), WIDTH, break_on_hyphens=False, break_long_words=False
    )
