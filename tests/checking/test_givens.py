import kakuro_cp
from kakuro_cp.puzzle import without_givens
from tests.support import brute_force, cli, puzzles


def test_wrong_digits_are_exactly_those_that_no_solution_of_the_clues_has():
    blamed = 0
    for seed in range(300):
        bare = without_givens(puzzles.small(seed)[0])
        typed = bare.with_givens({c: 1 + (seed + n) % 9 for n, c in enumerate(bare.cells[::2])})
        if brute_force.is_solvable(typed) or len(grids := brute_force.solutions(bare, 500)) == 500:
            continue
        wrong = [
            (r, c, digit)
            for (r, c), digit in zip(typed.cells, typed.givens, strict=True)
            if digit and grids and all(grid[r - 1][c - 1] != digit for grid in grids)
        ]
        report, advice = kakuro_cp.check(typed), kakuro_cp.hint(typed)
        assert (report.status, list(report.wrong_givens)) == ("unsolvable", wrong)
        assert advice.status == ("mistake" if grids else "unsolvable")
        assert not wrong or list(advice.wrong) == [each[:2] for each in wrong]
        for reason in (report.reason, kakuro_cp.grade(typed).reason):
            assert ("the clues alone can be solved" in reason) == bool(grids)
        blamed += bool(wrong)
    assert blamed > 50


def test_digits_that_are_wrong_only_together_are_named_so(example):
    typed = example.with_givens({(2, 3): 6, (2, 4): 8})
    report = kakuro_cp.check(typed)
    assert report.reason.endswith("not with the 6 in r2c3 and the 8 in r2c4 together")
    assert (report.wrong_givens, kakuro_cp.hint(typed).wrong) == ((), ((2, 3), (2, 4)))


def test_a_players_digits_come_before_the_clues(shared):
    printed = cli.run("check", shared / "cases/drafts/two-wrong-digits.csv").stdout
    assert "These digits are wrong:\n  r7c6 = 5, r10c6 = 8" in printed
    assert "drop" not in printed


def test_a_slip_in_a_clue_and_in_a_digit_are_both_named():
    puzzle = puzzles.graded("8x8-easy")
    solution = kakuro_cp.solve(puzzle, engine="dfs").solution
    typed = {(r, c): solution[r - 1][c - 1] for r, c in puzzle.cells[:12]}
    (row, col), run = puzzle.cells[-1], puzzle.runs[0]
    typed[row, col] = wrong = solution[row - 1][col - 1] % 9 + 1
    note = kakuro_cp.check(puzzle.with_givens(typed).with_clue(run, run.clue + 1)).notes[0]
    assert f"if {run.name} is {run.clue}, not {run.clue + 1}, " in note
    assert note.endswith(f"not with the {wrong} in r{row}c{col}")


def test_hint_and_grade_do_not_wait_to_learn_whether_the_clues_alone_can_be_solved(monkeypatch):
    puzzle = puzzles.loose(12, 0)
    run = next(run for run in puzzle.runs if len(run.cells) > 2)
    wrong = puzzle.with_givens(dict.fromkeys(run.cells[:2], 5))
    assert kakuro_cp.hint(wrong).status == "mistake"
    monkeypatch.setattr("kakuro_cp.checking.givens._TURNS_TO_BLAME", -len(puzzle.cells))
    assert kakuro_cp.hint(wrong).status == "unsolvable"
    assert run.name in kakuro_cp.grade(wrong).reason


def test_the_pictures_of_check_and_hint_mark_a_wrong_digit(example):
    mistaken = example.with_givens({(2, 3): 1})
    for found in (kakuro_cp.check(mistaken), kakuro_cp.hint(mistaken)):
        picture = found._picture()
        assert picture.marks == {(2, 3): "wrong"}
        assert "red digits are wrong" in picture.caption
