from functools import reduce
from operator import or_

import pytest

import kakuro_cp
from kakuro_cp.budget import Budget
from kakuro_cp.logic.explain import Trace, needed
from kakuro_cp.logic.state import Marks
from kakuro_cp.logic.steps import step as worded_step
from kakuro_cp.logic.walk import Walk
from tests.support import cli, puzzles
from tests.support.paths import INSTANCES
from tests.support.puzzles import graded


def assert_sound(puzzle, steps, grids):
    for step in steps:
        assert {grid[step.row - 1][step.col - 1] for grid in grids} == {step.digit}
        for elimination in step.eliminations:
            for (row, col), digits in elimination.removed:
                assert not any(grid[row - 1][col - 1] in digits for grid in grids)


def assert_self_contained(puzzle, steps):
    """The eliminations that were shown leave each placed cell exactly its digit."""
    candidates = {cell: set(range(1, 10)) for cell in puzzle.cells}
    for step in steps:
        for elimination in step.eliminations:
            for cell, digits in elimination.removed:
                assert candidates[cell] >= set(digits) != set()
                candidates[cell] -= set(digits)
        assert candidates[step.row, step.col] == {step.digit}


def assert_minimal(puzzle):
    """Redone without any one of its deductions, a hint no longer reaches its digit."""
    shown = Marks(puzzle, puzzle.givens)

    def redo(deductions):
        marks = shown.copy()
        for each in deductions:
            for found in [each] if each.technique == "digit-sets" else list(each.again(marks)):
                for cell in each.removals:
                    marks.candidates[cell] &= ~(found.removals.get(cell, 0) & each.removals[cell])
        return marks

    for step, cell, deductions in Walk(shown, Budget()).options():
        for spared in range(len(deductions)):
            fewer = deductions[:spared] + deductions[spared + 1 :]
            assert redo(fewer).candidates[cell] != 1 << step.digit - 1


def test_no_step_loses_any_solution_of_an_ambiguous_puzzle():
    for puzzle, grids in map(puzzles.small, range(300)):
        walk = kakuro_cp.hint(puzzle, all_steps=True)
        expected = {0: ("unsolvable", "mistake"), 1: ("solved",)}.get(len(grids), ("stuck",))
        assert walk.status in expected
        assert_sound(puzzle, walk.steps, grids)
        assert_self_contained(puzzle, walk.steps)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_the_graded_set_is_walked_to_the_end(difficulty):
    puzzle = graded(f"15x15-{difficulty}")
    walk = kakuro_cp.hint(puzzle, all_steps=True)
    assert (walk.status, len(walk.steps)) == ("solved", len(puzzle.cells))
    assert_sound(puzzle, walk.steps, [kakuro_cp.solve(puzzle).solution])
    assert_self_contained(puzzle, walk.steps)
    assert any("what-if" in step.text for step in walk.steps) == (difficulty == "expert")
    assert kakuro_cp.grade(puzzle).grade == difficulty


@pytest.mark.parametrize("seed", [110, 228])
def test_walks_stay_minimal_among_givens_and_unclued_runs(seed):
    puzzle = puzzles.loose(10, seed, 0.1, unclued=0.1, givens=0.35)
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    assert len(steps) > 20
    assert_self_contained(puzzle, steps)
    assert_minimal(puzzle)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_hint_has_no_elimination_to_spare(difficulty):
    assert_minimal(graded(f"8x8-{difficulty}"))


def test_a_hint_is_in_a_players_words():
    puzzle = kakuro_cp.parse("\\,\\,23\\\n\\16,,\n\\,\\,\n\\,\\,")
    (step,) = kakuro_cp.hint(puzzle).steps
    assert (
        step.text
        == "r2c3 is 9: 16 across in two cells is 7+9, and 23 down in three cells is 6+8+9."
    )


def test_a_wrong_entry_comes_first_and_is_not_called_a_deduction():
    puzzle = graded("8x8-easy")
    solution = kakuro_cp.solve(puzzle).solution
    row, col = puzzle.cells[0]
    progress = [[None] * puzzle.cols for _ in solution]
    progress[row - 1][col - 1] = solution[row - 1][col - 1] % 9 + 1
    found = kakuro_cp.hint(puzzle, progress)
    assert (found.status, found.steps, found.wrong) == ("mistake", (), ((row, col),))
    assert "not by deduction" in found.message
    progress[row - 1][col - 1] = solution[row - 1][col - 1]
    assert len(kakuro_cp.hint(puzzle, progress, all_steps=True).steps) == len(puzzle.cells) - 1
    assert kakuro_cp.hint(puzzle, solution).status == "solved"


def test_no_naked_single_has_a_shorter_explanation_than_the_one_given():
    puzzle = graded("15x15-easy")
    shown, choices = Marks(puzzle, puzzle.givens), 0
    for chosen in Walk(shown, Budget()).options():
        others = []
        for cell in (cell for cell, digit in enumerate(shown.placed) if not digit):
            claims = Trace(shown).claims(cell)
            gone = reduce(or_, (claim.deduction.removals[cell] for claim in claims), 0)
            if (shown.candidates[cell] & ~gone).bit_count() == 1:
                others.append(worded_step(shown, cell, needed(shown, claims, cell, Budget())))
        assert (chosen.step.technique == "naked-single") == bool(others)
        assert all(len(each.text.split()) >= chosen.words for each in others)
        choices += len({len(each.text.split()) for each in others}) > 1
    assert choices > 20


def test_of_two_harder_placements_the_shorter_is_given(monkeypatch):
    worded, option = [], Walk._option
    monkeypatch.setattr(Walk, "_option", lambda *args: worded.append(option(*args)) or worded[-1])
    puzzle, choices = graded("15x15-hard"), 0
    for chosen in Walk(Marks(puzzle, puzzle.givens), Budget()).options():
        rivals = [each.words for each in worded if each.step.technique == chosen.step.technique]
        if chosen.step.technique != "naked-single":
            assert chosen.words == min(rivals)
            choices += len(set(rivals)) > 1
        worded.clear()
    assert choices > 3


def test_an_arrangements_step_names_the_sets_that_still_fit():
    puzzle = graded("15x15-hard")
    solution = kakuro_cp.solve(puzzle, engine="dfs").solution
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    texts = [e.text for each in steps for e in each.eliminations if e.technique == "arrangements"]
    assert texts
    for text in texts:
        (run,) = [
            r
            for r in puzzle.runs
            if text.startswith(f"{r.clue} {r.direction} at r{r.row}c{r.col} ")
        ]
        assert "+".join(sorted(str(solution[r - 1][c - 1]) for r, c in run.cells)) in text


def test_a_nudge_gives_no_digit_away(tmp_path):
    path = INSTANCES / "graded" / "8x8-hard-seed1.txt"
    (full,) = kakuro_cp.hint(kakuro_cp.load(path)).steps
    result = cli.run("hint", path, "--nudge", "--json", "-o", tmp_path / "a.svg")
    (nudge,) = cli.records(result)[0]["steps"]
    assert (nudge["row"], nudge["col"], nudge["technique"]) == (full.row, full.col, full.technique)
    assert (nudge["digit"], nudge["eliminations"], len(nudge["runs"])) == (None, [], len(full.runs))
    assert nudge["text"].startswith(f"Look at r{full.row}c{full.col}, with ")
    cli.run("hint", path, "-o", tmp_path / "b.svg")
    hidden, told = ((tmp_path / name).read_text() for name in ("a.svg", "b.svg"))
    assert told.count("<text") == hidden.count("<text") + 1
    assert all(colour in hidden for colour in ("#ffd54d", "#dcebfb"))
