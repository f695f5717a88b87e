"""Rules about a whole connected part. They follow from those of its runs, and only add speed."""

from collections import Counter

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run
from kakuro_cp.cpsat.encodings.plain import LARGEST_SUM
from kakuro_cp.cpsat.labels import Label, Part
from kakuro_cp.cpsat.writer import ModelWriter
from kakuro_cp.parts import connected_parts, imbalances, is_dense
from kakuro_cp.puzzle import Puzzle


class RedundantRules:
    """Before `post`, call `holds` for each digit of each run that `needs_digit_balance`."""

    def __init__(self, puzzle: Puzzle, writer: ModelWriter) -> None:
        self._writer = writer
        self._parts = connected_parts(puzzle)
        self._dense = [runs for runs in self._parts if is_dense(runs) and _is_mostly_clued(runs)]
        self._holding: dict[Run, dict[int, list[int]]] = {
            run: {} for runs in self._dense for run in runs
        }

    def needs_digit_balance(self, run: Run) -> bool:
        return bool(self._dense) and run in self._holding

    def holds(self, run: Run, digit: int, literals: list[int]) -> None:
        """One of these literals is true if the run holds the digit, and none otherwise."""
        self._holding[run][digit] = literals

    def post(self) -> None:
        for runs, across, down in imbalances(self._parts):
            self.post_unequal_totals(runs, across, down)
        for runs in self._dense:
            for digit in DIGITS[ALL_DIGITS]:
                self.post_digit_balance(runs, digit)

    def post_unequal_totals(self, runs: list[Run], across: int, down: int) -> None:
        """Both directions add up the same cells. Clause learning is hopeless at finding that."""
        cells = sorted({cell for run in runs for cell in run.indices})
        part = Part(runs[0].cells[0])
        self._writer.sum_equals(Label("across total", part), cells, min(across, LARGEST_SUM))
        self._writer.sum_equals(Label("down total", part), cells, min(down, LARGEST_SUM))

    def post_digit_balance(self, runs: list[Run], digit: int) -> None:
        """As many across runs as down runs hold a digit, since each cell is in one of each."""
        signs: Counter[int] = Counter()
        for run in runs:
            for literal in self._holding[run][digit]:
                signs[literal] += 1 if run.direction == "across" else -1
        if weights := {literal: sign for literal, sign in signs.items() if sign}:
            label = Label("balance", Part(runs[0].cells[0]), digit)
            self._writer.sum_equals(label, list(weights), 0, list(weights.values()))


def _is_mostly_clued(runs: list[Run]) -> bool:
    return 2 * sum(run.clue is None for run in runs) < len(runs)
