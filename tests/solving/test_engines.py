"""What is asked for is what runs."""

import pytest

import kakuro_cp
from kakuro_cp.cpsat.encodings import plain
from tests.support import cli
from tests.support.paths import EXAMPLE


@pytest.mark.parametrize("search", ["reading", "shuffled"])
def test_a_classic_search_selects_the_dfs(example, search):
    asked, alone = (kakuro_cp.solve(example, search=search, engine=e) for e in ("auto", "dfs"))
    assert (asked.engine, asked.stats.nodes, asked.notes) == ("dfs", alone.stats.nodes, ())
    (record,) = cli.records(cli.run("solve", EXAMPLE, "--search", search, "--json"))
    assert record["nodes"] == alone.stats.nodes


@pytest.mark.parametrize("options", [{"engine": "dfs"}, {"search": "reading"}], ids=str)
@pytest.mark.parametrize("ask", [kakuro_cp.solve, kakuro_cp.count, kakuro_cp.solutions])
def test_an_own_encoding_that_would_not_run_is_refused(example, ask, options):
    with pytest.raises(kakuro_cp.OptionError, match="only the DFS would run"):
        ask(example, encoding=plain.encode, **options)


def test_harmless_options_for_the_other_engine_are_taken(example):
    assert kakuro_cp.solve(example, engine="dfs", encoding="plain", workers=2).engine == "dfs"
    assert kakuro_cp.solve(example, engine="cpsat", search="reading").engine == "cpsat"
    assert kakuro_cp.solve(example, engine="dfs", encoding=plain.encode, cross_check=True)
