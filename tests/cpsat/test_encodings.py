import pytest

import kakuro_cp
from kakuro_cp.cpsat.encoding import ENCODINGS
from kakuro_cp.cpsat.encodings import tables
from tests.support import puzzles


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_cpsat_has_the_same_solutions_as_brute_force(encoding):
    for seed in range(150):
        puzzle, expected = puzzles.small(seed)
        options = {"engine": "cpsat", "encoding": encoding}
        assert sorted(kakuro_cp.solutions(puzzle, **options)) == expected
        assert kakuro_cp.solve(puzzle, **options).solution in (expected or [None])
        assert kakuro_cp.solve(puzzle, smallest=True, **options).solution == [*expected, None][0]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_smallest_agrees_on_grids_with_long_runs(encoding):
    for seed in range(6):
        puzzle = puzzles.loose(9, seed, 0.2)
        expected = kakuro_cp.solve(puzzle, engine="dfs", smallest=True).solution
        result = kakuro_cp.solve(puzzle, engine="cpsat", encoding=encoding, smallest=True)
        assert result.solution == expected


@pytest.mark.parametrize("length", range(1, 10))
def test_tables_stay_small_for_every_clue(length):
    for clue in range(1, 47):
        model = kakuro_cp.build_model(
            kakuro_cp.Puzzle([[kakuro_cp.Black(across=clue), *[0] * length]])
        )
        assert model.table_rows <= tables.MAX_TUPLES


def test_tables_are_posted_through_expressions(example):
    proto = kakuro_cp.build_model(example).proto
    posted = [each.table for each in proto.constraints if each.has_table()]
    assert posted
    assert all(len(table.exprs) > 0 == len(table.vars) for table in posted)


@pytest.mark.parametrize("encoding", ["tables", "boolean"])
def test_the_digit_balance_loses_no_solution(encoding, monkeypatch):
    monkeypatch.setattr("kakuro_cp.puzzle.parts._DENSE_RUN_LENGTH", 0)
    balanced = 0
    for puzzle, expected in map(puzzles.small, range(100)):
        assert sorted(kakuro_cp.solutions(puzzle, engine="cpsat", encoding=encoding)) == expected
        balanced += "balance of" in kakuro_cp.export(puzzle, "pbtxt", encoding=encoding)
    assert balanced > 40


@pytest.mark.parametrize("encoding", ["tables", "boolean"])
def test_only_dense_parts_get_the_digit_balance(encoding, example):
    assert "balance" not in kakuro_cp.export(example, encoding=encoding)
    assert "balance of 5" in kakuro_cp.export(puzzles.dense(7, 0), "pbtxt", encoding=encoding)


def test_a_clue_beyond_64_bits_is_only_impossible(example):
    puzzle = example.with_clue(example.runs[0], 10**30)
    for encoding in ENCODINGS:
        assert kakuro_cp.count(puzzle, engine="cpsat", encoding=encoding).count == 0
