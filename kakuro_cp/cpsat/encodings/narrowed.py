"""What the encodings that read `can_mask` share."""

from collections import Counter

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, cell_name
from kakuro_cp.combinations import can_mask
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.parts import connected_parts, imbalances, is_dense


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
        parts = connected_parts(self.puzzle)
        dense = [runs for runs in parts if is_dense(runs) and _is_mostly_clued(runs)]
        # For each run of a dense part and each digit, the literals that say that it holds it.
        self.holds: dict[Run, dict[int, list[int]]] = {run: {} for runs in dense for run in runs}
        super().post_runs()
        self.post_imbalances(parts)
        for runs in dense:
            self.post_digit_balance(runs)

    def post_digit_balance(self, runs: list[Run]) -> None:
        """Redundant: as many across runs as down runs hold a digit, since each cell is in both."""
        for digit in DIGITS[ALL_DIGITS]:
            signs: Counter[int] = Counter()
            for run in runs:
                for literal in self.holds[run][digit]:
                    signs[literal] += 1 if run.direction == "across" else -1
            if terms := {literal: sign for literal, sign in signs.items() if sign}:
                name = f"part at {cell_name(runs[0].cells[0])}: balance of {digit}"
                self.writer.linear(name, list(terms), 0, list(terms.values()))

    def post_imbalances(self, parts: list[list[Run]]) -> None:
        """Where a part's totals differ, state both: clause learning is hopeless at finding it."""
        for runs, across, down in imbalances(parts):
            cells = sorted({index for run in runs for index in run.indices})
            name = f"part at {cell_name(runs[0].cells[0])}"
            self.writer.linear(f"{name}: across total", cells, min(across, plain.LARGEST_SUM))
            self.writer.linear(f"{name}: down total", cells, min(down, plain.LARGEST_SUM))


def _is_mostly_clued(runs: list[Run]) -> bool:
    return 2 * sum(run.clue is None for run in runs) < len(runs)
