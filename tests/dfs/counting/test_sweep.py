import csv

import pytest

import kakuro_cp
from kakuro_cp import Black, Puzzle
from kakuro_cp.limits.budget import Budget
from tests.support import puzzles
from tests.support.interpreted import interpreted


def bounds(dfs, puzzle):
    return list(dfs.Adaptive(puzzle, Budget()).lower_bounds()) or [0]


@pytest.fixture
def sweeping(dfs, monkeypatch):
    monkeypatch.setattr(dfs.adaptive, "LISTING_HEAD_START", -(10**12))
    return dfs


def test_counts_match_brute_force(sweeping):
    leaps = 0
    for puzzle, expected in map(puzzles.small, range(400)):
        rising = bounds(sweeping, puzzle)
        assert rising == sorted(rising)
        assert rising[-1] == len(expected)
        leaps += len(rising) < len(expected)
    assert leaps > 30


@pytest.mark.parametrize("seed", range(1, 13))
def test_counts_match_listing_on_larger_grids(sweeping, seed):
    puzzle = puzzles.loose(7, seed, 0.25, unclued=0.05 * (seed % 2), givens=0.1)
    assert bounds(sweeping, puzzle)[-1] == kakuro_cp.count(puzzle, search="reading").count


def test_a_count_may_have_any_size(sweeping):
    """In an unclued staircase each cell need only differ from the one before."""
    stairs = Puzzle(
        [0 if col - row in (0, 1) else Black() for col in range(41)] for row in range(40)
    )
    assert bounds(sweeping, stairs)[-1] == 9 * 8**79


@pytest.mark.parametrize("seed", range(1, 4))
def test_growing_tables_and_wider_beams_change_no_count(monkeypatch, seed):
    dfs = interpreted("dfs")
    monkeypatch.setattr(dfs.adaptive, "LISTING_HEAD_START", -(10**12))
    monkeypatch.setattr(dfs.counting.sweep, "SLOTS_PER_TURN", 1)
    monkeypatch.setattr(dfs.counting.sweep, "_STATES_PER_PLANNED_STEP", 0)
    monkeypatch.setattr(dfs.counting.sweep, "WIDEST_BEAM", 16)
    puzzle = puzzles.loose(6, seed, 0.25)
    rising = bounds(dfs, puzzle)
    assert len(rising) < rising[-1] == kakuro_cp.count(puzzle, search="reading").count


@pytest.mark.parametrize(
    ("module", "limit", "value"),
    [("layer", "MAX_WORDS", 64), ("sweep", "MAX_FRONTIER_BITS", 0), ("sweep", "KEY_BITS", 0)],
)
def test_past_a_limit_of_the_sweep_listing_goes_on(monkeypatch, module, limit, value):
    dfs = interpreted("dfs")
    monkeypatch.setattr(dfs.adaptive, "LISTING_HEAD_START", -(10**12))
    monkeypatch.setattr(getattr(dfs.counting, module), limit, value)
    assert bounds(dfs, Puzzle([[0, 0], [0, Black()]])) == list(range(1, 9 * 8 * 8 + 1))


def test_known_counts(shared):
    if not kakuro_cp.dfs.COMPILED:
        pytest.skip("too slow without the compiled DFS")
    with open(shared / "puzzles/counted/index.tsv") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert len(rows) == 12
    for row in rows:
        counted = kakuro_cp.count(kakuro_cp.load(shared / "puzzles/counted" / row["file"]))
        assert (counted.count, counted.exact) == (int(row["solutions"]), True)
