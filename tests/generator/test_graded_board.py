import pytest

import kakuro_cp
from kakuro_cp.cells import DIGITS
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.ladder import DIFFICULTIES, LADDER, LogicSolver, Placement
from kakuro_cp.logic.state import Marks
from tests.support import puzzles
from tests.support.interpreted import interpreted


def left_by_the_ladder(puzzle, level):
    """The candidates at the moment when a technique of a higher grade is first needed."""
    marks = Marks(puzzle, puzzle.givens)
    before = marks.candidates[:]
    for step in LogicSolver(marks, Budget()).steps():
        rung = LADDER["naked-single" if isinstance(step, Placement) else step.technique]
        if DIFFICULTIES.index(rung.difficulty) > level:
            break
        before = marks.candidates[:]
    return before


@pytest.mark.parametrize("level", range(3))
def test_it_deduces_nothing_that_the_ladder_would_miss(level):
    generate = interpreted("generator.generate")
    equal = 0
    for seed in range(60):
        puzzle = puzzles.loose(7, seed, 0.3)
        board = generate.GradedBoard(puzzle, generate.shared_tables())
        board.deduce(level)
        ours = list(map(board.candidates, range(len(puzzle.cells))))
        ladders = left_by_the_ladder(puzzle, level)
        assert [mask & other for mask, other in zip(ours, ladders, strict=True)] == ladders
        equal += ours == ladders
    assert equal > 20


def test_at_the_expert_level_it_leaves_what_shaving_leaves():
    generate = interpreted("generator.generate")
    shaved = 0
    for seed in range(25):
        puzzle = puzzles.loose(6, seed, 0.25)
        board = generate.GradedBoard(puzzle, generate.shared_tables())
        board.deduce(DIFFICULTIES.index("expert"))
        left = kakuro_cp.propagate(puzzle, strength="shave").candidates
        ours = [DIGITS[board.candidates(cell)] for cell in range(len(puzzle.cells))]
        assert ours == [left[row - 1][col - 1] for row, col in puzzle.cells]
        shaved += left != kakuro_cp.propagate(puzzle, strength="arc").candidates
    assert shaved > 5
