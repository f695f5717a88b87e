import pytest

import kakuro_cp
from kakuro_cp.logic.ladder import LADDER
from tests.support.puzzles import graded


@pytest.mark.parametrize("difficulty", ["medium", "hard", "expert"])
def test_the_scores_fraction_grows_with_the_effort(difficulty):
    small, large = (kakuro_cp.grade(graded(f"{size}-{difficulty}")) for size in ("8x8", "15x15"))
    assert int(small.score) == int(large.score) < small.score < large.score
    effort = sum(LADDER[name].effort * uses for name, uses in large.techniques)
    assert large.score % 1 == pytest.approx(effort / (effort + 200), abs=0.0051)


def test_only_a_unique_puzzle_gets_a_grade(example):
    assert kakuro_cp.grade(example).grade is None
    assert "several solutions" in kakuro_cp.grade(example).reason
    assert "18 is impossible" in kakuro_cp.grade(example.with_clue(example.runs[2], 18)).reason


def test_a_puzzle_that_the_techniques_cannot_finish_scores_five(monkeypatch):
    monkeypatch.setattr("kakuro_cp.logic.what_if.REACHES", ())
    found = kakuro_cp.grade(graded("8x8-expert"))
    assert (found.status, found.grade, found.score) == ("unique", "expert", 5)
    assert "to a deeper search" in found.reason
