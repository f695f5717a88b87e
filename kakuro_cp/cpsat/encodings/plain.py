"""The textbook model, which reads no table. The others refine it."""

from collections.abc import Sequence

from kakuro_cp.budget import Budget
from kakuro_cp.cells import ALL_DIGITS, Run, bit, cell_name
from kakuro_cp.cpsat.encodings.writer import ProtoWriter
from kakuro_cp.cpsat.model import Model
from kakuro_cp.puzzle import Puzzle

# Beyond the sum of any grid, and well within CP-SAT's 64-bit integers.
LARGEST_SUM = 10**9


class Encoding:
    def __init__(self, puzzle: Puzzle, name: str, budget: Budget) -> None:
        self.puzzle = puzzle
        self.name = name
        self.writer = ProtoWriter(f"kakuro {puzzle.rows}x{puzzle.cols} {self.name}", budget)
        self.masks = [bit(given) if given else ALL_DIGITS for given in puzzle.givens]

    def build(self) -> Model:
        self.post_cells()
        self.post_runs()
        proto = self.writer.finish()
        size = len(proto.variables), len(proto.constraints)
        return Model(self.puzzle, self.name, proto, self.writer.table_rows, size)

    def post_cells(self) -> None:
        for cell, mask in zip(self.puzzle.cells, self.masks, strict=True):
            self.writer.digit_variable(cell_name(cell), mask)

    def post_runs(self) -> None:
        for run in self.puzzle.runs:
            self.post_run(run, run.name)

    def post_run(self, run: Run, name: str) -> None:
        self.post_all_different(name, run.indices)
        self.post_sum(run, name)

    def post_all_different(self, name: str, variables: Sequence[int]) -> None:
        if len(variables) > 1:
            self.writer.all_different(f"{name}: all different", variables)

    def post_sum(self, run: Run, name: str) -> None:
        if run.clue is not None:
            self.writer.linear(f"{name}: sum", run.indices, min(run.clue, LARGEST_SUM))
