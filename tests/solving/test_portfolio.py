import random

import pytest

import kakuro_cp
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import DependencyError
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.solving import portfolio as module
from tests.support import cli, puzzles


@pytest.fixture
def stalls(monkeypatch):
    """The DFS asks for help at its first conflict. The list has an entry each time it does."""
    for name in ("CONFLICTS_BEFORE_HELP", "ROUNDS_BEFORE_CONSULTING"):
        monkeypatch.setattr(f"kakuro_cp.dfs.helpers.team.{name}", 0)
    monkeypatch.setattr("kakuro_cp.dfs.helpers.team.CELLS_PER_EXTRA_ROUND", 10**6)
    monkeypatch.setattr("kakuro_cp.dfs.helpers.team.TURN", 1)
    asked, ask = [], module._ask_cpsat

    def counted(*arguments):
        asked.append(arguments)
        return ask(*arguments)

    monkeypatch.setattr(module, "_ask_cpsat", counted)
    return asked


def test_it_lists_each_solution_once_when_cpsat_joins_in(stalls):
    for puzzle, grids in puzzles.small_cases(lambda count: count < 8)[:120]:
        found = sorted(module.portfolio(puzzle, Budget()).solutions())
        assert found == sorted([grid[r - 1][c - 1] for r, c in puzzle.cells] for grid in grids)
    assert len(stalls) > 20


@pytest.mark.parametrize("with_ortools", [True, False])
def test_a_check_finds_the_same_whoever_does_its_proofs(request, monkeypatch, with_ortools):
    def missing(is_optional):
        raise DependencyError("no OR-Tools")

    cases = [puzzles.small(seed)[0] for seed in range(60)]
    expected = list(map(kakuro_cp.check, cases))
    asked = request.getfixturevalue("stalls")
    if not with_ortools:
        monkeypatch.setattr(module, "load_ortools", missing)
    for puzzle, report in zip(cases, expected, strict=True):
        again = kakuro_cp.check(puzzle)
        assert (again.status, again.ambiguous) == (report.status, report.ambiguous)
        assert (again.repairs, len(again.drop)) == (report.repairs, len(report.drop))
    assert asked


def test_the_dfs_engine_never_asks_cpsat(stalls):
    for seed in range(10):
        kakuro_cp.solve(puzzles.dense(7, seed), engine="dfs", smallest=True)
    assert not stalls


def test_easy_questions_do_not_import_ortools():
    code = (
        "import sys, kakuro_cp as k; p = k.generate(6, 6, seed=1);"
        "k.check(p); k.hint(p); k.grade(p); print('ortools' in sys.modules)"
    )
    assert "False" in str(cli.python(code))


@pytest.mark.parametrize("seed", ["9 1422", "9 5333"])
def test_counting_digits_refutes_what_the_search_cannot(seed):
    puzzle = puzzles.faulty_dense(seed)
    with pytest.raises(WorkLimitError):
        Adaptive(puzzle, WorkBudget(Budget(), 300)).first()
    assert module.portfolio(puzzle, WorkBudget(Budget(), 300)).first() is None


def test_starting_near_any_digits_changes_no_solution():
    rng = random.Random(0)
    for puzzle, grids in puzzles.small_cases(lambda count: count < 50):
        near = rng.choices(range(1, 10), k=len(puzzle.cells))
        found = sorted(module.portfolio(puzzle, Budget(), near=near).solutions())
        assert found == sorted([grid[r - 1][c - 1] for r, c in puzzle.cells] for grid in grids)


def test_starting_near_a_solution_finds_that_one():
    puzzle = puzzles.loose(8, 0)
    known = module.portfolio(puzzle, Budget()).smallest()
    assert module.portfolio(puzzle, Budget()).first() != known
    assert module.portfolio(puzzle, Budget(), near=known).first() == known
