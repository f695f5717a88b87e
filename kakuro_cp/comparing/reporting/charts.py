"""The plot that suits a comparison: bars, a cactus plot with a scatter, or time by group."""

import math
import re
import textwrap
from collections.abc import Sequence
from statistics import median
from typing import TYPE_CHECKING, Any

from kakuro_cp.comparing.environment import machine
from kakuro_cp.comparing.measurements import FAILURES
from kakuro_cp.comparing.reporting.columns import Column, Compared, columns_of, grouped, time_of
from kakuro_cp.comparing.reporting.ranking import leading_pair
from kakuro_cp.drawing.figures import file_content, new_figure, own_style
from kakuro_cp.wording.escaping import printable

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_LONGEST_NAME = 48
_MARKERS = "osDvP<>p"
_TIME_OUT: dict[str, Any] = {"marker": "^", "markerfacecolor": "white", "linestyle": ""}
# Sizes are named on the axis only if they are at least this share of its length apart.
_ROOM_FOR_A_SIZE = 0.09
_MOST_LEVEL_NAMES = 4


@own_style()
def plot_of(
    puzzles: Sequence[Compared],
    by: str | None,
    limit: float | None,
    kind: str,
    reference: str | None = None,
) -> bytes:
    columns = columns_of(puzzles)
    # A limit that no run has reached would only stretch the axis.
    limit = limit if any(column.time_outs for column in columns) else None
    is_grouped = by in ("size", "grade", "folder")
    is_bars = len(puzzles) == 1 and not is_grouped
    pair = [] if is_grouped or is_bars else _pair_to_plot(columns, reference)
    height = 120 + 30 * len(columns) if is_bars else 400 + 6 * len(columns)
    figure = new_figure(800 if pair else 560, height)
    figure.set_layout_engine("constrained")
    # The legend gets a row of its own, so that no label can print over it.
    body = figure.add_subfigure(figure.add_gridspec()[0])
    axes = body.add_subplot(1, 2 if pair else 1, 1)
    if by and is_grouped:
        _by_group(axes, puzzles, by)
    elif is_bars:
        _bars(axes, columns)
    else:
        _cactus(axes, columns)
    if limit:
        if not is_bars:
            axes.plot([], [], color="grey", label="time-out: the true time is greater", **_TIME_OUT)
        _mark_limit(axes, limit, "x" if is_bars else "y", f"time limit, {limit:g} s")
    if (legend := axes.get_legend_handles_labels())[0]:
        body.legend(*legend, fontsize=8, loc="outside lower center", ncols=2)
    if pair:
        _scatter(body.add_subplot(1, 2, 2), pair, limit)
    figure.supxlabel(machine(), size=7, parse_math=False)
    return file_content([figure], kind)


def _pair_to_plot(columns: Sequence[Column], reference: str | None) -> list[Column]:
    """The two that the finding compares. If it is about one program, that and the best other."""
    programs = [each for each in columns if each.family == "program"]
    pair = leading_pair(columns, reference)
    if len(programs) == 1 and not reference:
        others = [each for each in columns if each not in programs and not each.has_failed]
        pair = [*(pair or others)[:1], *programs]
    can_be_drawn = len(pair) == 2 and all(each.times and not each.has_failed for each in pair)
    return pair if can_be_drawn else []


def _by_group(axes: "Axes", puzzles: Sequence[Compared], by: str) -> None:
    """Each contender's geometric means, with a dot for each puzzle.

    Sizes and grades have an order, so a line joins their means. Folders have none.
    """
    groups = [
        (max(1, median(each.cells for each in group)), title, columns_of(group))
        for title, group in grouped(puzzles, by)
    ]
    if by == "size":
        groups.sort(key=lambda group: group[0])
    wholes = columns_of(puzzles)
    for number, whole in enumerate(wholes):
        # Side by side, the contenders' dots do not hide each other.
        shift = 0.5 * ((number + 0.5) / len(wholes) - 0.5)
        timed = [
            (cells if by == "size" else at + shift, columns[number])
            for at, (cells, _, columns) in enumerate(groups)
            if columns[number].times and not whole.has_failed
        ]
        colour, marker = f"C{number}", _MARKERS[number % len(_MARKERS)]
        places, means = [place for place, _ in timed], [each.mean().seconds for _, each in timed]
        exact = [at for at, (_, each) in enumerate(timed) if not each.time_outs]
        style = "" if by == "folder" else "-"
        look: dict[str, Any] = {"marker": marker, "linestyle": style, "markevery": exact}
        axes.plot(places, means, **_look(whole, colour, look))
        for place, each in timed:
            seconds = [time.seconds for time in each.times if time.bound != ">"]
            axes.plot([place] * len(seconds), seconds, ".", color=colour, alpha=0.3)
            if each.time_outs:
                axes.plot([place], [each.mean().seconds], color=colour, **_TIME_OUT)
    axes.set(title=f"Time by {by}, as geometric means", yscale="log", ylabel="seconds")
    if by == "size":
        _name_sizes(axes, [(cells, title) for cells, title, _ in groups])
    elif len(groups) <= _MOST_LEVEL_NAMES:
        titles = [_wrapped_path(_plain(title)) for _, title, _ in groups]
        axes.set_xticks(range(len(groups)), titles)
    else:
        titles = [_plain(title) for _, title, _ in groups]
        axes.set_xticks(range(len(groups)), titles, rotation=90, fontsize=8)
    axes.grid(alpha=0.3)


def _wrapped_path(path: str) -> str:
    """The path on lines that break after a separator, where they can."""
    spaced = re.sub(r"[/\\](?!\$)", "\\g<0> ", path.replace(" ", "\0"))
    return textwrap.fill(spaced, 20).replace(" ", "").replace("\0", " ")


def _name_sizes(axes: "Axes", sizes: list[tuple[float, str]]) -> None:
    """Name as many of the sizes as there is room for. Each has its white cells, in rising order."""
    axes.set(xscale="log", xlabel="white cells")
    room = _ROOM_FOR_A_SIZE * math.log(sizes[-1][0] / sizes[0][0])
    named = sizes[:1]
    for cells, title in sizes:
        if math.log(cells / named[-1][0]) > room:
            named.append((cells, title))
    axes.set_xticks([cells for cells, _ in named], [f"{n:.0f}\n{title}" for n, title in named])
    axes.set_xticks([], minor=True)


def _look(column: Column, colour: str, look: dict[str, Any]) -> dict[str, Any]:
    """A contender that has failed is only named in the legend, since its times mean nothing."""
    return {"label": _label(column), "color": colour} | ({"ls": ""} if column.has_failed else look)


def _label(column: Column) -> str:
    marks = [column.mark] if column.mark else []
    if len(column.by_puzzle) > 1:
        marks += [f"{n} {why}" for why in FAILURES if (n := column.untimed.count(why))]
        if not column.has_failed and column.decided < len(column.measurements):
            marks.append(f"{column.decided} of {len(column.measurements)} decided")
    return _plain(column.name) + (f" ({', '.join(marks)})" if marks else "")


def _plain(name: str) -> str:
    """A user's text for a plot. Dollar signs are escaped, or matplotlib would set mathematics."""
    text = printable(name if len(name) <= _LONGEST_NAME else f"{name[:20]}...{name[-25:]}")
    return text.replace("$", r"\$")


def _mark_limit(axes: "Axes", limit: float, direction: str, label: str | None = None) -> None:
    line = axes.axhline if direction == "y" else axes.axvline
    line(limit, color="firebrick", linestyle=":", linewidth=1, label=label, zorder=1)


def _space_ticks(axes: "Axes", factor: float) -> None:
    """On a time axis that spans only this small a factor, matplotlib's own labels would touch."""
    from matplotlib.ticker import LogLocator

    axes.tick_params(axis="x", which="minor", labelbottom=False)
    if factor < 100:
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        axes.xaxis.set_major_formatter("{x:g}")


def _bars(axes: "Axes", columns: Sequence[Column]) -> None:
    """A bar is the geometric mean over the seeds, and each seed is a dot."""
    # Text stands on white, so that it can be read where it crosses the time limit.
    text_style: dict[str, Any] = {"va": "center", "bbox": {"color": "white", "pad": 1}}
    for place, column in enumerate(columns):
        if column.untimed:
            across = axes.get_yaxis_transform()
            axes.text(0.02, place, column.untimed[0], transform=across, **text_style)
            continue
        mean, seconds = column.mean(), [time.seconds for time in column.times]
        colour, hatch = ("#dddddd", "//") if column.time_outs else ("#7aa6d6", None)
        axes.barh(place, mean.seconds, 0.6, color=colour, hatch=hatch, edgecolor="grey")
        text = str(mean)
        if len(seconds) > 1:
            axes.plot(seconds, [place] * len(seconds), ".", color="black", markersize=4)
        if column.time_outs:
            text = f"{column.decided} of {len(seconds)} decided" if column.decided else "time-out"
        axes.annotate(text, (max(seconds), place), (6, 0), textcoords="offset points", **text_style)
    times = [time.seconds for column in columns for time in column.times] or [1.0]
    # The labels stand to the right of the bars, and need a quarter of the axis.
    left = min(times) / 2
    right = max(times) * max(2, (max(times) / left) ** 0.33)
    axes.set(xscale="log", xlim=(left, right), xlabel="seconds")
    _space_ticks(axes, right / left)
    axes.set_yticks(range(len(columns)), list(map(_label, columns)))
    axes.set(title="Time by solver", ylim=(len(columns) - 0.4, -0.6))


def _cactus(axes: "Axes", columns: Sequence[Column]) -> None:
    total = len(columns[0].measurements)
    for number, column in enumerate(columns):
        times = [] if column.has_failed else column.times
        seconds = sorted(time.seconds for time in times if time.bound != ">")
        late = [time.seconds for time in times if time.bound == ">"]
        ranks, colour = range(1, len(times) + 1), f"C{number}"
        style = "-" if column.family == "dfs" else "--"
        look = {"marker": "." if total < 100 else None, "linestyle": style}
        axes.plot(ranks[: len(seconds)], seconds, **_look(column, colour, look))
        axes.plot(ranks[len(seconds) :], late, color=colour, **_TIME_OUT)
    axes.set(yscale="log", xlabel="puzzles, fastest first", ylabel="seconds for one puzzle")
    axes.set(title="Time per puzzle", xlim=(0, total * 1.02 + 0.5))
    axes.locator_params(axis="x", integer=True)
    axes.grid(alpha=0.3)


def _scatter(axes: "Axes", pair: Sequence[Column], limit: float | None) -> None:
    one, other = pair
    points: dict[bool, list[tuple[float, float]]] = {False: [], True: []}
    for x, y in zip(one.measurements, other.measurements, strict=True):
        if not x.why_untimed and not y.why_untimed:
            points[x.decided and y.decided].append((time_of(x).seconds, time_of(y).seconds))
    if decided := points[True]:
        axes.plot(*zip(*decided, strict=True), "o", color="dimgrey", markersize=4, alpha=0.6)
    if late := points[False]:
        axes.plot(*zip(*late, strict=True), color="dimgrey", **_TIME_OUT)
    times = [time.seconds for column in pair for time in column.times]
    span = (min(times) / 2, max(times) * 2)
    if one.time_kind == other.time_kind:
        axes.plot(span, span, color="grey", linewidth=0.8, label="equal time")
        axes.legend(fontsize=8, loc="lower right")
    if limit and limit < span[1]:
        _mark_limit(axes, limit, "x")
        _mark_limit(axes, limit, "y")
    axes.set(xscale="log", yscale="log", xlim=span, ylim=span, title="Puzzle by puzzle")
    _space_ticks(axes, span[1] / span[0])
    axes.set_xlabel(textwrap.fill(f"{_label(one)}, seconds", 50))
    axes.set_ylabel(textwrap.fill(f"{_label(other)}, seconds", 50))
    axes.grid(alpha=0.3)
