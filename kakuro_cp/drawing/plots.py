"""The comparison's plots: bars for one puzzle, or a cactus plot and a scatter of two contenders."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from statistics import median
from typing import TYPE_CHECKING

from kakuro_cp.drawing.figures import file_content, new_figure, own_style
from kakuro_cp.escaping import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Timings = Mapping[str, Sequence[tuple[float, bool]]]
"""By contender, each run's seconds and whether it had a verdict."""

_LONGEST_NAME = 48
_SHORTEST_TIME = 1e-6


@own_style()
def comparison_plot(
    timings: Timings,
    note: str,
    kind: str,
    limit: float | None = None,
    verdicts: Mapping[str, str] | None = None,
) -> bytes:
    """`verdicts` has a word for each contender, if there was only one puzzle."""
    one_puzzle = bool(verdicts)
    limit = limit if limit and math.isfinite(limit) else None
    has_scatter = len(timings) > 1 and not one_puzzle
    height = 110 + 30 * len(timings) if one_puzzle else 360
    figure = new_figure(800 if has_scatter else 560, height)
    first = figure.add_subplot(1, 2 if has_scatter else 1, 1)
    if verdicts:
        _bars(first, timings, limit, verdicts)
    else:
        _cactus(first, timings, limit)
    if has_scatter:
        _scatter(figure.add_subplot(1, 2, 2), timings, limit)
    figure.supxlabel(note, size=7, parse_math=False)
    figure.set_layout_engine("constrained")
    return file_content([figure], kind)


def _label(name: str) -> str:
    """A program's command is the user's text, in which matplotlib must see no mathematics."""
    text = printable(name if len(name) <= _LONGEST_NAME else f"{name[:20]}...{name[-25:]}")
    if name.startswith("program:"):
        text += " (whole process)"
    return text.replace("$", r"\$")


def _mark_limit(axes: "Axes", limit: float | None, directions: str) -> None:
    for direction in directions if limit else "":
        line = axes.axhline if direction == "y" else axes.axvline
        label = f"time limit, {limit:g} s" if direction == directions[0] else None
        line(limit or 0, color="firebrick", linestyle=":", linewidth=1, label=label)


def _bars(axes: "Axes", timings: Timings, limit: float | None, verdicts: Mapping[str, str]) -> None:
    """A bar is the median over the seeds, and each seed is a dot."""
    for place, (name, runs) in enumerate(timings.items()):
        seconds = [max(time, _SHORTEST_TIME) for time, _ in runs]
        decided = sum(finished for _, finished in runs)
        if not decided and verdicts[name] != "time-out":
            axes.text(
                0.02, place, verdicts[name], va="center", transform=axes.get_yaxis_transform()
            )
            continue
        colour, hatch = ("#7aa6d6", None) if decided == len(runs) else ("#dddddd", "//")
        axes.barh(place, median(seconds), 0.6, color=colour, hatch=hatch, edgecolor="grey")
        text = f"{float(f'{1000 * median(seconds):.3g}'):,g} ms"
        if len(runs) > 1:
            axes.plot(seconds, [place] * len(runs), ".", color="black", markersize=4)
        if decided < len(runs):
            text = f"{decided} of {len(runs)} decided" if decided else "time-out"
        axes.annotate(text, (max(seconds), place), (5, 0), textcoords="offset points", va="center")
    times = [max(time, _SHORTEST_TIME) for runs in timings.values() for time, _ in runs]
    axes.set(xscale="log", xlim=(min(times) / 4, 20 * max(*times, limit or 0)), xlabel="seconds")
    axes.set_yticks(range(len(timings)), list(map(_label, timings)))
    axes.set(title="Shorter is better", ylim=(len(timings) - 0.4, -0.6))
    _mark_limit(axes, limit, "x")
    if limit:
        axes.get_figure().legend(fontsize=8, loc="upper right")  # type: ignore[union-attr]


def _cactus(axes: "Axes", timings: Timings, limit: float | None) -> None:
    total = 0
    for name, runs in timings.items():
        total = len(runs)
        seconds = sorted(time for time, finished in runs if finished)
        label = f"{_label(name)} ({len(seconds)} of {total})"
        marker = "." if total < 100 else None
        style = "-" if name.startswith("dfs") else "--"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, linestyle=style, label=label)
    _mark_limit(axes, limit, "y")
    axes.set(yscale="log", xlabel="puzzles decided, fastest first", ylabel="seconds for one puzzle")
    axes.set(title="Lower and longer is better", xlim=(0, total * 1.02 + 0.5))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8)


def _scatter(axes: "Axes", timings: Timings, limit: float | None) -> None:
    """The first contender against the first of another engine, or else against the second."""
    one, *others = timings
    other = next((n for n in others if n.split(":")[0] != one.split(":")[0]), others[0])
    pairs = list(zip(timings[one], timings[other], strict=True))
    for decided, marker, label in ((True, "o", "both decided"), (False, "x", "a verdict missing")):
        if points := [(x[0], y[0]) for x, y in pairs if (x[1] and y[1]) == decided]:
            xs, ys = zip(*points, strict=True)
            axes.scatter(xs, ys, s=16, marker=marker, alpha=0.6, label=label)
    times = [time for pair in pairs for time, _ in pair if time] or [_SHORTEST_TIME]
    span = (min(times) / 2, max(times) * 2)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal time")
    if limit and limit < span[1]:
        _mark_limit(axes, limit, "xy")
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span)
    across, up = (textwrap.fill(f"{_label(name)}, seconds", 50) for name in (one, other))
    axes.set(xlabel=across, ylabel=up)
    axes.set_title("Below the line, the one at the side is faster")
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8)
