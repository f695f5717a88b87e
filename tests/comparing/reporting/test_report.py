"""Reports of made-up measurements, so that no figure depends on the machine."""

import pytest

from kakuro_cp import Comparison, Stats
from kakuro_cp.comparing.measurements import Measurement
from kakuro_cp.comparing.reporting.columns import Compared
from kakuro_cp.comparing.reporting.finding import finding
from kakuro_cp.comparing.reporting.method import Setup
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.wording import tabulate


def compared(slow, fast, name="in/a.txt", size=6, grade="easy", status="solved", dispute=None):
    def measured(contender, status, seconds):
        return Measurement(contender, status, None, Stats(seconds), ())

    pair = (measured("cpsat:tables", status, slow), measured("dfs:adaptive", "solved", fast))
    return Compared(name, name, size, size, size**2, grade, Comparison(pair, dispute))


def report(puzzles, by=None):
    return CompareReport(puzzles, Setup(3, False, 10, None, 0, 1), by, with_stats=False)


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [
        ([compared(8, 2)], "solvable, and dfs:adaptive is 4.0 times as fast as cpsat:tables."),
        ([compared(1, 30)], "cpsat:tables is 30 times as fast as dfs:adaptive."),
        ([compared(1, 1.05)], "are about equally fast."),
        ([compared(8, 2), compared(4, 1)], "They agree on all 2 puzzles"),
        ([compared(10, 1, status="unknown")], "No two of them had a verdict"),
        ([compared(10, 1, status="unknown"), compared(2, 1)], "is at least 6.0 times as fast"),
        ([compared(8, 2, dispute="!"), compared(8, 2)], "They disagree on 1 of 2 puzzles"),
        ([compared(8, 2, status="crashed")], "cpsat:tables crashed."),
    ],
)
def test_the_finding(puzzles, words):
    assert words in finding(puzzles)
    assert " ".join(report(puzzles).text().split()).endswith(finding(puzzles))


def test_a_few_puzzles_get_a_row_each():
    _, *rows = report([compared(8, 2), compared(3, 1, "in/b.txt")]).table()
    assert rows == [["a.txt", "36", "8 s", "2 s", "4.0x"], ["b.txt", "36", "3 s", "1 s", "3.0x"]]


def test_many_are_summed_up_against_the_fastest_with_the_worst_named():
    puzzles = [compared(3, 1)] * 19 + [compared(23, 1, "in/slow.txt")]
    assert [row[-1] for row in report(puzzles).table()] == ["ratio", "4.0x", "1.0x"]
    assert "Worst for cpsat:tables: in/slow.txt (23 s)" in report(puzzles).text()


@pytest.mark.parametrize(
    ("by", "titles"),
    [("size", ["6x6", "12x12"]), ("grade", ["easy", "hard"]), ("folder", ["b", "in"])],
)
def test_a_group_has_its_median(by, titles):
    large = compared(50, 5, "b/c.txt", 12, "hard")
    _, *rows = report([large, *(compared(time, 1) for time in (1, 2, 9))], by).table()
    assert [row[0] for row in rows] == titles
    assert ["3", "36", "2 s", "1 s", "2.0x"] in [row[1:] for row in rows]


def test_file_names_stay_text():
    rows = report([compared(8, 2, "[a]|*<b>_$x$\\input{%}\n"), compared(3, 1, "b")]).table()
    assert tabulate.markdown(rows)[2].startswith(r"| \[a\]\|\*\<b\>\_\$x\$\\input{%}\\n | 36 |")
    assert tabulate.latex(rows)[4].startswith(
        r"{[}a]\textbar{}{*}\textless{}b\textgreater{}\_\$x\$\textbackslash{}input\{\%\}"
    )


def test_a_median_that_a_time_out_has_a_share_in_is_only_a_lower_bound():
    puzzles = [compared(10, 1, status="unknown"), compared(2, 1)]
    assert report(puzzles, "size").table()[1][3] == ">6 s"
    assert report([*puzzles, compared(3, 1)], "size").table()[1][3] == "3 s"


def test_kinds_of_time_are_marked_and_a_whole_process_gets_no_ratio():
    def raced(**seconds):
        names = {"dfs": "dfs:adaptive", "sat": "sat:cadical", "mine": "program:mine"}
        measurements = (
            Measurement(names[key], "solved", None, Stats(9 + time, 9, time), ())
            for key, time in seconds.items()
        )
        return Compared("a", "a", 6, 6, 36, "easy", Comparison(tuple(measurements), None))

    for count in (1, 2, 20):
        puzzles = [raced(dfs=1, mine=91)] * count
        for markup in (tabulate.aligned, tabulate.markdown, tabulate.latex):
            text = "\n".join(markup(report(puzzles).table()))
            assert ("program:mine (whole process)" in text, "10x" in text) == (True, False)
        assert "as fast" not in finding(puzzles)
    three = [raced(dfs=1, sat=5, mine=91)]
    assert finding(three).endswith("(solve only) is 2.0 times as fast as dfs:adaptive.")
    assert report(three).table()[2][:5] == [
        "sat:cadical (solve only)",
        "solved",
        "(9 s)",
        "5 s",
        "5 s",
    ]
