import pytest

import kakuro_cp
from kakuro_cp.budget import Budget
from kakuro_cp.logic.explain import explained_placements
from kakuro_cp.logic.state import Marks
from tests.support import puzzles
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

    for (cell, digit), deductions in explained_placements(shown.copy(), Budget()):
        for spared in range(len(deductions)):
            fewer = deductions[:spared] + deductions[spared + 1 :]
            assert redo(fewer).candidates[cell] != 1 << digit - 1
        for each in deductions:
            for other, mask in each.removals.items():
                shown.candidates[other] &= ~mask
        shown.placed[cell] = digit


def test_no_step_loses_any_solution_of_an_ambiguous_puzzle():
    for puzzle, grids in map(puzzles.small, range(300)):
        walk = kakuro_cp.hint(puzzle, all_steps=True)
        assert walk.status == {0: "unsolvable", 1: "solved"}.get(len(grids), "stuck")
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
def test_walks_stay_minimal_when_placements_spoil_a_pattern(seed):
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
