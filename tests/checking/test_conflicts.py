import random
from itertools import combinations

import kakuro_cp
from kakuro_cp.checking.slips import slip_rank
from tests.support import brute_force, puzzles


def without(puzzle, runs):
    for run in runs:
        puzzle = puzzle.with_clue(run, None)
    return puzzle


def is_solvable(puzzle):
    """Brute force drowns in a grid with few clues, so the table-free encoding judges those."""
    return kakuro_cp.solve(puzzle, engine="cpsat", encoding="plain", workers=1).status == "solved"


def test_conflicts_are_minimal():
    for puzzle, _ in puzzles.small_cases(lambda count: count == 0):
        report = kakuro_cp.check(puzzle)
        assert (report.status, report.complete) == ("unsolvable", True)
        assert report.reason
        core = without(puzzle, [r for r in puzzle.runs if r.clue and r not in report.conflict])
        assert not is_solvable(core)
        assert all(is_solvable(without(core, [run])) for run in report.conflict)
        needed = {(row, col): digit for row, col, digit in report.conflict_givens}
        assert not is_solvable(core.with_givens(dict.fromkeys(puzzle.cells, 0) | needed))


def test_repairs_are_complete_and_ranked():
    few_cells = [
        each for each, _ in puzzles.small_cases(lambda count: count == 0) if len(each.cells) <= 6
    ]
    assert len(few_cells) > 30
    for puzzle in few_cells:
        expected = set()
        for run in [run for run in puzzle.runs if run.clue]:
            for total in range(1, 9 * len(run.cells) + 1):
                if found := brute_force.solutions(puzzle.with_clue(run, total), 2):
                    expected.add((*run[:4], total, len(found) == 1))
        repairs = kakuro_cp.check(puzzle).repairs
        assert set(repairs) == expected
        ranks = [(not each.unique, slip_rank(each.clue, each.should_be)) for each in repairs]
        assert ranks == sorted(ranks)


def test_the_clues_to_drop_are_the_fewest():
    seen = 0
    for puzzle, _ in puzzles.small_cases(lambda count: count == 0):
        report = kakuro_cp.check(puzzle)
        clued = [run for run in puzzle.runs if run.clue]
        if report.repairs:
            assert not report.drop
        elif not report.drop:
            assert not is_solvable(without(puzzle, clued))
        else:
            seen += 1
            assert is_solvable(without(puzzle, report.drop))
            fewer = combinations(clued, len(report.drop) - 1)
            assert not any(is_solvable(without(puzzle, runs)) for runs in fewer)
    assert seen > 10


def test_the_true_correction_of_a_published_puzzle_is_listed(published):
    rng = random.Random(0)
    for puzzle in rng.sample(list(published.values()), 80):
        typo, run = puzzles.mistyped(puzzle, rng)
        assert (*run[:3], run.clue) in [
            (*r[:3], r.should_be) for r in kakuro_cp.check(typo).repairs
        ]
