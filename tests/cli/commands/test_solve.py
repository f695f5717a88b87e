import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, SMALLEST, TEXT


def test_solve_prints_the_solution_and_nothing_else(example):
    link = kakuro_cp.convert(example, "puzzlink").strip()
    for source in ([EXAMPLE], ["-"], [], [link]):
        result = cli.run("solve", *source, "--smallest", stdin=TEXT)
        assert (result.exit_code, result.stdout, result.stderr) == (0, SMALLEST, "")


def test_the_environment_sets_the_default_engine():
    (record,) = cli.records(cli.run("solve", EXAMPLE, "--json", env={"KAKURO_CP_ENGINE": "dfs"}))
    assert (record["source"], record["status"], record["engine"]) == (str(EXAMPLE), "solved", "dfs")
    assert record["grid"][0] == [None] * 6
    assert record["seconds"] == record["build_seconds"] + record["search_seconds"]
