"""Reports of made-up measurements, so that no figure depends on the machine."""

import pytest

from kakuro_cp.comparing.compare import Setup
from kakuro_cp.comparing.reporting.finding import finding
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.wording import tabulate
from tests.comparing.reporting.made_up import compared, measured, puzzle


def report(puzzles, by=None, reference=None):
    return CompareReport(puzzles, Setup(3, False, 10, None, 0, 1), by, False, reference)


def test_the_finding_comes_first():
    puzzles = [compared(8, 2)]
    assert " ".join(report(puzzles).text().split()).startswith(finding(puzzles))


def four_contenders(size=6):
    times = {"cpsat:a": 4, "cpsat:b": 8, "dfs:c": 1, "dfs:d": 1}
    return puzzle(*(measured(name, time, size=size) for name, time in times.items()))


@pytest.mark.parametrize("count", [1, 6, 20])
def test_a_table_to_paste_has_each_ratio_to_the_reference_with_its_interval(count):
    rows = report([four_contenders()] * count, reference="cpsat:a").table(with_intervals=True)
    by_contender = list(zip(*rows, strict=True)) if count == 6 else rows
    ratios, intervals = list(zip(*by_contender, strict=True))[-2:]
    assert (ratios[0], *ratios[-4:-1]) == ("ratio", "1.00x", "2.0x", "0.25x")
    assert (intervals[0], intervals[-3]) == ("95% interval", "1.9 to 2.1" if count == 1 else "2.0")


def test_more_contenders_than_groups_get_a_row_each():
    rows = report([four_contenders(6), four_contenders(9)], "size").table(with_intervals=True)
    assert rows[0] == ["size", "6x6", "9x9", "geometric mean", "ratio", "range"]


def test_a_few_puzzles_get_a_row_each_and_the_sentences_ratio_below():
    puzzles = [compared(16, 2), compared(4, 2, "in/b.txt")] * 3
    _, *rows = report(puzzles).table()
    assert rows[:2] == [
        ["a.txt", "36", "16 s", "2 s", "8.0x"],
        ["b.txt", "36", "4 s", "2 s", "2.0x"],
    ]
    assert rows[-1] == ["geometric mean", "36", "8 s", "2 s", "4.0x"]
    assert "4.0 times as fast" in finding(puzzles)
    assert report(puzzles, reference="cpsat:tables").table(True)[1][-2:] == [
        "0.13x",
        "0.12 to 0.13",
    ]


def test_many_are_summed_up_against_the_fastest_with_the_worst_named():
    puzzles = [compared(3, 1)] * 19 + [compared(3 * 2**20, 1, "in/slow.txt")]
    assert [row[-1] for row in report(puzzles).table()] == ["ratio", "6.0x", "1.00x"]
    assert "6.0 times as fast" in finding(puzzles)
    assert "Worst for cpsat:tables: in/slow.txt" in report(puzzles).text()


@pytest.mark.parametrize(
    ("by", "titles"),
    [("size", ["6x6", "12x12"]), ("grade", ["easy", "hard"]), ("folder", ["b", "in"])],
)
def test_a_group_has_its_geometric_mean(by, titles):
    large = compared(50, 5, "b/c.txt", 12, "hard")
    _, *rows, _ = report([large, *(compared(time, 1) for time in (1, 3, 9))], by).table()
    assert [row[0] for row in rows] == titles
    assert ["3", "36", "3 s", "1 s", "3.0x"] in [row[1:] for row in rows]


def test_file_names_stay_text():
    rows = report([compared(8, 2, "[a]|*<b>_$x$\\input{%}\n"), compared(3, 1, "b")]).table()
    assert tabulate.markdown(rows)[2].startswith(r"| \[a\]\|\*\<b\>\_\$x\$\\input{%}\\n | 36 |")
    assert tabulate.latex(rows)[4].startswith(
        r"{[}a]\textbar{}{*}\textless{}b\textgreater{}\_\$x\$\textbackslash{}input\{\%\}"
    )


def test_a_mean_that_holds_a_time_out_is_only_a_lower_bound():
    puzzles = [compared(8, 1, status="unknown"), compared(2, 1)]
    assert report(puzzles, "size").table()[1][3:] == [">4 s", "1 s", ">4.0x"]


def test_kinds_of_time_are_marked_and_a_whole_process_gets_no_ratio():
    dfs, sat = measured("dfs:adaptive", 1, build=9), measured("sat:cadical", 5, build=9)
    mine = measured("program:mine", 100)
    for count in (1, 2, 20):
        puzzles = [puzzle(dfs, mine)] * count
        for markup in (tabulate.aligned, tabulate.markdown, tabulate.latex):
            text = "\n".join(markup(report(puzzles).table()))
            assert ("program:mine (whole process)" in text, "10x" in text) == (True, False)
        assert "as fast" not in finding(puzzles)
    three = [puzzle(dfs, sat, mine)]
    assert "(solve only) is 2.0 times as fast as dfs:adaptive" in finding(three, "dfs:adaptive")
    assert report(three).table()[2][:5] == [
        "sat:cadical (solve only)",
        "solved",
        "(9 s)",
        "5 s",
        "5 s",
    ]


def test_intervals_are_said_to_be_at_95_percent_only_if_there_are_any():
    assert "95%" in report([compared(8, 2)] * 2).text()
    assert "95%" not in report([compared(8, 2, spread=[1])] * 2).text()


def test_a_reference_that_has_failed_is_said_to_give_no_ratio():
    assert "No ratio is drawn" in finding([compared(8, 2, status="wrong")], "cpsat:tables")
