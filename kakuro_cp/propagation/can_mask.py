"""The `can` and `can_mask` tables, from which every engine gets its digit sets.

Take a run with the clue `total`, in which the digits `used` are placed and `left` cells are empty.
`can` says whether it can still be completed, and `can_mask` which digits can go next. So two cells
that make 16 have the `can_mask` {7, 9}, and once the 7 is placed it is {9}.

A set of digits is a mask, with bit d-1 for digit d. The table is built on first use, in a few
milliseconds.
"""

from array import array
from functools import cache

from kakuro_cp.cells import ALL_DIGITS, DIGITS, MASKS, MAX_RUN

MAX_TOTAL = 45
TOTALS = MAX_TOTAL + 1
"""How many sums a table has room for: 0 to 45."""

DIGIT_SUM = tuple(map(sum, DIGITS))


def table_index(left: int, used: int, total: int) -> int:
    return (left * TOTALS + total) * MASKS + used


@cache
def can_mask_table() -> "array[int]":
    """Build the table, by splitting each digit set in every way into placed and missing digits."""
    table = array("H", [0]) * ((MAX_RUN + 1) * TOTALS * MASKS)
    for digit_set in range(1, MASKS):
        total = DIGIT_SUM[digit_set]
        missing = digit_set
        while missing:
            used = digit_set & ~missing
            table[table_index(missing.bit_count(), used, total)] |= missing
            # This step visits every subset of the digit set, in falling order.
            missing = (missing - 1) & digit_set
    return table


def can_mask(left: int, used: int, total: int | None) -> int:
    """The digits that can go next in a run with `left` empty cells, `used` placed and this clue."""
    if total is None:
        return ALL_DIGITS & ~used if 0 < left <= 9 - used.bit_count() else 0
    if not 0 <= total <= MAX_TOTAL:
        return 0
    return can_mask_table()[table_index(left, used, total)]


def can(left: int, used: int, total: int | None) -> bool:
    """Whether such a run can still be completed."""
    if left == 0:
        return total is None or DIGIT_SUM[used] == total
    return can_mask(left, used, total) != 0


@cache
def digit_sets(length: int, total: int | None) -> tuple[int, ...]:
    """The masks of `length` different digits that add up to `total`, smallest digits first."""
    allowed = can_mask(length, 0, total)
    return tuple(
        mask
        for mask in _masks_of_size(length)
        if (total is None or DIGIT_SUM[mask] == total) and mask & allowed == mask
    )


@cache
def _masks_of_size(length: int) -> list[int]:
    return sorted((m for m in range(MASKS) if m.bit_count() == length), key=DIGITS.__getitem__)
