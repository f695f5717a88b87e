import math
import random
import threading
from itertools import islice

import pytest

import kakuro_cp
from kakuro_cp import dfs as installed
from kakuro_cp.dfs.helpers.patching import Patcher
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import grid_of
from kakuro_cp.puzzle.rules import verified_grid
from tests.dfs.questions import grids, masks_of, possible_digits
from tests.support import puzzles
from tests.support.interpreted import interpreted


@pytest.fixture
def restless(monkeypatch):
    """The interpreted search, set to restart and to call for help at almost every conflict."""
    dfs = interpreted("dfs")
    monkeypatch.setattr(dfs.search, "RESTART_UNIT", 1)
    monkeypatch.setattr(dfs.flow, "FIRST_REACH", 1)
    monkeypatch.setattr(dfs.helpers.team, "TURN", 20)
    monkeypatch.setattr(dfs.helpers.team, "CONFLICTS_BEFORE_HELP", 0)
    monkeypatch.setattr(dfs.helpers.patching, "PATCH_CELLS", 6)
    monkeypatch.setattr(dfs.helpers.patching, "PATIENCE", 1)
    monkeypatch.setattr(dfs.helpers.sets_first, "FOCUS_RUNS", 5)
    monkeypatch.setattr(dfs.probing, "PROBE_TURNS", (3, math.inf))
    return dfs


@pytest.mark.parametrize("search", ["adaptive", "reading", "shuffled"])
def test_same_solutions_as_brute_force(dfs, search):
    def solver(puzzle, seed):
        if search == "adaptive":
            return dfs.Adaptive(puzzle, Budget(), seed)
        return dfs.FixedOrder(puzzle, Budget(), seed if search == "shuffled" else None)

    sizes = set()
    for seed in range(300):
        puzzle, expected = puzzles.small(seed)
        assert grids(puzzle, solver(puzzle, seed).solutions()) == expected
        smallest = solver(puzzle, seed).smallest()
        assert grids(puzzle, [smallest] if smallest else []) == expected[:1]
        sizes.add(min(len(expected), 2))
    assert sizes == {0, 1, 2}


def mid_sized(seed):
    puzzle = puzzles.loose(7, seed, 0.15, unclued=0.05 * (seed % 3 == 0), givens=0.2)
    return puzzles.shifted(puzzle, random.Random(seed)) if seed % 2 else puzzle


def test_counts_stay_exact_under_constant_restarts_and_patches(restless):
    restarts = patched = compared = 0
    for seed in range(30):
        puzzle = mid_sized(seed)
        expected = sorted(
            islice(kakuro_cp.solutions(puzzle, engine="cpsat", encoding="plain"), 400)
        )
        if len(expected) == 400:
            continue
        search = restless.Adaptive(puzzle, Budget(), seed)
        assert grids(puzzle, search.solutions()) == expected
        assert max(restless.Adaptive(puzzle, Budget()).lower_bounds(), default=0) == len(expected)
        if expected:
            assert grid_of(puzzle, restless.Adaptive(puzzle, Budget()).smallest()) == expected[0]
            assert possible_digits(restless, puzzle) == masks_of(puzzle, expected)
        restarts += search.counters().restarts
        patched += any(search._team.wins.values())
        compared += 1
    assert min(restarts, patched, compared) > 5


def test_counts_stay_exact_with_the_real_restart_schedule():
    restarted = 0
    for seed in range(12):
        puzzle = puzzles.loose(9, seed, 0.15, unclued=0.02, givens=0.17)
        search = installed.Adaptive(puzzle, Budget(), seed)
        found = list(islice(map(tuple, search.solutions()), 3000))
        assert len(set(found)) == len(found)
        if len(found) < 3000:
            assert kakuro_cp.count(puzzle, engine="cpsat").count == len(found)
            restarted += search.counters().restarts > 0
    assert restarted >= 2


@pytest.mark.parametrize("seed", range(8))
def test_verdicts_on_damaged_loose_grids_match_cpsat(seed):
    puzzle = puzzles.shifted(puzzles.loose(16, seed, 0.25, givens=0.05), random.Random(seed))
    statuses = {kakuro_cp.solve(puzzle, engine=each).status for each in ("dfs", "cpsat")}
    assert len(statuses) == 1


@pytest.mark.parametrize("oddity", [0, 0.03])
def test_large_loose_grids_are_solved_through_the_patcher(oddity):
    if not installed.COMPILED:
        pytest.skip("too slow without the compiled DFS")
    puzzle = puzzles.loose(70, 1, 0.2, unclued=oddity, givens=oddity)
    search = installed.Adaptive(puzzle, Budget())
    first, second = islice(search.solutions(), 2)
    assert verified_grid(puzzle, first, "dfs") != verified_grid(puzzle, second, "dfs")
    assert any(won for each, won in search._team.wins.items() if isinstance(each, Patcher))


def test_a_seed_gives_the_same_search_compiled_and_interpreted():
    puzzle = puzzles.loose(24, 3, 0.2)
    runs = [module.Adaptive(puzzle, Budget(), 5) for module in (installed, interpreted("dfs"))]
    assert runs[0].first() == runs[1].first()
    assert runs[0].counters() == runs[1].counters()
    assert runs[0].counters().conflicts > 0


@pytest.mark.parametrize("search", ["adaptive", "reading"])
def test_depth_is_not_limited_by_recursion(example, search):
    puzzle = puzzles.tiled([example], 120)
    assert len(puzzle.cells) > 5000
    if search == "reading":
        puzzle = kakuro_cp.Puzzle(example.squares * 80)
    assert kakuro_cp.solve(puzzle, engine="dfs", search=search).status == "solved"


def test_another_thread_can_cancel_a_search(dfs):
    budget = Budget(cancel=(cancel := threading.Event()))
    threading.Timer(0.05, cancel.set).start()
    with pytest.raises(kakuro_cp.TimeLimitError):
        dfs.FixedOrder(puzzles.loose(40, 0), budget, 1).first()
