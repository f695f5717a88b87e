import random
from itertools import combinations

import pytest

import kakuro_cp
from kakuro_cp.checking import slip_rank
from tests.support import brute_force, puzzles

SEEDS = range(400)


def cases(wanted):
    found = [each for each in map(puzzles.small, SEEDS) if wanted(len(each[1]))]
    assert len(found) > 30
    return found


def without(puzzle, runs):
    for run in runs:
        puzzle = puzzle.with_clue(run, None)
    return puzzle


def is_solvable(puzzle):
    """Brute force drowns in a grid with few clues, so the table-free encoding judges those."""
    return kakuro_cp.solve(puzzle, engine="cpsat", encoding="plain", workers=1).status == "solved"


def test_unique_puzzles_are_proved_so():
    for puzzle, (solution,) in cases(lambda count: count == 1):
        assert kakuro_cp.check(puzzle) == kakuro_cp.Check(puzzle, "unique", solution)


def test_varying_digits_are_exact_and_the_givens_settle_them():
    for puzzle, grids in cases(lambda count: count > 1):
        report = kakuro_cp.check(puzzle)
        digits = {(r, c): sorted({grid[r - 1][c - 1] for grid in grids}) for r, c in puzzle.cells}
        expected = [(*cell, tuple(each)) for cell, each in digits.items() if len(each) > 1]
        assert (report.status, list(report.ambiguous), report.complete) == (
            "multiple",
            expected,
            True,
        )

        def matching(givens, grids=grids):
            return [g for g in grids if all(g[r - 1][c - 1] == digit for r, c, digit in givens)]

        assert matching(report.givens) == [report.solution]
        assert all(len(matching(set(report.givens) - {each})) > 1 for each in report.givens)


def test_conflicts_are_minimal():
    for puzzle, _ in cases(lambda count: count == 0):
        report = kakuro_cp.check(puzzle)
        assert (report.status, report.complete) == ("unsolvable", True)
        assert report.reason
        core = without(puzzle, [r for r in puzzle.runs if r.clue and r not in report.conflict])
        assert not is_solvable(core)
        assert all(is_solvable(without(core, [run])) for run in report.conflict)
        needed = {(row, col): digit for row, col, digit in report.conflict_givens}
        assert not is_solvable(core.with_givens(dict.fromkeys(puzzle.cells, 0) | needed))


def test_repairs_are_complete_and_ranked():
    few_cells = [each for each, _ in cases(lambda count: count == 0) if len(each.cells) <= 6]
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
    for puzzle, _ in cases(lambda count: count == 0):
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


def test_likely_slips_rank_first():
    assert slip_rank(21, 12) == slip_rank(15, 14) == slip_rank(11, 17) == 0
    assert 0 < slip_rank(12, 16) < slip_rank(4, 14) < slip_rank(19, 20)


def test_a_time_out_proves_nothing(example):
    assert kakuro_cp.check(example, time_limit=0) == kakuro_cp.Check(
        example, "unknown", complete=False
    )


def test_what_was_found_in_time_is_marked_incomplete(monkeypatch, example):
    def too_slow(*_):
        raise kakuro_cp.TimeLimitError

    monkeypatch.setattr(kakuro_cp.dfs.Adaptive, "possible_digits", too_slow)
    report = kakuro_cp.check(example)
    assert (report.status, report.complete) == ("multiple", False)
    assert report.ambiguous


def test_the_true_correction_of_a_published_puzzle_is_listed(published):
    rng = random.Random(0)
    for puzzle in rng.sample(list(published.values()), 200):
        typo, run = puzzles.mistyped(puzzle, rng)
        assert (*run[:3], run.clue) in [
            (*r[:3], r.should_be) for r in kakuro_cp.check(typo).repairs
        ]


def test_verify_accepts_every_solution_and_names_broken_runs(example):
    grids = brute_force.solutions(example)
    assert [kakuro_cp.verify(example, grid).status for grid in grids] == ["valid"] * 6
    wrong = [list(line) for line in grids[0]]
    wrong[1][2] = 8
    assert kakuro_cp.verify(example, wrong).broken == (
        "r2c2 across: 8 is repeated, and 8+8+9 makes 25, not 22",
        "r1c3 down: 8 is repeated, and 8+6+8+2+7 makes 31, not 28",
    )
    with pytest.raises(kakuro_cp.InputError, match="r1c1"):
        kakuro_cp.verify(example, [[5, *line[1:]] for line in wrong])


def test_verify_finds_the_entries_that_no_solution_has():
    rng = random.Random(0)
    statuses = set()
    for puzzle, grids in cases(lambda count: count > 0):
        free = [cell for cell, given in zip(puzzle.cells, puzzle.givens, strict=True) if not given]
        entries = {
            (r, c): rng.choice(grids)[r - 1][c - 1] if rng.random() < 0.9 else rng.randint(1, 9)
            for r, c in free[1:]
        }
        if not entries:
            continue

        def fit(cells, grids=grids, entries=entries):
            return any(all(g[r - 1][c - 1] == entries[r, c] for r, c in cells) for g in grids)

        cols = range(1, puzzle.cols + 1)
        answer = [[entries.get((r, c)) for c in cols] for r in range(1, puzzle.rows + 1)]
        verdict = kakuro_cp.verify(puzzle, answer)
        assert verdict.status == ("incomplete" if fit(entries) else "invalid")
        assert list(verdict.wrong) == [cell for cell in entries if not fit([cell])]
        if verdict.status == "invalid" and not verdict.wrong:
            assert not fit(verdict.incompatible)
            assert all(fit(set(verdict.incompatible) - {cell}) for cell in verdict.incompatible)
        statuses.add((verdict.status, bool(verdict.wrong)))
    assert len(statuses) == 3


def test_one_solution_and_then_a_time_out_is_not_unique(monkeypatch, example):
    solutions = kakuro_cp.dfs.Adaptive.solutions

    def one_then_late(search):
        yield next(solutions(search))
        raise kakuro_cp.TimeLimitError

    monkeypatch.setattr(kakuro_cp.dfs.Adaptive, "solutions", one_then_late)
    report = kakuro_cp.check(example)
    assert (report.status, report.complete) == ("unknown", False)
    assert report.solution in brute_force.solutions(example)
    assert kakuro_cp.grade(example).status == "unknown"
    (measurement,) = kakuro_cp.compare(example, ["dfs"], unique=True).measurements
    assert (measurement.status, measurement.unique) == ("unknown", None)
