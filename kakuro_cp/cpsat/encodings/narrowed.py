"""What the encodings that read `can_mask` share."""

from kakuro_cp.cells import cell_name
from kakuro_cp.combinations import can_mask
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.parts import imbalances


class NarrowedEncoding(plain.Encoding):
    """Each cell's domain is cut to its two runs' `can_mask`, once: nothing is propagated."""

    def post_cells(self) -> None:
        masks = self.masks
        for run in self.puzzle.runs:
            possible = can_mask(len(run.indices), 0, run.clue)
            for index in run.indices:
                # An empty domain makes a model invalid, not infeasible: leave it to the run.
                masks[index] = masks[index] & possible or masks[index]
        super().post_cells()

    def post_runs(self) -> None:
        super().post_runs()
        self.post_imbalances()

    def post_imbalances(self) -> None:
        """Where a part's totals differ, state both: clause learning is hopeless at finding it."""
        for runs, across, down in imbalances(self.puzzle):
            cells = sorted({index for run in runs for index in run.indices})
            name = f"part at {cell_name(runs[0].cells[0])}"
            self.writer.linear(f"{name}: across total", cells, min(across, plain.LARGEST_SUM))
            self.writer.linear(f"{name}: down total", cells, min(down, plain.LARGEST_SUM))
