import pickle

import pytest

import kakuro_cp
from kakuro_cp import Black, InputError, Puzzle
from tests.support import brute_force, puzzles
from tests.support.paths import EXAMPLE


@pytest.mark.parametrize("seed", range(60))
def test_runs_are_the_maximal_lines(seed):
    puzzle, _ = puzzles.small(seed)
    expected = {
        (tuple((r + 1, c + 1) for r, c in cells), clue, direction)
        for row, col in puzzle.cells
        for (cells, clue), direction in zip(
            brute_force.lines_through(puzzle.squares, row - 1, col - 1),
            ("across", "down"),
            strict=True,
        )
    }
    assert {(run.cells, run.clue, run.direction) for run in puzzle.runs} == expected
    assert all(run.cells == tuple(puzzle.cells[i] for i in run.indices) for run in puzzle.runs)


@pytest.mark.parametrize(
    ("squares", "cause", "cell"),
    [
        ([], "no cells", None),
        ([[0], [0, 0]], "row 2 has 2 cells", None),
        ([[Black(), *[0] * 10]], "10 cells", (1, 1)),
        ([[Black(down=4)]], "no white cells below", (1, 1)),
        ([[0, 10]], "expected 0 to 9", (1, 2)),
        ([[Black(across=-3), 0]], "positive sums", (1, 1)),
        ([[Black()] * 501], "limit of 500x500", None),
    ],
)
def test_malformed_squares_are_refused(squares, cause, cell):
    with pytest.raises(InputError, match=cause) as caught:
        Puzzle(squares)
    assert caught.value.cell == cell


def test_puzzles_results_and_errors_pickle(example):
    results = [kakuro_cp.solve(example), kakuro_cp.check(example), kakuro_cp.count(example)]
    results += [kakuro_cp.grade(example), kakuro_cp.hint(example), kakuro_cp.compare(example)]
    for value in [example, *results]:
        assert pickle.loads(pickle.dumps(value)) == value
        assert isinstance(hash(value), int)
        with pytest.raises((AttributeError, TypeError)):
            value.status = "changed"
    error = InputError("bad", source="a.txt", line=2, cell=(1, 3))
    assert str(pickle.loads(pickle.dumps(error))) == "a.txt, line 2, cell r1c3: bad"


def test_every_public_name_resolves():
    assert all(callable(getattr(kakuro_cp, name)) for name in kakuro_cp.__all__)
    assert not hasattr(kakuro_cp, "no_such_name")


def test_changed_copies_keep_the_notes(example):
    noted = Puzzle(example.squares, ["a variant"])
    assert noted.with_givens({(2, 3): 5}).notes == ("a variant",)
    assert noted.with_clue(noted.runs[0], 21).notes == ("a variant",)


def test_numpy_integers_are_whole_numbers(example):
    one = pytest.importorskip("numpy").int64(1)
    puzzle = Puzzle([[Black(across=3 * one), 0 * one, one]])
    assert repr(puzzle.squares) == "((Black(down=None, across=3), 0, 1),)"
    assert kakuro_cp.solve(example, seed=one, workers=one, cross_check=True).status == "solved"
    assert kakuro_cp.solve(example, engine="dfs", search="shuffled", seed=one).status == "solved"
    assert repr(kakuro_cp.count(example, limit=2 * one, seed=one).count) == "2"
    assert kakuro_cp.generate(5 * one, 5 * one, seed=one) == kakuro_cp.generate(5, 5, seed=1)
    assert kakuro_cp.combos(3 * one, 2 * one, including=(one,)) == ((1, 2),)
    with pytest.raises(kakuro_cp.OptionError, match="whole number"):
        kakuro_cp.solve(example, seed=one / 2)


@pytest.mark.parametrize(
    "name",
    [
        "solve",
        "solutions",
        "count",
        "check",
        "compare",
        "build_model",
        "export",
        "convert",
        "render",
        "hint",
        "grade",
    ],
)
def test_a_path_in_place_of_a_puzzle_says_to_call_load(name):
    for path in ("input.txt", EXAMPLE):
        with pytest.raises(kakuro_cp.OptionError, match="call load"):
            getattr(kakuro_cp, name)(path)
