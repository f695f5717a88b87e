import kakuro_cp
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.ladder import LogicSolver, Placement
from kakuro_cp.logic.state import Marks
from kakuro_cp.puzzle import digits_of


def test_published_puzzles_are_finished_without_losing_their_solution(published):
    unfinished = []
    for path, puzzle in published.items():
        solution = digits_of(puzzle, kakuro_cp.solve(puzzle, engine="dfs").solution)
        marks = Marks(puzzle, puzzle.givens)
        for step in LogicSolver(marks, Budget()).steps():
            if not isinstance(step, Placement):
                assert not any(m >> solution[c] - 1 & 1 for c, m in step.removals.items()), path
        if marks.placed != solution:
            unfinished.append(path.name)
    assert unfinished == ["0257.txt"]
