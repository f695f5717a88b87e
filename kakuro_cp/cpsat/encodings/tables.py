"""The default: AllDifferent, a sum and a table of at most `MAX_TUPLES` rows per run."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import factorial

from kakuro_cp.cells import ALL_DIGITS, DIGITS, bit
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings.narrowed import NarrowedEncoding
from kakuro_cp.puzzle import Run

# CP-SAT expands a table before it looks at its time limit, and a 9-cell run has 362,880 tuples.
MAX_TUPLES = 50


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


class Encoding(NarrowedEncoding):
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
