import pytest

import kakuro_cp
from kakuro_cp.logic.ladder import LADDER
from kakuro_cp.logic.state import Marks


@pytest.mark.parametrize(
    ("technique", "clue", "before", "after"),
    [
        ("digit-sets", 16, "123456789 89", "79 9"),
        ("hidden-single", 7, "124 12 12", "4 12 12"),
        ("must-hold", 8, "1234 23 2345", "1 23 2345"),
        ("sum-pair", 10, "12 46789", "12 89"),
        ("high-low", 24, "123456789 123 789 789", "45678 123 789 789"),
        ("high-low", 12, "123456789 12 12", "9 12 12"),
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
        for cell, mask in deduction.removals.items():
            assert deduction.reason(cell, mask)
            marks.candidates[cell] &= ~mask
    left = ["".join(str(d) for d in range(1, 10) if m >> d - 1 & 1) for m in marks.candidates]
    assert " ".join(left) == after
