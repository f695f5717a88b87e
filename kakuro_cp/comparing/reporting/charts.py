"""The plot that suits a comparison: bars, a cactus plot with a scatter, or time by group."""

import textwrap
from collections.abc import Sequence
from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING

from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of, grouped, time_of
from kakuro_cp.drawing.figures import file_content, new_figure, own_style
from kakuro_cp.wording.escaping import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LONGEST_NAME = 48
_MOST_NAMED_SIZES = 12
_MARKERS = "os^Dv<>p"


@own_style()
def plot_of(puzzles: Sequence[Compared], by: str | None, limit: float | None, kind: str) -> bytes:
    columns = columns_of(puzzles)
    # A limit that no run has reached would only stretch the axis.
    limit = limit if any(column.time_outs for column in columns) else None
    if by in ("size", "grade", "folder"):
        figure = new_figure(560, 440)
        _by_group(figure.add_subplot(), puzzles, by, limit)
    elif len(puzzles) == 1:
        figure = new_figure(560, 110 + 30 * len(columns))
        _bars(figure.add_subplot(), columns, limit)
        if limit:
            figure.legend(fontsize=8, loc="upper right")
    else:
        panels = min(len(columns), 2)
        figure = new_figure(800 if panels == 2 else 560, 400)
        _cactus(figure.add_subplot(1, panels, 1), columns, limit)
        if panels == 2:
            _scatter(figure.add_subplot(1, panels, 2), columns, limit)
    figure.supxlabel(machine(), size=7, parse_math=False)
    figure.set_layout_engine("constrained")
    return file_content([figure], kind)


def _by_group(axes: "Axes", puzzles: Sequence[Compared], by: str, limit: float | None) -> None:
    """A line through each contender's geometric means, with a dot for each puzzle."""
    groups = [
        (median(each.cells for each in group), title, columns_of(group))
        for title, group in grouped(puzzles, by)
    ]
    if by == "size":
        groups.sort(key=lambda group: group[0])
    places = [max(1, cells) if by == "size" else at for at, (cells, _, _) in enumerate(groups)]
    rows = zip(*(columns for _, _, columns in groups), strict=True)
    for whole, row, marker in zip(columns_of(puzzles), rows, cycle(_MARKERS), strict=False):
        timed = [(place, each) for place, each in zip(places, row, strict=True) if each.times]
        xs, means = [place for place, _ in timed], [each.mean().seconds for _, each in timed]
        (line,) = axes.plot(xs, means, marker=marker, label=_label(whole))
        for place, each in timed:
            seconds = [time.seconds for time in each.times]
            axes.plot([place] * len(seconds), seconds, ".", color=line.get_color(), alpha=0.3)
    axes.set(title=f"Time by {by}, as geometric means", yscale="log", ylabel="seconds")
    if by == "size":
        axes.set(xscale="log", xlabel="white cells")
        if len(groups) <= _MOST_NAMED_SIZES:
            axes.set_xticks(places, [f"{cells:.0f}\n{title}" for cells, title, _ in groups])
            axes.set_xticks([], minor=True)
    else:
        axes.set_xticks(places, [textwrap.fill(_plain(title), 18) for _, title, _ in groups])
    _mark_limit(axes, limit, "y")
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.24), ncols=2)


def _label(column: Column) -> str:
    marks = [column.mark] if column.mark else []
    if (wrong := column.faults.count("wrong")) and len(column.by_puzzle) > 1:
        marks.append(f"{wrong} wrong")
    return _plain(column.name) + (f" ({', '.join(marks)})" if marks else "")


def _plain(name: str) -> str:
    """A user's text for a plot. Dollar signs are escaped, or matplotlib would set mathematics."""
    text = printable(name if len(name) <= _LONGEST_NAME else f"{name[:20]}...{name[-25:]}")
    return text.replace("$", r"\$")


def _mark_limit(axes: "Axes", limit: float | None, directions: str) -> None:
    if not limit:
        return
    for direction in directions:
        line = axes.axhline if direction == "y" else axes.axvline
        label = f"time limit, {limit:g} s" if direction == directions[0] else None
        line(limit, color="firebrick", linestyle=":", linewidth=1, label=label)


def _bars(axes: "Axes", columns: Sequence[Column], limit: float | None) -> None:
    """A bar is the geometric mean over the seeds, and each seed is a dot."""
    for place, column in enumerate(columns):
        if column.faults:
            across = axes.get_yaxis_transform()
            axes.text(0.02, place, column.faults[0], va="center", transform=across)
            continue
        mean, seconds = column.mean(), [time.seconds for time in column.times]
        colour, hatch = ("#dddddd", "//") if column.time_outs else ("#7aa6d6", None)
        axes.barh(place, mean.seconds, 0.6, color=colour, hatch=hatch, edgecolor="grey")
        text = str(mean)
        if len(seconds) > 1:
            axes.plot(seconds, [place] * len(seconds), ".", color="black", markersize=4)
        if column.time_outs:
            text = f"{column.decided} of {len(seconds)} decided" if column.decided else "time-out"
        axes.annotate(text, (max(seconds), place), (5, 0), textcoords="offset points", va="center")
    times = [time.seconds for column in columns for time in column.times] or [1.0]
    # The labels stand to the right of the bars, and need a fifth of the axis.
    left = min(times) / 2
    right = max(times) * max(2, (max(times) / left) ** 0.25)
    axes.set(xscale="log", xlim=(left, right), xlabel="seconds")
    axes.set_yticks(range(len(columns)), list(map(_label, columns)))
    axes.set(title="Time by solver", ylim=(len(columns) - 0.4, -0.6))
    _mark_limit(axes, limit, "x")


def _cactus(axes: "Axes", columns: Sequence[Column], limit: float | None) -> None:
    total = len(columns[0].measurements)
    for column in columns:
        seconds = sorted(time_of(each).seconds for each in column.measurements if each.decided)
        label = _label(column)
        if len(seconds) < total:
            label += f" ({len(seconds)} of {total})"
        marker = "." if total < 100 else None
        style = "-" if column.family == "dfs" else "--"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, linestyle=style, label=label)
    _mark_limit(axes, limit, "y")
    axes.set(yscale="log", xlabel="puzzles decided, fastest first", ylabel="seconds for one puzzle")
    axes.set(title="Time per puzzle", xlim=(0, total * 1.02 + 0.5))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2)


def _scatter(axes: "Axes", columns: Sequence[Column], limit: float | None) -> None:
    """Plot the first contender's times against those of the first that uses another engine.

    If all use the same engine, the second contender is taken.
    """
    one, *others = columns
    other = next((each for each in others if each.family != one.family), others[0])
    points: dict[tuple[str, str], list[tuple[float, float]]] = {}
    for x, y in zip(one.measurements, other.measurements, strict=True):
        kind = ("both decided", "o") if x.decided and y.decided else ("a verdict missing", "x")
        if "wrong" in (x.status, y.status):
            kind = ("a wrong answer", "v")
        points.setdefault(kind, []).append((time_of(x).seconds, time_of(y).seconds))
    for (label, marker), alike in points.items():
        xs, ys = zip(*alike, strict=True)
        axes.scatter(xs, ys, s=16, marker=marker, alpha=0.6, label=label)
    times = [time for alike in points.values() for point in alike for time in point]
    span = (min(times) / 2, max(times) * 2)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal time")
    if limit and limit < span[1]:
        _mark_limit(axes, limit, "xy")
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, title="Puzzle by puzzle")
    axes.set_xlabel(textwrap.fill(f"{_label(one)}, seconds", 50))
    axes.set_ylabel(textwrap.fill(f"{_label(other)}, seconds", 50))
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8)
