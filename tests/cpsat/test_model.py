"""A model with the user's own constraints, as an input."""

import operator
import random

import pytest

import kakuro_cp
from kakuro_cp.cpsat.encoding import ENCODINGS
from kakuro_cp.puzzle import digits_of
from kakuro_cp.solving import solve
from tests.support import brute_force, puzzles
from tests.support.paths import INSTANCES


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_question_sees_the_added_constraints(example, encoding):
    built = kakuro_cp.build_model(example, encoding)
    built.model.add_modulo_equality(1, built.cells[2, 3], 2)
    built.model.new_int_var(0, 10**9, "free")
    expected = [grid for grid in brute_force.solutions(example) if grid[1][2] % 2]
    built.model.add_hint(built.cells[3, 2], expected[-1][2][1])
    before = str(built.proto)
    assert 1 < len(expected) < 6
    assert sorted(kakuro_cp.solutions(built)) == expected
    assert kakuro_cp.count(built) == kakuro_cp.Count(len(expected), True, "cpsat")
    assert kakuro_cp.solve(built, smallest=True).solution == expected[0]
    assert kakuro_cp.solve(built).solution in expected
    assert str(built.proto) == before


def test_a_constraint_may_tie_separate_parts():
    built = kakuro_cp.build_model(kakuro_cp.parse("\\,\\,\\,\\,\\,\\\n\\3,,,\\3,,"))
    built.model.add(built.cells[2, 2] == built.cells[2, 5])
    assert kakuro_cp.count(built).count == 2


def test_an_objective_guides_solve_and_not_the_count(example):
    built = kakuro_cp.build_model(example)
    built.model.maximize(built.cells[2, 3])
    best = max(grid[1][2] for grid in brute_force.solutions(example))
    assert kakuro_cp.solve(built).solution[1][2] == best
    assert kakuro_cp.count(built).count == 6


def test_the_dfs_never_answers_for_a_model(example, monkeypatch):
    built = kakuro_cp.build_model(example)
    for call, options in [
        (kakuro_cp.solve, {"engine": "dfs"}),
        (kakuro_cp.solve, {"cross_check": True}),
        (kakuro_cp.count, {"search": "reading"}),
        (kakuro_cp.solutions, {"engine": "dfs"}),
    ]:
        with pytest.raises(kakuro_cp.OptionError, match="the DFS cannot see"):
            call(built, **options)
    monkeypatch.setattr(solve, "CPSAT_TURN", 0)
    result = kakuro_cp.solve(kakuro_cp.build_model(puzzles.loose(60, 0)), time_limit=0.3)
    assert (result.status, result.engine) == ("unknown", "cpsat")


def test_a_gap_limit_does_not_pass_for_the_optimum():
    built = kakuro_cp.build_model(kakuro_cp.load(INSTANCES / "loose" / "15x15.txt"))
    built.model.maximize(sum(n * 7 % 11 * cell for n, cell in enumerate(built.cells.values())))
    assert kakuro_cp.solve(built, params={"relative_gap_limit": 0.5}).status == "unknown"


def test_compare_times_a_model_with_its_added_constraints(example):
    built = kakuro_cp.build_model(example, "boolean")
    built.model.add(built.cells[3, 2] < built.cells[3, 3])
    (usual,) = kakuro_cp.compare(built, unique=True, repeat=1).measurements
    assert (usual.contender, usual.verdict) == ("cpsat:boolean", "unique")
    (other,) = kakuro_cp.compare(built, ["cpsat:preset=default"], repeat=1).measurements
    assert other.contender == "cpsat:boolean:preset=default"
    for name in ("dfs", "cpsat:tables", "program:cat", "all"):
        with pytest.raises(kakuro_cp.OptionError, match="cannot see this model"):
            kakuro_cp.compare(built, [name])


def test_a_floating_point_objective_that_is_proved_optimal_is_solved():
    # On some of these grids, CP-SAT reports the optimum together with a bound that is far from it.
    for seed in range(12):
        puzzle, rng = kakuro_cp.generate(5, 5, seed=seed, loose=True), random.Random(seed)
        built, weights = kakuro_cp.build_model(puzzle), [rng.random() for _ in puzzle.cells]
        built.model.minimize(sum(map(operator.mul, weights, built.cells.values())))
        costs = {
            grid: sum(map(operator.mul, weights, digits_of(puzzle, grid)))
            for grid in kakuro_cp.solutions(puzzle, engine="dfs")
        }
        result = kakuro_cp.solve(built)
        assert (result.status, result.solution) == ("solved", min(costs, key=costs.get))
