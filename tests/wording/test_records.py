import json

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, SMALLEST, TEXT, UNIQUE

CALLS = {
    "solve": kakuro_cp.solve,
    "count": kakuro_cp.count,
    "check": kakuro_cp.check,
    "hint": kakuro_cp.hint,
    "grade": kakuro_cp.grade,
    "propagate": kakuro_cp.propagate,
    "tighten": kakuro_cp.tighten,
    "compare --contenders dfs": lambda puzzle: kakuro_cp.compare(puzzle, "dfs").measurements[0],
}


def without_times(record):
    times = ("seconds", "samples", "setup")
    return {key: None if key.endswith(times) else each for key, each in record.items()}


@pytest.mark.parametrize("command", CALLS)
@pytest.mark.parametrize("text", [TEXT, IMPOSSIBLE, UNIQUE.read_text()], ids=["6", "0", "1"])
def test_to_dict_is_the_commands_record(command, text):
    (printed,) = cli.records(cli.run(*command.split(), "--json", stdin=text))
    del printed["source"]
    record = CALLS[command](kakuro_cp.parse(text)).to_dict()
    assert json.loads(json.dumps(record)) == record
    assert without_times(record) == without_times(printed)


def test_so_it_is_for_a_verdict(example):
    answer = SMALLEST.replace("5 8", "7 .")
    (printed,) = cli.records(cli.run("verify", EXAMPLE, "-", "--json", stdin=answer))
    assert {"source": str(EXAMPLE)} | kakuro_cp.verify(example, answer).to_dict() == printed
