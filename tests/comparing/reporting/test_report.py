"""Reports of made-up measurements, so that no figure depends on the machine."""

import random

import pytest

from kakuro_cp import Comparison, Measurement, Stats
from kakuro_cp.comparing.compare import Setup
from kakuro_cp.comparing.reporting import ranking
from kakuro_cp.comparing.reporting.columns import Compared, columns_of
from kakuro_cp.comparing.reporting.finding import finding
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.wording import tabulate

KINDS = {"sat": "solve only", "program": "whole process"}


def measured(contender, seconds, status="solved", size=6, build=0, spread=(0.99, 1, 1.01)):
    family = contender.partition(":")[0]
    rounds = spread if status == "solved" else [1]
    return Measurement(
        contender=contender,
        family=family,
        time_kind=KINDS.get(family, "engine"),
        status=status,
        stats=Stats(build + seconds, build, seconds),
        samples=tuple(Stats(0, build, seconds * each) for each in rounds),
        rows=size,
        cols=size,
        cells=size**2,
    )


def puzzle(*measurements, name="in/a.txt", grade="easy"):
    return Compared(name, name, grade, Comparison(measurements, None))


def compared(slow, fast, name="in/a.txt", size=6, grade="easy", **options):
    first = measured("cpsat:tables", slow, size=size, **options)
    return puzzle(first, measured("dfs:adaptive", fast, size=size), name=name, grade=grade)


def report(puzzles, by=None):
    return CompareReport(puzzles, Setup(3, False, 10, None, 0, 1), by, with_stats=False)


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [
        ([compared(8, 2)], "dfs:adaptive is 4.0 times as fast as cpsat:tables (4.0 to 4.0). They"),
        ([compared(1, 30)], "cpsat:tables is 30 times as fast as dfs:adaptive"),
        ([compared(1, 1.05)], "The data show no lead"),
        ([compared(2, 1, spread=(0.4, 1, 2))], "The data show no lead"),
        ([compared(t, 1) for t in (2, 4, 8)], "4.0 (0.71 to 22), and the first is ahead on 3 of 3"),
        (
            [compared(t, 1) for t in (2, 4, 8)] * 2,
            "(2.1 to 7.7), ahead on 6 of 6. They agree on all",
        ),
        ([compared(10, 1, status="unknown")], "at least 10 times as fast"),
        ([compared(10, 1, status="unknown")], "No two of them had a verdict"),
        ([compared(8, 2, status="wrong"), compared(8, 2)], "wrong answer on 1 of 2 puzzles."),
        ([compared(8, 2, status="crashed")], "cpsat:tables crashed."),
        ([puzzle(measured("dfs:a", 1, spread=[1]), measured("dfs:b", 9, spread=[1]))], "one round"),
        ([puzzle(measured("dfs:a", 0.01), measured("sat:b", 0))], "(solve only) is at least 10 t"),
        ([puzzle(measured("dfs:a", 0.0001), measured("sat:b", 0))], "below its resolution"),
    ],
)
def test_the_finding_comes_first(puzzles, words):
    assert words in finding(puzzles)
    assert " ".join(report(puzzles).text().split()).startswith(finding(puzzles))


def test_a_contender_without_a_verdict_is_not_said_to_agree():
    late = measured("program:a", 10, status="unknown")
    row = puzzle(measured("dfs:a", 1), measured("dfs:b", 1), late)
    assert "Those that finished agree on all 2 puzzles" in finding([row, row])


def test_equal_contenders_seldom_get_a_winner_and_intervals_hold_the_truth():
    rng, winners, misses = random.Random(0), 0, 0
    for _ in range(400):
        times = [[rng.lognormvariate(0, 0.3) for _ in range(2)] for _ in range(8)]
        columns = columns_of([compared(*each) for each in times])
        winners += ranking.lead_of(*ranking.ranked(columns)).is_shown
        low, high = ranking.lead_of(*columns).interval
        misses += not low < 1 < high
    assert 8 < winners <= misses < 32


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.71), (3, 3.18), (7, 2.36), (39, 2.02)])
def test_students_quantile(freedom, t):
    assert ranking._students_t(freedom) == pytest.approx(t, abs=0.01)


def test_a_few_puzzles_get_a_row_each_and_the_sentences_ratio_below():
    puzzles = [compared(16, 2), compared(4, 2, "in/b.txt")] * 3
    _, *rows = report(puzzles).table()
    assert rows[:2] == [
        ["a.txt", "36", "16 s", "2 s", "8.0x"],
        ["b.txt", "36", "4 s", "2 s", "2.0x"],
    ]
    assert rows[-1] == ["geometric mean", "36", "8 s", "2 s", "4.0x"]
    assert "4.0 times as fast" in finding(puzzles)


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
    assert "(solve only) is 2.0 times as fast as dfs:adaptive" in finding(three)
    assert report(three).table()[2][:5] == [
        "sat:cadical (solve only)",
        "solved",
        "(9 s)",
        "5 s",
        "5 s",
    ]
