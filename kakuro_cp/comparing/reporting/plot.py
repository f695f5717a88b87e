"""Chooses and draws the plot that suits a comparison."""

from collections.abc import Sequence
from statistics import median

from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.reporting import charts
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of, grouped


def plot_of(puzzles: Sequence[Compared], by: str | None, limit: float | None, kind: str) -> bytes:
    if by in ("size", "grade", "folder"):
        groups = [
            charts.Group(title, median(each.cells for each in group), _timings(columns_of(group)))
            for title, group in grouped(puzzles, by)
        ]
        return charts.plot_by_group(groups, by, machine(), kind, limit)
    columns = columns_of(puzzles)
    if len(puzzles) == 1:
        verdicts = {name: column.measurements[-1].verdict for name, column in columns.items()}
        return charts.plot_of_one(_timings(columns), verdicts, machine(), kind, limit)
    return charts.plot_of_many(_timings(columns), machine(), kind, limit)


def _timings(columns: dict[str, Column]) -> charts.Timings:
    return {
        name: [
            charts.Timing(each.raced_seconds, each.decided, each.verdict == "time-out")
            for each in column.measurements
        ]
        for name, column in columns.items()
    }
