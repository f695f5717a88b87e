"""The comparison's plots: a cactus plot, and CP-SAT against the DFS."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kakuro_cp.drawing.figures import file_content, new_figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Timings = Mapping[str, Sequence[tuple[float, bool]]]
"""By contender, each puzzle's seconds and whether it had a verdict."""


def comparison_plot(timings: Timings, note: str, kind: str) -> bytes:
    figure = new_figure(800, 360)
    left, right = figure.subplots(1, 2)
    _cactus(left, timings)
    _scatter(right, timings)
    figure.supxlabel(note, size=8, parse_math=False)
    figure.set_layout_engine("constrained")
    return file_content([figure], kind)


def _cactus(axes: "Axes", timings: Timings) -> None:
    total = 0
    for name, runs in timings.items():
        total = len(runs)
        seconds = sorted(time for time, finished in runs if finished)
        label = f"{name} ({len(seconds)} of {total})"
        marker = "." if total < 100 else None
        style = "-" if name.startswith("dfs") else "--"
        axes.plot(range(1, len(seconds) + 1), seconds, marker=marker, linestyle=style, label=label)
    axes.set(yscale="log", xlabel="puzzles decided, fastest first", ylabel="seconds for one puzzle")
    axes.set(title="Lower and longer is better", xlim=(0, total * 1.02 + 0.5))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8)


def _scatter(axes: "Axes", timings: Timings) -> None:
    """The first contender of each engine."""
    cpsat, dfs = (next((n for n in timings if n.startswith(e)), None) for e in ("cpsat", "dfs"))
    if cpsat is None or dfs is None:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "The scatter needs a CP-SAT and a DFS contender.", ha="center")
        return
    pairs = list(zip(timings[cpsat], timings[dfs], strict=True))
    for decided, marker, label in ((True, "o", "both decided"), (False, "x", "a time-out")):
        if points := [(x[0], y[0]) for x, y in pairs if (x[1] and y[1]) == decided]:
            xs, ys = zip(*points, strict=True)
            axes.scatter(xs, ys, s=16, marker=marker, alpha=0.6, label=label)
    times = [time for pair in pairs for time, _ in pair]
    span = (max(min(times), 1e-7) / 2, max(times) * 2)
    axes.plot(span, span, color="grey", linewidth=0.8, label="equal time")
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, title="Below the line, the DFS wins")
    axes.set(xlabel=f"{cpsat}, seconds", ylabel=f"{dfs}, seconds")
    axes.grid(alpha=0.3)
    axes.legend(fontsize=8, loc="upper left")
