import csv
import io
import shutil

from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES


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
    assert "all (2 puzzles)" in many.stdout
    assert "Seed 0" in many.stdout
    assert max(map(len, (one.stdout + many.stdout).splitlines())) <= 80
    assert "cpsat:tables, seconds" in (tmp_path / "p.svg").read_text()


def test_compare_keeps_every_sample_and_keeps_names_text(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLE, "=1+1,a.txt")
    rows = list(csv.DictReader(io.StringIO(cli.run("compare", "=1+1,a.txt", "--csv").stdout)))
    assert [(row["source"], len(row["search_samples"].split())) for row in rows] == [
        ("'=1+1,a.txt", 3)
    ] * 2
    for record in cli.records(cli.run("compare", EXAMPLE, "--json", "--repeat", 5)):
        assert record["search_seconds"] == sorted(record["search_samples"])[2]
