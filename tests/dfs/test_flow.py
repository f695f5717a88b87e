import kakuro_cp
from kakuro_cp.limits.budget import Budget
from tests.support import puzzles


def test_the_flow_refutes_unequal_totals_without_branching(dfs):
    puzzle = puzzles.loose(20, 2, 0.05)
    run = next(run for run in puzzle.runs if len(run.cells) == 4 and 15 < run.clue < 25)
    search = dfs.Adaptive(puzzle.with_clue(run, run.clue + 1), Budget())
    assert search.first() is None
    assert search.counters() == kakuro_cp.Stats(nodes=0, conflicts=1)
