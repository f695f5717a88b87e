"""The rows of a run's table of allowed assignments, from its digit sets."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import permutations

from kakuro_cp.cells import ALL_DIGITS, DIGITS, bit, mask_of
from kakuro_cp.propagation.can_mask import digit_sets

Row = tuple[int, ...]


@lru_cache(maxsize=1 << 14)
def tuples_within(clue: int, masks: tuple[int, ...]) -> list[Row]:
    """The ways to fill a run whose cells have these candidates, in rising order."""
    allowed = _side_by_side(masks)
    return [row for row, needed in all_tuples(len(masks), clue) if needed & allowed == needed]


@cache
def all_tuples(length: int, clue: int) -> list[tuple[Row, int]]:
    """Each way to fill a run, with the candidates that it needs its cells to have."""
    rows = sorted(row for held in digit_sets(length, clue) for row in permutations(DIGITS[held]))
    return [(row, _side_by_side(map(bit, row))) for row in rows]


def _side_by_side(masks: Iterable[int]) -> int:
    """Several cells' masks as one number, so that one `&` tests them all."""
    joined = 0
    for mask in masks:
        joined = joined << 9 | mask
    return joined


@cache
def left_out_rows(sets: tuple[int, ...]) -> tuple[list[Row], list[int]]:
    """For each digit set a row of the digits that it lacks, and the mask of each column.

    The digits of a row are in rising order, so each digit set has only one row. The model then has
    exactly one solution for each solution of the puzzle.
    """
    rows = [DIGITS[ALL_DIGITS & ~held] for held in sets]
    return rows, [mask_of(column) for column in zip(*rows, strict=True)]
