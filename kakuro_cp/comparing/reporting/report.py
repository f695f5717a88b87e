"""Puts a comparison's report together: the table that suits it, then its method and finding."""

import textwrap
from collections.abc import Sequence
from string import ascii_uppercase
from typing import NamedTuple

from kakuro_cp.comparing.contenders import time_kind, with_time_kind
from kakuro_cp.comparing.reporting import summaries
from kakuro_cp.comparing.reporting.columns import Compared, columns_of, grouped
from kakuro_cp.comparing.reporting.finding import finding, slowest_puzzles
from kakuro_cp.comparing.reporting.method import Setup
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.tabulate import WIDTH, Rows, aligned, heading
from kakuro_cp.wording.words import counted

# Up to this many puzzles get a row each.
_FEW = 12
_ROOM_FOR_NAMES = 8
_TIME_KINDS = {
    "solve only": "Solve only: the solver's own time, without our export and any flattening.",
    "whole process": "Whole process: start-up is included, so no ratio is drawn to the others.",
}


class CompareReport(NamedTuple):
    puzzles: Sequence[Compared]
    setup: Setup
    by: str | None
    with_stats: bool

    def table(self) -> Rows:
        if self._grouping():
            return summaries.by_group(self.puzzles, self._grouping())
        if len(self.puzzles) == 1 and self.setup.seeds == 1:
            return summaries.one_puzzle(self.puzzles[0])
        return summaries.by_contender(self.puzzles)

    def text(self) -> str:
        blocks = [self._main_block()]
        more = [summaries.spread_over_seeds(self.puzzles)]
        if self.with_stats:
            more.append(summaries.counters(self.puzzles))
        blocks += [aligned(rows) for rows in more if len(rows) > 1]
        return "\n\n".join([*map("\n".join, blocks), self.ending()])

    def ending(self) -> str:
        lines = []
        if any(column.time_outs for column in columns_of(self.puzzles).values()):
            lines.append("> marks a time-out, which counts at the time that it ran.")
        kinds = {time_kind(name) for name in columns_of(self.puzzles)}
        lines += [sentence for kind, sentence in _TIME_KINDS.items() if kind in kinds]
        method = self.setup.line()
        if self.with_stats:
            method = self.setup.in_full(self.puzzles[0].comparison)
        sentence = textwrap.fill(printable(finding(self.puzzles)), WIDTH, break_on_hyphens=False)
        return "\n".join([*lines, method, sentence])

    def _grouping(self) -> str:
        return self.by or ("puzzle" if 1 < len(self.puzzles) <= _FEW else "")

    def _main_block(self) -> list[str]:
        if by := self._grouping():
            lines = self._with_short_headings(self.table())
            is_median = len(grouped(self.puzzles, by)) < len(self.puzzles) * self.setup.seeds
            return [*lines, "Each time is the median of its row."] if is_median else lines
        if len(self.puzzles) == 1:
            return [heading(self.puzzles[0].label), *aligned(self.table())]
        worst = map(printable, slowest_puzzles(self.puzzles))
        return [counted(len(self.puzzles), "puzzle"), *aligned(self.table()), *worst]

    def _with_short_headings(self, rows: Rows) -> list[str]:
        """Align the table.

        If the contenders' names are too wide, letters and a key replace them.
        """
        headings, *body = rows
        _, *widths = (max(map(len, column)) + 1 for column in zip(*rows, strict=True))
        names = list(map(with_time_kind, columns_of(self.puzzles)))
        if sum(widths) + _ROOM_FOR_NAMES <= WIDTH or len(names) > len(ascii_uppercase):
            return aligned(rows)
        letters = dict(zip(names, ascii_uppercase, strict=False))
        key = [f"{letter}: {printable(name)}" for name, letter in letters.items()]
        return [*key, *aligned([[letters.get(each, each) for each in headings], *body])]
