import sys

import pytest

import kakuro_cp
from kakuro_cp.budget import Budget, WorkLimitError
from kakuro_cp.checking import second_opinion
from tests.support import puzzles


def test_it_can_forbid_a_digit():
    for puzzle, grids in puzzles.small_cases(lambda count: count > 0)[:80]:
        row, col = puzzle.cells[0]
        digits = {grid[row - 1][col - 1] for grid in grids}
        assert second_opinion.is_solvable(puzzle, Budget(), {0: min(digits)}) == (len(digits) > 1)


@pytest.mark.parametrize("with_ortools", [True, False])
def test_a_check_finds_the_same_whoever_does_its_proofs(monkeypatch, with_ortools):
    cases = [puzzles.small(seed)[0] for seed in range(100)]
    expected = list(map(kakuro_cp.check, cases))
    monkeypatch.setattr("kakuro_cp.checking.conflicts._EASY_TURNS", 0)
    monkeypatch.setattr("kakuro_cp.checking.ambiguity._TURNS_BEFORE_CPSAT", ())
    if not with_ortools:
        monkeypatch.setitem(sys.modules, "kakuro_cp.cpsat.engine", None)
        with pytest.raises(WorkLimitError):
            second_opinion.is_solvable(cases[0], Budget())
    for puzzle, report in zip(cases, expected, strict=True):
        again = kakuro_cp.check(puzzle)
        assert len(again.drop) == len(report.drop)
        assert (again.givens, again.conflict) == (report.givens, report.conflict)
