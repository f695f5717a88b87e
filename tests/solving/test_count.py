import pytest

import kakuro_cp
from tests.support import cli, puzzles
from tests.support.contenders import CONTENDERS


@pytest.mark.parametrize("contender", CONTENDERS, ids=str)
def test_counts_match_brute_force(contender):
    for seed in range(80):
        puzzle, expected = puzzles.small(seed)
        counted = kakuro_cp.count(puzzle, **contender)
        assert (counted.count, counted.exact) == (len(expected), True)


@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_counts_multiply_over_parts_and_stop_at_a_limit(example, engine):
    puzzle = puzzles.tiled([example], 36)
    assert kakuro_cp.count(puzzle, engine=engine) == kakuro_cp.Count(6**36, True, engine)
    assert kakuro_cp.count(puzzle, engine=engine, limit=50) == kakuro_cp.Count(50, False, engine)
    assert kakuro_cp.count(puzzle, engine=engine, time_limit=0) == kakuro_cp.Count(
        0, False, engine, timed_out=True
    )
    broken = puzzle.with_clue(puzzle.runs[-1], 11)
    assert kakuro_cp.count(broken, engine=engine, limit=2) == kakuro_cp.Count(0, True, engine)


@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_an_enumeration_cut_short_raises(engine):
    endless = kakuro_cp.Puzzle([[0] * 6] * 6)
    with pytest.raises(kakuro_cp.TimeLimitError):
        sum(1 for _ in kakuro_cp.solutions(endless, engine=engine, time_limit=0.1))


def test_a_half_read_enumeration_does_not_block_exit():
    done = cli.python(
        "import kakuro_cp as k; found = k.solutions(k.Puzzle([[0] * 5] * 5), engine='cpsat');"
        "print(len(next(found)))"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "5\n", "")
