import re

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, SMALLEST, TEXT, UNIQUE


def test_solve_prints_the_solution_and_nothing_else(example):
    link = kakuro_cp.convert(example, "puzzlink").strip()
    for source in ([EXAMPLE], ["-"], [], [link]):
        result = cli.run("solve", *source, "--smallest", stdin=TEXT)
        assert (result.exit_code, result.stdout) == (0, SMALLEST)
    assert cli.run("solve", UNIQUE).stderr == ""


@pytest.mark.parametrize("engine", ["auto", "dfs"])
def test_several_solutions_are_always_said(engine):
    assert "several solutions" in cli.run("solve", EXAMPLE, "--engine", engine).stderr
    assert "several solutions" in cli.run("hint", EXAMPLE).stderr
    assert cli.run("hint", UNIQUE).stderr == ""
    sources = [EXAMPLE, UNIQUE, "-", "--engine", engine]
    said = cli.run("solve", *sources, stdin=IMPOSSIBLE).stderr
    assert said.endswith("3 puzzles: 2 solved, 1 unsolvable; 1 with several solutions\n")
    found = cli.records(cli.run("solve", *sources, "--json", stdin=IMPOSSIBLE))
    assert [each["unique"] for each in found] == [False, True, None]


def test_the_environment_sets_the_default_engine():
    (record,) = cli.records(cli.run("solve", EXAMPLE, "--json", env={"KAKURO_CP_ENGINE": "dfs"}))
    assert (record["source"], record["status"], record["engine"]) == (str(EXAMPLE), "solved", "dfs")
    assert record["grid"][0] == [None] * 6
    assert record["seconds"] == record["build_seconds"] + record["search_seconds"]


@pytest.mark.parametrize(
    ("stdin", "options", "claim"),
    [
        (UNIQUE.read_text(), [], "agree on this solution (CP-SAT "),
        (TEXT, ["--smallest"], "agree on the smallest solution"),
        (IMPOSSIBLE, [], "agree that there is no solution"),
    ],
)
def test_a_cross_check_says_that_the_engines_agree(stdin, options, claim):
    checked = cli.run("solve", "--cross-check", *options, stdin=stdin)
    assert checked.stdout == cli.run("solve", *options, stdin=stdin).stdout
    assert (claim in checked.stderr, ", DFS " in checked.stderr) == (True, True)


def test_a_cross_check_is_summed_up_and_in_the_json():
    result = cli.run("solve", EXAMPLE, UNIQUE, "--cross-check", "--smallest", "--json")
    assert "The engines agree on all 2 puzzles" in result.stderr
    assert [
        (each["engine"], each["encoding"], each["status"], each["seconds"] > 0)
        for each in cli.records(result)[0]["cross_check"]
    ] == [
        ("cpsat", "tables", "solved", True),
        ("dfs", None, "solved", True),
        ("cpsat", "plain", "solved", True),
    ]
    assert cli.records(cli.run("solve", EXAMPLE, "--json"))[0]["cross_check"] is None


@pytest.mark.parametrize("options", [[], ["--engine", "cpsat"], ["--cross-check"]], ids=str)
def test_the_parts_of_the_time_add_up(options):
    said = cli.run("solve", INSTANCES / "loose" / "15x15.txt", "--stats", *options).stderr
    times = re.findall(r"([\d.]+) ([num]?)s\b", said.rpartition("  time  ")[2])
    total, *parts = (float(n) * {"n": 1e-9, "u": 1e-6, "m": 1e-3, "": 1}[unit] for n, unit in times)
    assert sum(parts) == pytest.approx(total, rel=0.02)
