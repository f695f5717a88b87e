import pytest

from kakuro_cp.comparing.reporting.finding import finding
from tests.comparing.reporting.made_up import compared, measured, puzzle, under_a_limit

ONE_ROUND = {"spread": [1]}
NEVER_RAN = measured("minizinc:g", 0, "unsolvable", symptom="never ran")


@pytest.mark.parametrize(
    ("puzzles", "words"),
    [
        ([compared(8, 2)], "dfs:adaptive is 4.0 times as fast as cpsat:tables (3.7 to 4.3). They"),
        ([compared(1, 30)], "cpsat:tables is 30 times as fast as dfs:adaptive"),
        ([compared(1, 1.05)], "The data show no lead"),
        ([compared(2, 1, spread=(0.4, 1, 2))], "The data show no lead"),
        (
            [compared(t, 1) for t in (20, 80)],
            "is 19 to 86 times as fast as cpsat:tables on each of",
        ),
        ([compared(t, 1) for t in (0.5, 8)], "no lead"),
        ([compared(t, 1) for t in (2, 4, 8)] * 2, "(2.1 to 7.7), ahead on 6 of 6. They agree on"),
        ([compared(t, 1) for t in (10, 10, 10, 10, 10**9)], "on each of these 5 puzzles"),
        (
            [compared(10, 1, status="unknown")],
            "and cpsat:tables did not. dfs:adaptive is at least 9",
        ),
        ([compared(10, 1, status="unknown")], "No two of them had a verdict"),
        ([compared(8, 2, status="wrong"), compared(8, 2)], "wrong answer on 1 of 2 puzzles."),
        ([compared(8, 2, status="crashed")], "cpsat:tables crashed."),
        ([compared(9, 1, **ONE_ROUND)], "In one round, dfs:adaptive was 9.0 times as fast"),
        ([compared(1.02, 1, **ONE_ROUND)], "In one round, dfs:adaptive was 1.02 times as fast"),
        ([puzzle(measured("dfs:a", 0.01), measured("sat:b", 0))], "only) is at least 9.4 times"),
        ([puzzle(measured("dfs:a", 0.0001), measured("sat:b", 0))], "first is at most 11 times"),
        ([puzzle(measured("dfs:a", 1, "unsolvable"), NEVER_RAN)], "There is no ratio between"),
        ([under_a_limit(1, a=2, b=3)], "both timed out, which is a tie"),
        ([under_a_limit(1, a=2, b=0.1), under_a_limit(1, a=0.1, b=2)], "leave the ratio open"),
    ],
)
def test_the_finding(puzzles, words):
    assert words in finding(puzzles)


def test_one_hiccup_or_one_time_below_the_resolution_hides_no_lead():
    hiccup = puzzle(measured("dfs:a", 0.00005, spread=(1, 1, 21)), measured("dfs:b", 0.00375))
    assert "dfs:a is 75 times as fast" in finding([hiccup])
    usual, zero = (puzzle(measured("dfs:a", 1e-4), measured("sat:b", t)) for t in (0.02, 0))
    said = finding([usual] * 99 + [zero])
    assert "dfs:a is 200 times as fast" in said
    assert "on 99 of the 100 puzzles" in said


def test_two_time_outs_are_a_tie():
    said = finding([under_a_limit(1, a=2, b=2)] * 7 + [under_a_limit(1, a=0.5, b=0.1)] * 3)
    assert "dfs:b is 4.7 to 5.4 times as fast as dfs:a on 3 of the 10 puzzles" in said
    assert "Both timed out on the other 7, which is a tie" in said


def test_who_decided_more_comes_first_and_time_outs_win_no_lead():
    puzzles = [under_a_limit(1, a=2, b=0.5)] * 12 + [under_a_limit(1, a=0.0001, b=0.5)] * 8
    assert finding(puzzles).startswith("dfs:b decided 20 of 20 puzzles, and dfs:a 8. The data show")


def test_a_contender_without_a_verdict_is_not_said_to_agree():
    row = under_a_limit(2, a=1, b=1, c=3)
    assert "Those that finished agree on all 2 puzzles" in finding([row, row])


def test_the_reference_is_compared_with_the_best_other():
    row = under_a_limit(99, a=1, b=2, c=8)
    assert "dfs:a is 2.0 times as fast as the runner-up dfs:b" in finding([row])
    assert "dfs:a is 8.0 times as fast as dfs:c" in finding([row], "dfs:c")


def test_a_program_is_what_the_finding_is_about():
    def row(name, *programs):
        return puzzle(measured("dfs:a", 1), measured("dfs:b", 9), *programs, name=name)

    right = [row("a", measured("program:x", 2)), row("b", measured("program:x", 3))]
    assert finding(right) == (
        "program:x was right on all 2 puzzles. Its slowest right answer took 3 s, on b."
    )
    failing = [row("c", measured("program:x", 9, each)) for each in ("wrong", "unknown")]
    assert finding(right + failing) == (
        "program:x gave a wrong answer on 1 of 4 puzzles, timed out on 1 and was right on 2."
    )
    two = row("a", measured("program:x", 2), measured("program:y", 6))
    assert "program:x is 3.0 times as fast as program:y" in finding([two])


@pytest.mark.parametrize(("cpu", "is_busy"), [(0.95, False), (0.5, True)])
def test_a_busy_machine_is_named(cpu, is_busy):
    assert ("too busy" in finding([compared(1, 2, cpu_samples=(cpu,) * 3)])) == is_busy


def test_presets_that_differ_are_named():
    def raced(*presets):
        runs = (measured(f"cpsat:{n}", 1, settings={"preset": p}) for n, p in enumerate(presets))
        return finding([puzzle(*runs, measured("dfs:a", 1))])

    assert ("presets" in raced("lean", "default"), "presets" in raced("lean", "lean")) == (
        True,
        False,
    )
