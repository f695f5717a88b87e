"""Each helper forced on, against brute force."""

import csv
from itertools import islice

import pytest

import kakuro_cp
from kakuro_cp.cells import bit
from kakuro_cp.dfs.helpers.team import HELPERS
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import digits_of, grid_of
from kakuro_cp.puzzle.rules import verified_grid
from tests.dfs.questions import grids, masks_of, possible_digits, run_alone
from tests.support import puzzles
from tests.support.interpreted import interpreted
from tests.support.paths import INSTANCES

# Unsolvable, though propagation and the plain flow check find nothing wrong.
NEEDS = {
    "sets": "\\,11\\,14\\,\\,10\\\n\\4,,,8\\1,\n\\12,,,,\n\\13,,,,\n\\13,,,,\n",
    "shaving": "\\,25\\,27\\,4\\,\\,7\\\n\\18,,,,\\7,\n\\13,,,\\,17\\,17\\\n\\11,,,\\10,,\n"
    "\\9,,,9\\8,,\n\\30,,,,,\n",
}


@pytest.mark.parametrize("helper", HELPERS)
def test_every_answer_is_exact_with_one_helper_always_on(dfs, helper, monkeypatch):
    monkeypatch.setattr(dfs.helpers.team, "HELPERS", {helper: dfs.helpers.team.HELPERS[helper]})
    monkeypatch.setattr(dfs.helpers.team, "TURN", 1)
    monkeypatch.setattr(dfs.helpers.team, "CONFLICTS_BEFORE_HELP", 0)
    monkeypatch.setattr(dfs.helpers.team, "FIRST_SHARE", 10_000)
    wins = 0
    for puzzle, expected in map(puzzles.small, range(120)):
        search = dfs.Adaptive(puzzle, Budget())
        assert grids(puzzle, search.solutions()) == expected
        wins += sum(search._team.wins.values())
        if expected:
            assert grid_of(puzzle, dfs.Adaptive(puzzle, Budget()).smallest()) == expected[0]
            assert possible_digits(dfs, puzzle) == masks_of(puzzle, expected)
    assert wins > 100


@pytest.mark.parametrize("helper", ["sets", "shaving"])
def test_a_complete_helper_alone_has_the_verdict_of_brute_force(dfs, helper):
    for puzzle, expected in map(puzzles.small, range(400)):
        digits, _ = run_alone(dfs, helper, puzzle)
        assert grid_of(puzzle, digits) in expected if digits is not None else not expected


@pytest.mark.parametrize("helper", ["sets", "shaving"])
def test_a_complete_helper_alone_agrees_with_cpsat_on_dense_grids(dfs, helper):
    refuted_by_search = 0
    for seed in range(100):
        puzzle = puzzles.dense(5, seed)
        if seed % 4 == 0:
            puzzle = puzzle.with_clue(puzzle.runs[0], None).with_givens({puzzle.cells[-1]: 2})
        digits, search = run_alone(dfs, helper, puzzle)
        result = kakuro_cp.solve(puzzle, engine="cpsat", encoding="plain", workers=1)
        assert (digits is not None) == (result.status == "solved")
        if digits:
            verified_grid(puzzle, digits, helper)
        refuted_by_search += digits is None and search is not None
    assert refuted_by_search >= 3


def test_a_seed_gives_one_search_with_the_helpers_at_work():
    puzzle = kakuro_cp.load(INSTANCES / "dense" / "7x7-low-sums.txt")
    runs = [module.Adaptive(puzzle, Budget(), 5) for module in (kakuro_cp.dfs, interpreted("dfs"))]
    assert [search.first() for search in runs] == [None, None]
    assert runs[0].counters() == runs[1].counters()
    assert any(runs[0]._team.wins.values())


def test_dense_grids_match_their_index(shared):
    with open(shared / "puzzles/dense/index.tsv") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert len(rows) > 50
    for row in rows if kakuro_cp.dfs.COMPILED else rows[:3]:
        puzzle = kakuro_cp.load(shared / "puzzles/dense" / row["file"])
        smallest = kakuro_cp.dfs.Adaptive(puzzle, Budget()).smallest()
        assert "".join(map(str, smallest or "-")) == row["smallest"]
        assert (kakuro_cp.solve(puzzle, engine="cpsat").status == "solved") == bool(smallest)
        if smallest:
            masks = possible_digits(kakuro_cp.dfs, puzzle)
            assert sum(map(int.bit_count, masks)) == int(row["possible"])


@pytest.mark.parametrize("helper", ["sets", "shaving"])
def test_the_matching_and_the_finer_flow_refute_what_the_plain_search_branches_on(dfs, helper):
    puzzle = kakuro_cp.parse(NEEDS[helper])
    digits, search = run_alone(dfs, helper, puzzle)
    assert (digits, search.branches, search.conflicts) == (None, 0, 1)
    plain = dfs.Adaptive(puzzle, Budget())
    assert (plain.first(), plain.counters().branches > 0) == (None, True)


@pytest.mark.parametrize("piece", kakuro_cp.dfs.PIECES)
def test_a_piece_switched_off_changes_the_work_but_no_answer(dfs, piece, monkeypatch):
    monkeypatch.setattr(dfs.helpers.team, "TURN", 20)
    monkeypatch.setattr(dfs.helpers.team, "CONFLICTS_BEFORE_HELP", 1)
    off = frozenset([piece])
    for puzzle, expected in map(puzzles.small, range(60)):
        assert grids(puzzle, dfs.Adaptive(puzzle, Budget(), off=off).solutions()) == expected
    if piece == "restarts":
        off |= {"helpers"}

    def work(puzzle, off):
        search = dfs.Adaptive(puzzle, Budget(), off=off)
        list(islice(search.solutions(), 150))
        return search.counters()

    made = (puzzles.loose(11, seed, 0.25) for seed in range(20))
    assert any(work(puzzle, off) != work(puzzle, off - {piece}) for puzzle in made)


def test_every_answer_is_exact_when_only_the_consultant_helps(dfs, monkeypatch):
    for name in ("CONFLICTS_BEFORE_HELP", "ROUNDS_BEFORE_CONSULTING"):
        monkeypatch.setattr(dfs.helpers.team, name, 0)
    monkeypatch.setattr(dfs.helpers.team, "TURN", 1)
    monkeypatch.setattr(dfs.helpers.team.Team, "_help", lambda *_: False)
    answers = []

    def consultant(stall, budget):
        for grid in expected:
            solution = digits_of(puzzle, grid)
            digits = {cell: solution[cell] for cell in stall.cells}
            if all(stall.candidates[cell] & bit(digit) for cell, digit in digits.items()):
                answers.append("digits")
                return digits
        answers.append("none")
        return None

    unsolvable = [(kakuro_cp.parse(text), []) for text in NEEDS.values()]
    for puzzle, expected in [*map(puzzles.small, range(60)), *unsolvable]:
        search = dfs.Adaptive(puzzle, Budget(), consultant=consultant)
        assert grids(puzzle, search.solutions()) == expected
    assert set(answers) == {"digits", "none"}
