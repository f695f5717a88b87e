"""The plots of a comparison: bars, a cactus plot with a scatter, or time against size."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from statistics import median
from typing import TYPE_CHECKING, NamedTuple

from kakuro_cp.comparing.contenders import time_kind
from kakuro_cp.drawing.figures import file_content, new_figure, own_style
from kakuro_cp.wording.escaping import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LONGEST_NAME = 48
_SHORTEST_TIME = 1e-6
_MOST_NAMED_SIZES = 12
_MARKERS = "os^Dv<>p"


class Timing(NamedTuple):
    """One run. If it neither decided nor timed out, it had a fault, such as a crash.

    The time of a run with a fault is drawn only in the scatter plot, as a missing verdict.
    """

    seconds: float
    is_decided: bool
    is_timed_out: bool


Timings = Mapping[str, Sequence[Timing]]
"""By contender."""


class Group(NamedTuple):
    title: str
    cells: float
    timings: Timings


@own_style()
def plot_of_one(
    timings: Timings, verdicts: Mapping[str, str], note: str, kind: str, limit: float | None
) -> bytes:
    figure = new_figure(560, 110 + 30 * len(timings))
    _bars(figure.add_subplot(), timings, verdicts, _if_reached(limit, [timings]))
    return _finished(figure, note, kind)


@own_style()
def plot_of_many(timings: Timings, note: str, kind: str, limit: float | None) -> bytes:
    panels = 2 if len(timings) > 1 else 1
    figure = new_figure(800 if panels == 2 else 560, 400)
    limit = _if_reached(limit, [timings])
    _cactus(figure.add_subplot(1, panels, 1), timings, limit)
    if panels == 2:
        _scatter(figure.add_subplot(1, panels, 2), timings, limit)
    return _finished(figure, note, kind)


@own_style()
def plot_by_group(
    groups: Sequence[Group], by: str, note: str, kind: str, limit: float | None
) -> bytes:
    """A line through each contender's medians, with a dot for each puzzle."""
    figure = new_figure(560, 440)
    axes = figure.add_subplot()
    if by == "size":
        groups = sorted(groups, key=lambda group: group.cells)
    places = [max(1, group.cells) if by == "size" else at for at, group in enumerate(groups)]
    for name, marker in zip(groups[0].timings, cycle(_MARKERS), strict=False):
        times = {
            index: seconds
            for index, group in enumerate(groups)
            if (seconds := _seconds(group.timings[name]))
        }
        xs, medians = [places[index] for index in times], list(map(median, times.values()))
        (line,) = axes.plot(xs, medians, marker=marker, label=_label(name))
        for x, seconds in zip(xs, times.values(), strict=True):
            axes.plot([x] * len(seconds), seconds, ".", color=line.get_color(), alpha=0.3)
    axes.set(title=f"Median time by {by}", yscale="log", ylabel="seconds")
    if by == "size":
        axes.set(xscale="log", xlabel="white cells")
        if len(groups) <= _MOST_NAMED_SIZES:
            axes.set_xticks(places, [f"{each.cells:.0f}\n{each.title}" for each in groups])
            axes.set_xticks([], minor=True)
    else:
        axes.set_xticks(places, [textwrap.fill(_label(each.title), 18) for each in groups])
    _mark_limit(axes, _if_reached(limit, [group.timings for group in groups]), "y")
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.24), ncols=2)
    return _finished(figure, note, kind)


def _finished(figure: "Figure", note: str, kind: str) -> bytes:
    figure.supxlabel(note, size=7, parse_math=False)
    figure.set_layout_engine("constrained")
    return file_content([figure], kind)


def _seconds(runs: Iterable[Timing]) -> list[float]:
    """The times of the runs without a fault, raised above 0 for a logarithmic axis."""
    return [max(run.seconds, _SHORTEST_TIME) for run in runs if run.is_decided or run.is_timed_out]


def _if_reached(limit: float | None, timings: Iterable[Timings]) -> float | None:
    """The time limit if some run reached it. Otherwise None, as it would only stretch the axis."""
    runs = (run for each in timings for column in each.values() for run in column)
    return limit if any(run.is_timed_out for run in runs) else None


def _label(name: str) -> str:
    """A contender's name for a plot.

    Dollar signs are escaped, or matplotlib would set mathematics.
    """
    text = printable(name if len(name) <= _LONGEST_NAME else f"{name[:20]}...{name[-25:]}")
    if kind := time_kind(name):
        text += f" ({kind})"
    return text.replace("$", r"\$")


def _mark_limit(axes: "Axes", limit: float | None, directions: str) -> None:
    if not limit:
        return
    for direction in directions:
        line = axes.axhline if direction == "y" else axes.axvline
        label = f"time limit, {limit:g} s" if direction == directions[0] else None
        line(limit, color="firebrick", linestyle=":", linewidth=1, label=label)


def _bars(axes: "Axes", timings: Timings, verdicts: Mapping[str, str], limit: float | None) -> None:
    """A bar is the median over the seeds, and each seed is a dot."""
    for place, (name, runs) in enumerate(timings.items()):
        if not (seconds := _seconds(runs)):
            across = axes.get_yaxis_transform()
            axes.text(0.02, place, verdicts[name], va="center", transform=across)
            continue
        decided = sum(run.is_decided for run in runs)
        colour, hatch = ("#7aa6d6", None) if decided == len(runs) else ("#dddddd", "//")
        axes.barh(place, median(seconds), 0.6, color=colour, hatch=hatch, edgecolor="grey")
        milliseconds = float(f"{1000 * median(seconds):.3g}")
        text = f"{milliseconds:,g} ms"
        if len(runs) > 1:
            axes.plot(seconds, [place] * len(seconds), ".", color="black", markersize=4)
        if decided < len(runs):
            text = f"{decided} of {len(runs)} decided" if decided else "time-out"
        axes.annotate(text, (max(seconds), place), (5, 0), textcoords="offset points", va="center")
    times = [time for runs in timings.values() for time in _seconds(runs)] or [1.0]
    # The labels stand to the right of the bars, and need a fifth of the axis.
    left = min(times) / 2
    right = max(times) * max(2, (max(times) / left) ** 0.25)
    axes.set(xscale="log", xlim=(left, right), xlabel="seconds")
    axes.set_yticks(range(len(timings)), list(map(_label, timings)))
    axes.set(title="Time by solver", ylim=(len(timings) - 0.4, -0.6))
    _mark_limit(axes, limit, "x")
    if limit:
        axes.get_figure().legend(fontsize=8, loc="upper right")  # type: ignore[union-attr]


def _cactus(axes: "Axes", timings: Timings, limit: float | None) -> None:
    total = max(map(len, timings.values()))
    for name, runs in timings.items():
        seconds = sorted(run.seconds for run in runs if run.is_decided)
        label = _label(name)
        if len(seconds) < total:
            label += f" ({len(seconds)} of {total})"
        marker = "." if total < 100 else None
        style = "-" if name.startswith("dfs") else "--"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, linestyle=style, label=label)
    _mark_limit(axes, limit, "y")
    axes.set(yscale="log", xlabel="puzzles decided, fastest first", ylabel="seconds for one puzzle")
    axes.set(title="Time per puzzle", xlim=(0, total * 1.02 + 0.5))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8, loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=2)


def _scatter(axes: "Axes", timings: Timings, limit: float | None) -> None:
    """Plot the first contender's times against those of the first that uses another engine.

    If all use the same engine, the second contender is taken.
    """
    one, *others = timings
    other = next((n for n in others if n.split(":")[0] != one.split(":")[0]), others[0])
    pairs = list(zip(timings[one], timings[other], strict=True))
    for decided, marker, label in ((True, "o", "both decided"), (False, "x", "a verdict missing")):
        if alike := [(x, y) for x, y in pairs if (x.is_decided and y.is_decided) == decided]:
            xs, ys = [x.seconds for x, _ in alike], [y.seconds for _, y in alike]
            axes.scatter(xs, ys, s=16, marker=marker, alpha=0.6, label=label)
    times = [run.seconds for pair in pairs for run in pair if run.seconds] or [_SHORTEST_TIME]
    span = (min(times) / 2, max(times) * 2)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal time")
    if limit and limit < span[1]:
        _mark_limit(axes, limit, "xy")
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, title="Puzzle by puzzle")
    axes.set_xlabel(textwrap.fill(f"{_label(one)}, seconds", 50))
    axes.set_ylabel(textwrap.fill(f"{_label(other)}, seconds", 50))
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8)
