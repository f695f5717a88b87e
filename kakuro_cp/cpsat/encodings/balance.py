"""The digit balance: in a connected part, as many across runs as down runs hold each digit.

That is so because each cell gives its digit to one across run and one down run. The rule is
redundant, but with it the LP relaxation refutes at once many dense grids that have no solution.
"""

from collections.abc import Mapping

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run, bit
from kakuro_cp.cpsat.encodings import domain_of
from kakuro_cp.cpsat.encodings.rows import left_out_rows
from kakuro_cp.propagation.can_mask import digit_sets
from kakuro_cp.puzzle.parts import is_dense, part_name

Holding = Mapping[int, list[IntVar]]
"""For each digit, some literals. One is true if the run holds the digit, and none is otherwise."""


def dense_parts(parts: list[list[Run]]) -> list[list[Run]]:
    """The parts on which the digit balance saves time. On any other it would double the time."""
    return [runs for runs in parts if is_dense(runs) and _is_mostly_clued(runs)]


def _is_mostly_clued(runs: list[Run]) -> bool:
    return 2 * sum(run.clue is None for run in runs) < len(runs)


def add_digit_balance(model: CpModel, holding: Mapping[Run, Holding]) -> None:
    """Post, for each digit, that as many across runs as down runs of one part hold it.

    `holding` has, for each run of the part and each digit, the literals that say it holds that
    digit.
    """
    for digit in DIGITS[ALL_DIGITS]:
        literals, signs = [], []
        for run, by_digit in holding.items():
            literals += by_digit[digit]
            signs += [1 if run.direction == "across" else -1] * len(by_digit[digit])
        if literals:
            name = f"{part_name(list(holding))}: redundant balance of {digit}"
            model.add(LinearExpr.weighted_sum(literals, signs) == 0).with_name(name)


def add_digit_flags(model: CpModel, run: Run, cells: list[IntVar], part: str) -> Holding:
    """A literal for each digit that says whether the run holds it, for models of integers.

    A table ties these flags to variables for the digits that the run lacks, and an AllDifferent
    ties those variables to the run's cells.
    """
    digits = DIGITS[ALL_DIGITS]
    flags = [model.new_bool_var(f"{run.identifier}_has{digit}") for digit in digits]
    sets = digit_sets(len(cells), run.clue)
    lacked_rows, masks = left_out_rows(sets)
    lacked = [
        model.new_int_var_from_domain(domain_of(mask), f"{run.identifier}_lacks{rank}")
        for rank, mask in enumerate(masks, 1)
    ]
    rows = [
        (*row, *(int(held & bit(digit) != 0) for digit in digits))
        for row, held in zip(lacked_rows, sets, strict=True)
    ]
    name = f"{part}: redundant flags of {run.name}"
    model.add_allowed_assignments(lacked + flags, rows).with_name(name)
    if lacked:
        model.add_all_different(cells + lacked).with_name(name)
    return {digit: [flag] for digit, flag in zip(digits, flags, strict=True)}
