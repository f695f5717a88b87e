import pytest

import kakuro_cp
from tests.support.paths import IMPOSSIBLE, SMALLEST, UNIQUE

QUESTIONS = ["solve", "check", "count", "grade", "hint", "propagate", "tighten"]


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_negative_result_is_true_but_warns(name):
    ask = getattr(kakuro_cp, name)
    assert ask(kakuro_cp.load(UNIQUE))
    with pytest.warns(UserWarning, match="is always true") as caught:
        assert ask(kakuro_cp.parse(IMPOSSIBLE))
    assert caught[0].filename == __file__


def test_a_wrong_answer_is_true_but_warns(example):
    assert kakuro_cp.verify(example, SMALLEST)
    with pytest.warns(UserWarning, match="its status is 'invalid'"):
        assert kakuro_cp.verify(example, SMALLEST.replace("5 8", "8 5"))
