"""The three ways to state a puzzle to CP-SAT. One named method posts each rule.

A cell's variable is its index in `Puzzle.cells`. A constraint's name is its run, a colon, and
its rule.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import factorial

from kakuro_cp.budget import Budget
from kakuro_cp.combinations import ALL_DIGITS, DIGITS, bit, can_mask, digit_sets
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.writer import ProtoWriter
from kakuro_cp.parts import imbalances
from kakuro_cp.puzzle import Puzzle, Run, cell_name

# CP-SAT expands a table before it looks at its time limit, and a 9-cell run has 362,880 tuples.
MAX_TUPLES = 50
# Beyond the sum of any grid, and well within CP-SAT's 64-bit integers.
_LARGEST_SUM = 10**9


class PlainEncoding:
    """The textbook model, which reads no table. The others refine it."""

    name = "plain"

    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self.puzzle = puzzle
        self.writer = ProtoWriter(f"kakuro {puzzle.rows}x{puzzle.cols} {self.name}", budget)
        self.masks = [bit(given) if given else ALL_DIGITS for given in puzzle.givens]

    def build(self) -> Model:
        self.post_cells()
        self.post_runs()
        return Model(self.puzzle, self.name, self.writer.finish(), self.writer.table_rows)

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
            self.writer.linear(f"{name}: sum", run.indices, min(run.clue, _LARGEST_SUM))


class NarrowedEncoding(PlainEncoding):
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
            self.writer.linear(f"{name}: across total", cells, min(across, _LARGEST_SUM))
            self.writer.linear(f"{name}: down total", cells, min(down, _LARGEST_SUM))


@cache
def _tuples(length: int, clue: int) -> list[tuple[int, str]] | None:
    """Each way to fill a run, as its masks side by side and as a row. None if there are many."""
    sets = digit_sets(length, clue)
    if len(sets) * factorial(length) > MAX_TUPLES:
        return None
    rows = sorted(row for digits in sets for row in permutations(DIGITS[digits]))
    return [
        (
            sum(bit(digit) << 9 * place for place, digit in enumerate(row[::-1])),
            ",".join(map(str, row)),
        )
        for row in rows
    ]


@cache
def _left_out_rows(sets: tuple[int, ...]) -> tuple[list[int], list[str]]:
    """The domain of each left-out digit, smallest first, and one row per digit set."""
    rows = [DIGITS[ALL_DIGITS & ~digits] for digits in sets]
    domains = [sum(map(bit, set(column))) for column in zip(*rows, strict=True)]
    return domains, [",".join(map(str, row)) for row in rows]


class TablesEncoding(NarrowedEncoding):
    """AllDifferent, a sum and a table of at most `MAX_TUPLES` rows per run."""

    name = "tables"

    def post_run(self, run: Run, name: str) -> None:
        left_out: list[int] = []
        if run.clue is not None:
            if (tuples := _tuples(len(run.indices), run.clue)) is not None:
                self.post_tuples(name, run.indices, tuples)
            elif len(sets := digit_sets(len(run.indices), run.clue)) > 1:
                left_out = self.post_left_out_digits(name, sets)
        self.post_all_different(name, [*run.indices, *left_out])
        self.post_sum(run, name)

    def post_tuples(self, name: str, cells: Sequence[int], tuples: list[tuple[int, str]]) -> None:
        """The tuples that lie within the cells' domains."""
        domains = 0
        for index in cells:
            domains = domains << 9 | self.masks[index]
        rows = [row for masks, row in tuples if masks & domains == masks]
        self.writer.table(f"{name}: tuples", cells, rows)

    def post_left_out_digits(self, name: str, sets: tuple[int, ...]) -> list[int]:
        """Variables for the digits that the run lacks, which make it a permutation of 1..9.

        They rise, so each solution of the puzzle is exactly one of the model.
        """
        domains, rows = _left_out_rows(sets)
        prefix = name.replace(" ", "_")
        variables = [
            self.writer.digit_variable(f"{prefix}_out{number}", mask)
            for number, mask in enumerate(domains, 1)
        ]
        self.writer.table(f"{name}: left-out digits", variables, rows)
        return variables


class BooleanEncoding(NarrowedEncoding):
    """A literal per cell and digit, and one per run and digit set."""

    name = "boolean"

    def post_cells(self) -> None:
        super().post_cells()
        self.literals = [self.post_digit_literals(index) for index in range(len(self.masks))]

    def post_digit_literals(self, index: int) -> dict[int, int]:
        name = cell_name(self.puzzle.cells[index])
        digits = DIGITS[self.masks[index]]
        literals = [self.writer.literal(f"{name}_is{digit}") for digit in digits]
        self.writer.exactly_one(f"{name}: one digit", literals)
        self.writer.linear(f"{name}: value", [*literals, index], 0, [*digits, -1])
        return dict(zip(digits, literals, strict=True))

    def post_run(self, run: Run, name: str) -> None:
        chosen = {} if run.clue is None else self.post_digit_sets(run, name)
        cells = [self.literals[index] for index in run.indices]
        for digit in DIGITS[ALL_DIGITS]:
            places = [literals[digit] for literals in cells if digit in literals]
            lacking = [literal for digits, literal in chosen.items() if not digits & bit(digit)]
            if run.clue is None:
                if len(places) > 1:
                    self.writer.at_most_one(f"{name}: {digit} at most once", places)
            elif places or len(lacking) < len(chosen):
                self.writer.exactly_one(f"{name}: {digit} placed or left out", places + lacking)
        self.post_sum(run, name)

    def post_digit_sets(self, run: Run, name: str) -> dict[int, int]:
        prefix = name.replace(" ", "_")
        chosen = {
            digits: self.writer.literal(f"{prefix}_set{''.join(map(str, DIGITS[digits]))}")
            for digits in digit_sets(len(run.indices), run.clue)
        }
        self.writer.exactly_one(f"{name}: one digit set", list(chosen.values()))
        return chosen


_ENCODINGS = {kind.name: kind for kind in (TablesEncoding, PlainEncoding, BooleanEncoding)}


def encode(puzzle: Puzzle, encoding: str, budget: Budget) -> Model:
    return _ENCODINGS[encoding](puzzle, budget).build()
