"""The default: AllDifferent, a sum and a small table per run."""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import factorial

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, bit
from kakuro_cp.combinations import digit_sets
from kakuro_cp.cpsat.encodings.narrowed import NarrowedEncoding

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


def _flags(digits: int) -> str:
    return ",".join(f"{digits:09b}"[::-1])


class Encoding(NarrowedEncoding):
    def post_run(self, run: Run, name: str) -> None:
        left_out: list[int] = []
        length = len(run.indices)
        holds = self.post_holds(run, name) if self.holds and run in self.holds else []
        if run.clue is not None and (tuples := _tuples(length, run.clue)) is not None:
            self.post_tuples(name, run.indices, tuples, holds)
        elif holds or (run.clue is not None and len(digit_sets(length, run.clue)) > 1):
            left_out = self.post_left_out_digits(name, digit_sets(length, run.clue), holds)
        self.post_all_different(name, [*run.indices, *left_out])
        self.post_sum(run, name)

    def post_holds(self, run: Run, name: str) -> list[int]:
        """A literal for each digit, as nine more columns of the run's table."""
        prefix = name.replace(" ", "_")
        literals = {d: self.writer.literal(f"{prefix}_has{d}") for d in DIGITS[ALL_DIGITS]}
        self.holds[run] = {digit: [literal] for digit, literal in literals.items()}
        return list(literals.values())

    def post_tuples(
        self, name: str, cells: Sequence[int], tuples: list[tuple[int, str]], holds: list[int]
    ) -> None:
        """The tuples that lie within the cells' domains."""
        domains = 0
        for index in cells:
            domains = domains << 9 | self.masks[index]
        rows = [row for masks, row in tuples if masks & domains == masks]
        if holds:
            rows = [f"{row},{_flags(sum(bit(int(digit)) for digit in row[::2]))}" for row in rows]
        self.writer.table(f"{name}: tuples", [*cells, *holds], rows)

    def post_left_out_digits(self, name: str, sets: tuple[int, ...], holds: list[int]) -> list[int]:
        """Variables for the digits that the run lacks, which make it a permutation of 1..9.

        They rise, so each solution of the puzzle is exactly one of the model.
        """
        domains, rows = _left_out_rows(sets)
        prefix = name.replace(" ", "_")
        variables = [
            self.writer.digit_variable(f"{prefix}_out{number}", mask)
            for number, mask in enumerate(domains, 1)
        ]
        if holds:
            rows = [
                f"{row},{_flags(each)}".lstrip(",") for row, each in zip(rows, sets, strict=True)
            ]
        self.writer.table(f"{name}: left-out digits", [*variables, *holds], rows)
        return variables
