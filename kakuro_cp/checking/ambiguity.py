"""Where a puzzle with several solutions varies, and which givens would settle it."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.checking.report import Ambiguity, Check, Given
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.dfs.thinning import Thinner
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.solving.portfolio import portfolio

# Each pass tries to remove givens, and allows this many turns (about a millisecond each) for
# proving that the puzzle stays unique. Hard proofs thus wait until the easy ones are done.
_THINNING_TURNS = (2, 8, 32, math.inf)


def with_ambiguities(report: Check, found: list[list[int]], budget: Budget) -> Check:
    """The report, with the cells that vary and the givens that would make the puzzle unique.

    `found` has two solutions, of which the first is the report's.
    """
    puzzle, solution = report.puzzle, found[0]
    masks = [bit(one) | bit(other) for one, other in zip(*found, strict=True)]
    prober, other = (portfolio(puzzle, budget).prober(solution) for _ in range(2))
    thinner = Thinner(other, masks)
    complete = run_stages(
        budget,
        partial(prober.possible_digits, masks),
        partial(_thin_out, thinner),
    )
    exactly_two = False
    # If there are exactly two solutions, one given tells them apart, and no cell can take more than
    # two digits. Testing that first spares most grids the search for a third solution.
    if len(thinner.givens) == 1 and all(mask.bit_count() <= 2 for mask in masks):
        with suppress(TimeLimitError):
            exactly_two = len(list(islice(portfolio(puzzle, budget).solutions(), 3))) == 2
    varying = zip(puzzle.cells, masks, strict=True)
    return replace(
        report,
        ambiguous=tuple(Ambiguity(*cell, DIGITS[m]) for cell, m in varying if m.bit_count() > 1),
        givens=tuple(Given(*puzzle.cells[i], solution[i]) for i in sorted(thinner.givens)),
        exactly_two=exactly_two,
        complete=complete,
    )


def _thin_out(thinner: Thinner, budget: Budget) -> None:
    for turns in _THINNING_TURNS:
        thinner.thin_out(budget, turns)
