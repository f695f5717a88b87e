import pytest

import kakuro_cp
from tests.support.paths import IMPOSSIBLE, SMALLEST, UNIQUE
from tests.support.programs import ECHO

QUESTIONS = ["solve", "check", "count", "grade", "hint", "propagate", "tighten"]


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_result_tests_as_it_reads(name):
    ask, puzzle = getattr(kakuro_cp, name), kakuro_cp.load(UNIQUE)
    assert ask(puzzle)
    assert not ask(kakuro_cp.parse(IMPOSSIBLE))
    late = ask(puzzle, time_limit=0)
    with pytest.raises(kakuro_cp.TimeLimitError, match="no verdict"):
        bool(late)


def test_a_wrong_or_unfinished_answer_is_false(example):
    assert kakuro_cp.verify(example, SMALLEST)
    assert not kakuro_cp.verify(example, SMALLEST.replace("5 8", "8 5"))
    assert not kakuro_cp.verify(example, SMALLEST.replace("5", "."))


def test_a_comparison_is_false_if_a_contender_is_wrong(example):
    assert kakuro_cp.compare(example, ["dfs"])
    assert not kakuro_cp.compare(example, ["dfs", f"program:{ECHO} 1"])
    with pytest.raises(kakuro_cp.TimeLimitError):
        bool(kakuro_cp.compare(example, ["dfs"], time_limit=0))
