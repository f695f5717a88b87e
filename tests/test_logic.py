import random
from itertools import product

import pytest

import kakuro_cp
from kakuro_cp.budget import Budget
from kakuro_cp.logic import run_techniques
from kakuro_cp.logic.explain import explained_placements
from kakuro_cp.logic.ladder import LADDER, Climber, Placement
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.state import Marks
from kakuro_cp.puzzle import digits_of
from tests.support import puzzles
from tests.support.paths import INSTANCES

NEEDS_A_REGION_SUM = r"""
\,\,30\,\,15\,6\,\
\,\1,,3\14,,,18\
\,7\12,,,,3\2,
\6,,,\,\12,,
\14,,,15\,12\,6\4,
\,\33,,,,,
\,\17,,,,\,\
"""


def graded(name):
    return kakuro_cp.load(INSTANCES / "graded" / f"{name}-seed1.txt")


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


@pytest.mark.parametrize(
    ("technique", "clue", "before", "after"),
    [
        ("digit-sets", 16, "123456789 89", "79 9"),
        ("hidden-single", 7, "124 12 12", "4 12 12"),
        ("must-hold", 8, "1234 23 2345", "1 23 2345"),
        ("sum-pair", 10, "12 46789", "12 89"),
        ("pair", None, "12 12 123", "12 12 3"),
        ("pair", 10, "1234 1234 234 34", "1234 1234 234 34"),
        ("pair", 15, "12345 12345 345 345 345", "12 12 345 345 345"),
        ("triple", None, "12 23 13 12345", "12 23 13 45"),
        ("crossed-out-sets", 9, "6 123 12345", "6 12 12"),
        ("arrangements", 20, "345 3456789 3456789", "345 6789 6789"),
    ],
)
def test_each_technique_by_the_candidates_it_leaves(technique, clue, before, after):
    cells = before.split()
    puzzle = kakuro_cp.Puzzle([[kakuro_cp.Black(across=clue), *[0] * len(cells)]])
    marks = Marks(puzzle, puzzle.givens)
    marks.candidates = [sum(1 << int(digit) - 1 for digit in cell) for cell in cells]
    for deduction in list(LADDER[technique].on_run(marks, 0)):
        assert deduction.reason()
        for cell, mask in deduction.removals.items():
            marks.candidates[cell] &= ~mask
    left = ["".join(str(d) for d in range(1, 10) if m >> d - 1 & 1) for m in marks.candidates]
    assert " ".join(left) == after


def test_arrangements_keep_exactly_the_usable_digits():
    rng = random.Random(0)
    for _ in range(200):
        cells = [rng.sample(range(1, 10), rng.randint(1, 5)) for _ in range(rng.randint(1, 5))]
        clue = rng.choice([None, sum(map(rng.choice, cells))])
        ways = [w for w in product(*cells) if len(set(w)) == len(w) and clue in (None, sum(w))]
        expected = tuple(sum({1 << way[i] - 1 for way in ways}) for i in range(len(cells)))
        masks = tuple(sum(1 << digit - 1 for digit in cell) for cell in cells)
        assert run_techniques.supported(clue, masks) == expected


def test_a_region_sum_finds_the_cell_that_joins_two_blocks():
    puzzle = kakuro_cp.parse(
        "\\,9\\,11\\,\\,\\\n\\8,,,17\\,\\\n\\17,,,,9\\\n\\,\\,\\11,,\n\\,\\,\\10,,"
    )
    marks = Marks(puzzle, puzzle.givens)
    assert any(each.reason().endswith("r3c4 = 5") for each in region_sums(marks))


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


@pytest.mark.parametrize("seed", [44, 136])
def test_walks_stay_minimal_when_placements_spoil_a_pattern(seed):
    puzzle = puzzles.loose(10, seed, 0.1, unclued=0.1 * (seed > 100), givens=0.35)
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    assert len(steps) > 20
    assert_self_contained(puzzle, steps)
    assert_minimal(puzzle)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_hint_has_no_elimination_to_spare(difficulty):
    assert_minimal(graded(f"8x8-{difficulty}"))


def test_the_ladder_climbs_to_region_sums():
    techniques = dict(kakuro_cp.grade(kakuro_cp.parse(NEEDS_A_REGION_SUM)).techniques)
    assert "region-sum" in techniques
    assert "what-if" not in techniques


@pytest.mark.parametrize("difficulty", ["medium", "hard", "expert"])
def test_the_scores_fraction_grows_with_the_effort(difficulty):
    small, large = (kakuro_cp.grade(graded(f"{size}-{difficulty}")) for size in ("8x8", "15x15"))
    assert int(small.score) == int(large.score) < small.score < large.score
    effort = sum(LADDER[name].effort * uses for name, uses in large.techniques)
    assert large.score % 1 == pytest.approx(effort / (effort + 200), abs=0.0051)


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


def test_only_a_unique_puzzle_gets_a_grade(example):
    assert kakuro_cp.grade(example).grade is None
    assert "several solutions" in kakuro_cp.grade(example).reason
    assert "18 is impossible" in kakuro_cp.grade(example.with_clue(example.runs[2], 18)).reason


def test_published_puzzles_are_finished_without_losing_their_solution(published):
    unfinished = []
    for path, puzzle in published.items():
        solution = digits_of(puzzle, kakuro_cp.solve(puzzle, engine="dfs").solution)
        marks = Marks(puzzle, puzzle.givens)
        for step in Climber(marks, Budget()).steps():
            if not isinstance(step, Placement):
                assert not any(m >> solution[c] - 1 & 1 for c, m in step.removals.items()), path
        if marks.placed != solution:
            unfinished.append(path.name)
    assert unfinished == ["0257.txt"]
