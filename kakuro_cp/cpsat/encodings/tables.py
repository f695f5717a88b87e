"""The default model: an IntVar a cell, and for each run AllDifferent, a sum and a small table.

A run with few tuples gets them as its table: for 16 in two cells, (7, 9) and (9, 7). Any other
gets a variable for each digit that it leaves out, and a table with one row for each digit set.
That table never mentions the cells: an AllDifferent over all nine variables ties them to it.
"""

from collections.abc import Iterable
from functools import cache
from itertools import permutations
from math import factorial

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, bit, mask_of
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.cpsat.encodings.redundant import RedundantRules
from kakuro_cp.cpsat.labels import Label
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.writer import Rows
from kakuro_cp.domains import narrowed_domains

# CP-SAT expands a table before it looks at its time limit, and a 9-cell run has 362,880 tuples.
# This takes in every run of up to three cells, which has 48 at most.
MAX_TUPLES = 50


class Encoding(plain.Encoding):
    def build(self) -> Model:
        self.domains = narrowed_domains(self.puzzle, self.candidates)
        self.redundant = RedundantRules(self.puzzle, self.writer)
        self.writer.cell_variables(self.domains)
        for run in self.puzzle.runs:
            left_out = self.post_table(run)
            self.post_all_different(run, [*run.indices, *left_out])
            self.post_sum(run)
        self.redundant.post()
        return self.writer.finish()

    def post_table(self, run: Run) -> list[int]:
        """Returns the variables of the left-out digits, if the run needs them."""
        flags = self.post_digit_flags(run) if self.redundant.needs_digit_balance(run) else []
        sets = digit_sets(len(run.cells), run.clue)
        is_clued = run.clue is not None
        if is_clued and len(sets) * factorial(len(run.cells)) <= MAX_TUPLES:
            self.post_tuples(run, flags)
        elif flags or (is_clued and len(sets) > 1):
            return self.post_left_out_digits(run, sets, flags)
        # With one digit set, or no clue, the domains already say all that a table would.
        return []

    def post_tuples(self, run: Run, flags: list[int]) -> None:
        rows = tuples_within(run.clue, [self.domains[cell] for cell in run.indices])
        if flags:
            rows = [row + flag_values(mask_of(row)) for row in rows]
        self.writer.allowed_assignments(Label("tuples", run), [*run.indices, *flags], rows)

    def post_left_out_digits(self, run: Run, sets: tuple[int, ...], flags: list[int]) -> list[int]:
        """With these variables, the run's AllDifferent is over all of 1..9.

        They rise, so each solution of the puzzle is exactly one of the model.
        """
        rows, domains = left_out_table(sets)
        variables = [
            self.writer.digit_variable(Label("left-out digit", run, rank), domain)
            for rank, domain in enumerate(domains, 1)
        ]
        if flags:
            rows = [row + flag_values(held) for row, held in zip(rows, sets, strict=True)]
        self.writer.allowed_assignments(Label("left-out digits", run), [*variables, *flags], rows)
        return variables

    def post_digit_flags(self, run: Run) -> list[int]:
        """Only in a dense part: nine more columns, which say which digits the run holds."""
        flags = []
        for digit in DIGITS[ALL_DIGITS]:
            flag = self.writer.literal(Label("run holds digit", run, digit))
            self.redundant.holds(run, digit, [flag])
            flags.append(flag)
        return flags


def tuples_within(clue: int | None, domains: list[int]) -> Rows:
    """The ways to fill a run from its cells' domains, in rising order."""
    allowed = side_by_side(domains)
    return [row for row, needed in all_tuples(len(domains), clue) if needed & allowed == needed]


@cache
def all_tuples(length: int, clue: int | None) -> list[tuple[tuple[int, ...], int]]:
    """Each way to fill a run, with the candidates that it needs."""
    rows = sorted(row for held in digit_sets(length, clue) for row in permutations(DIGITS[held]))
    return [(row, side_by_side(map(bit, row))) for row in rows]


def side_by_side(masks: Iterable[int]) -> int:
    """Several cells' masks as one number, so that one `&` tests them all."""
    joined = 0
    for mask in masks:
        joined = joined << 9 | mask
    return joined


@cache
def left_out_table(sets: tuple[int, ...]) -> tuple[Rows, list[int]]:
    """For each digit set a row of the digits that it lacks, and the domain of each column."""
    rows = tuple(DIGITS[ALL_DIGITS & ~held] for held in sets)
    return rows, [mask_of(column) for column in zip(*rows, strict=True)]


@cache
def flag_values(held: int) -> tuple[int, ...]:
    return tuple(int(digit in DIGITS[held]) for digit in DIGITS[ALL_DIGITS])
