import pytest

from kakuro_cp.comparing.reporting import charts
from tests.comparing.reporting.made_up import measured, puzzle, under_a_limit


@pytest.fixture
def drawn(monkeypatch):
    """Gives the axes of a plot, laid out, in place of its file."""

    def axes_of(figures, kind):
        figures[0].draw_without_rendering()
        return figures[0].axes

    monkeypatch.setattr(charts, "file_content", axes_of)
    return lambda puzzles, by=None, reference=None: charts.plot_of(puzzles, by, 5, "svg", reference)


def points(axes, label):
    return [len(line.get_xdata()) for line in axes.lines if line.get_label().startswith(label)]


@pytest.mark.parametrize("by", [None, "size"])
def test_a_wrong_contender_gets_no_line(drawn, by):
    rows = [puzzle(measured("dfs:a", 1), measured("dfs:b", 2, s)) for s in ("solved", "wrong")]
    (axes,) = drawn(rows, by)
    assert (points(axes, "dfs:b (1 wrong)"), points(axes, "dfs:a") != [0]) == ([0], True)


@pytest.mark.parametrize("by", [None, "folder"])
def test_time_outs_are_marked(drawn, by):
    for axes in drawn([under_a_limit(5, a=1, b=2), under_a_limit(5, a=1, b=9)], by):
        assert sum(len(line.get_xdata()) for line in axes.lines if line.get_marker() == "^") == 1


def test_the_scatter_shows_the_pair_of_the_finding(drawn):
    rows = [under_a_limit(5, a=4, b=2, c=1)] * 2
    for reference, other in [(None, "dfs:b"), ("dfs:a", "dfs:a")]:
        scatter = drawn(rows, reference=reference)[1]
        assert (scatter.get_xlabel(), scatter.get_ylabel()) == (
            "dfs:c, seconds",
            f"{other}, seconds",
        )
        assert points(scatter, "equal time")
    mixed = [puzzle(measured("dfs:a", 1), measured("program:b", 2))] * 2
    assert not points(drawn(mixed)[1], "equal time")


@pytest.mark.parametrize(("by", "count"), [("size", 12), ("folder", 4), ("folder", 12)])
def test_no_labels_overprint_and_no_line_joins_folders(drawn, by, count):
    sizes = [*range(20, 19 + count), 90]
    rows = [
        puzzle(measured("dfs:a", 1, size=n), name=f"some/long/folder/name-{n}/a") for n in sizes
    ]
    (axes,) = drawn(rows, by)
    boxes = [each.get_window_extent() for each in axes.get_xticklabels()]
    assert len(boxes) > 1
    assert all(box.count_overlaps(boxes) == 1 for box in boxes)
    assert (axes.lines[0].get_linestyle() == "None") == (by == "folder")
