"""What no solution can prove is asked again, without the parameters that are in doubt."""

import pytest

import kakuro_cp
from kakuro_cp.cpsat.engine import CpSat
from kakuro_cp.puzzle import digits_of
from tests.support import brute_force

DOUBTED = {"engine": "cpsat", "smallest": True, "params": {"use_erwa_heuristic": True}}


def test_a_wrong_smallest_solution_is_caught(example, monkeypatch):
    smallest, *_, largest = brute_force.solutions(example)
    answers = iter([largest, smallest])
    monkeypatch.setattr(CpSat, "smallest", lambda _: digits_of(example, next(answers)))
    with pytest.raises(kakuro_cp.OptionError, match="wrong with this setting of use_erwa"):
        kakuro_cp.solve(example, **DOUBTED)


def test_an_answer_that_was_not_confirmed_in_time_is_unknown(example, monkeypatch):
    answers = [digits_of(example, brute_force.solutions(example)[-1])]

    def only_once(_):
        if not answers:
            raise kakuro_cp.TimeLimitError
        return answers.pop()

    monkeypatch.setattr(CpSat, "smallest", only_once)
    assert kakuro_cp.solve(example, **DOUBTED).status == "unknown"
