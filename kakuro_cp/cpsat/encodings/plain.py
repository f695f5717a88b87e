"""The textbook model, which reads no table. The others refine it."""

from collections.abc import Sequence

from kakuro_cp.budget import Budget
from kakuro_cp.cells import Run
from kakuro_cp.cpsat.labels import Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.writer import ModelWriter
from kakuro_cp.puzzle import Puzzle

# Beyond the sum of any grid, and well within CP-SAT's 64-bit integers.
LARGEST_SUM = 10**9


class Encoding:
    def __init__(self, puzzle: Puzzle, name: str, budget: Budget, candidates: list[int]) -> None:
        self.puzzle = puzzle
        self.candidates = candidates
        self.writer = ModelWriter(puzzle, name, budget)

    def build(self) -> Model:
        self.writer.cell_variables(self.candidates)
        for run in self.puzzle.runs:
            self.post_all_different(run, run.indices)
            self.post_sum(run)
        return self.writer.finish()

    def post_all_different(self, run: Run, variables: Sequence[int]) -> None:
        if len(variables) > 1:
            self.writer.all_different(Label("all different", run), variables)

    def post_sum(self, run: Run) -> None:
        if run.clue is not None:
            self.writer.sum_equals(Label("sum", run), run.indices, min(run.clue, LARGEST_SUM))
