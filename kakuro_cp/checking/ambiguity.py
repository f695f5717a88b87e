"""Where a puzzle with several solutions varies, and which givens would settle it."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from kakuro_cp.budget import Budget, WorkLimitError
from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.checking import second_opinion
from kakuro_cp.checking.report import Ambiguity, Check, Given
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.dfs import Adaptive
from kakuro_cp.dfs.thinning import Thinner
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.puzzle import Puzzle

_TURNS_BEFORE_CPSAT = (2, 8, 32)


def with_ambiguities(report: Check, found: list[list[int]], budget: Budget) -> Check:
    """`found` has two solutions, the report's first."""
    puzzle, solution = report.puzzle, found[0]
    masks = [bit(one) | bit(other) for one, other in zip(*found, strict=True)]
    prober, other = (Adaptive(puzzle, budget).prober(solution) for _ in range(2))
    thinner = Thinner(other, masks)
    complete = run_stages(
        budget,
        partial(prober.possible_digits, masks),
        partial(_thin_out, thinner, puzzle, solution),
    )
    exactly_two = False
    # The first tests are cheap, and spare a loose grid the search.
    if len(thinner.givens) == 1 and all(mask.bit_count() <= 2 for mask in masks):
        with suppress(TimeLimitError):
            exactly_two = len(list(islice(Adaptive(puzzle, budget).solutions(), 3))) == 2
    varying = zip(puzzle.cells, masks, strict=True)
    return replace(
        report,
        ambiguous=tuple(Ambiguity(*cell, DIGITS[m]) for cell, m in varying if m.bit_count() > 1),
        givens=tuple(Given(*puzzle.cells[i], solution[i]) for i in sorted(thinner.givens)),
        exactly_two=exactly_two,
        complete=complete,
    )


def _thin_out(thinner: Thinner, puzzle: Puzzle, solution: list[int], budget: Budget) -> None:
    for turns in _TURNS_BEFORE_CPSAT:
        thinner.thin_out(budget, turns)
    for cell in thinner.doubtful():
        others = {puzzle.cells[i]: solution[i] for i in thinner.givens if i != cell}
        with suppress(WorkLimitError):
            if second_opinion.is_solvable(
                puzzle.with_givens(others), budget, {cell: solution[cell]}
            ):
                thinner.givens[cell] = True
            else:
                del thinner.givens[cell]
    thinner.thin_out(budget, math.inf)
