import csv
import io
import os
import shutil
import sys

import pytest

from kakuro_cp.comparing.environment import environment
from kakuro_cp.wording.words import duration
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES
from tests.support.programs import ECHO


def test_compare_tables_fit_80_columns(tmp_path):
    one = cli.run("compare", EXAMPLE, "--contenders", "all", "--unique")
    assert one.stdout.count("multiple") == 6
    sources = [EXAMPLE, INSTANCES / "loose" / "30x30.txt"]
    options = [
        "--contenders",
        "cpsat,dfs:shuffled",
        "--time-limit",
        0.1,
        "--plot",
        tmp_path / "p.svg",
    ]
    many = cli.run("compare", *sources, *options)
    assert "> marks a time-out" in many.stdout
    assert os.path.join("loose", "30x30.txt") in many.stdout
    assert max(map(len, (one.stdout + many.stdout).splitlines())) <= 80
    assert "cpsat:tables" in (tmp_path / "p.svg").read_text()


def test_compare_keeps_every_sample_and_keeps_names_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "=1+1,a.txt")
    printed = cli.run("compare", "=1+1,a.txt", "--csv", "--repeat", 3).stdout
    rows = list(csv.DictReader(io.StringIO(printed)))
    assert [(row["source"], len(row["search_samples"].split())) for row in rows] == [
        ("'=1+1,a.txt", 3)
    ] * 2
    for record in cli.records(cli.run("compare", EXAMPLE, "--json", "--repeat", 5)):
        assert record["search_seconds"] == sorted(record["search_samples"])[2]


def test_summaries_show_work_spread_and_settings():
    contenders = "cpsat:plain,cpsat:tables:cp_model_presolve=false,dfs:shuffled"
    options = ["--contenders", contenders, "--seeds", 3, "--repeat", 1, "--stats"]
    printed = cli.run("compare", EXAMPLE, INSTANCES / "givens.csv", *options).stdout
    for words in (
        "without search",
        "totals by seed",
        "time, in total",
        "preset=default",
        "presets differ",
    ):
        assert words in printed
    assert max(map(len, printed.splitlines())) <= 80


def test_plots_suit_what_was_run(tmp_path):
    def plot(*arguments):
        cli.run("compare", *arguments, "--repeat", 1, "--plot", tmp_path / "p.svg")
        return (tmp_path / "p.svg").read_text()

    bars = plot(EXAMPLE, "--program", f"{ECHO} $a_b$")
    assert all(words in bars for words in ("Time by solver", "$a_b$", ">wrong<"))
    assert "time limit" not in bars
    hard = [INSTANCES / "loose/30x30.txt", "--contenders", "dfs:shuffled", "--time-limit", 0.05]
    assert "time limit, 0.05 s" in plot(*hard)
    assert "white cells" in plot(INSTANCES / "graded", "--by", "size", "--contenders", "dfs")
    two = [EXAMPLE, INSTANCES / "givens.csv", "--contenders"]
    assert "cpsat:boolean, seconds" in plot(*two, "cpsat:tables,cpsat:boolean")
    assert plot(*two, "dfs").count('<g id="axes_') == 1


def test_what_is_stated_is_what_ran():
    options = ["--contenders", "cpsat:plain", "--unique", "--time-limit", "inf", "--json"]
    (record,) = cli.records(cli.run("compare", EXAMPLE, *options))
    assert (record["settings"]["num_workers"], record["setup"]["time_limit"]) == ("1", None)
    early = ["--contenders", "cpsat:stop_after_presolve=true,dfs", "--seeds", 2]
    printed = cli.run("compare", INSTANCES / "loose" / "15x15.txt", *early).stdout
    assert ("gave up" in printed, "time-out" in printed) == (True, False)


def test_one_run_gives_the_table_the_plot_and_the_data(tmp_path):
    options = ["--program", f"{ECHO} 1", "--plot", tmp_path / "p.svg", "--table", "markdown"]
    result = cli.run("compare", INSTANCES / "graded", *options, "-o", tmp_path / "times.csv")
    rows = list(csv.DictReader((tmp_path / "times.csv").read_text().splitlines()))
    assert (len(rows), list(rows[0])[-3:]) == (24, ["effort", "integers", "booleans"])
    assert (float(rows[3]["effort"]) > 0, int(rows[3]["booleans"]) > 0, rows[1]["effort"]) == (
        True,
        True,
        "",
    )
    assert [row["time_kind"] for row in rows[:3]] == ["engine", "engine", "whole process"]
    assert duration(float(rows[0]["raced_seconds"])) in result.stdout.splitlines()[2]
    assert "8 wrong" in (tmp_path / "p.svg").read_text()
    assert (result.stderr.count("error:"), "on 8 of 8 puzzles" in result.stderr) == (1, True)
    cli.run("compare", EXAMPLE, "-o", tmp_path / "times.jsonl")
    assert (tmp_path / "times.jsonl").read_text().count('"raced_seconds"') == 2
    assert cli.run("compare", EXAMPLE, "-o", tmp_path / "times.pdf").exit_code == 2


def test_the_help_has_an_example():
    assert "kakuro-cp compare puzzle.txt" in cli.run("compare", "--help").stdout


def test_seeds_do_not_multiply_the_size_of_the_model():
    options = ["--contenders", "cpsat", "--repeat", 1, "--seeds", 3, "--stats"]
    assert "cpsat:tables 27 32" in " ".join(cli.run("compare", EXAMPLE, *options).stdout.split())


@pytest.mark.parametrize("is_compiled", [True, False])
def test_an_interpreted_dfs_never_passes_for_the_native_one(is_compiled, tmp_path, monkeypatch):
    known = environment() | {"compiled": is_compiled}
    monkeypatch.setattr(sys.modules["kakuro_cp.comparing.compare"], "environment", lambda: known)
    printed = cli.run("compare", EXAMPLE, "--repeat", 1, "--plot", tmp_path / "p.svg").stdout
    finding, table, *_ = printed.split("\n\n")
    assert ("ran interpreted" in " ".join(finding.split())) != is_compiled
    for text in (table, (tmp_path / "p.svg").read_text("utf-8")):
        assert ("dfs:adaptive (interpreted)" in text) != is_compiled


def test_the_reference_is_named_as_a_contender_is():
    for name in ("cpsat:tables", "cpsat", "tables"):
        options = ["--contenders", "cpsat,cpsat:boolean,dfs", "--reference", name, "--repeat", 1]
        assert "against cpsat:tables" in cli.run("compare", EXAMPLE, *options).stdout
    result = cli.run("compare", EXAMPLE, "--reference", "gecode")
    assert (result.exit_code, "choose from cpsat:tables, dfs:adaptive" in result.stderr) == (
        2,
        True,
    )
