"""The `can` and `can_mask` tables, from which every engine gets its digit sets.

The tables are built on first use, in a few milliseconds.
"""

from array import array
from functools import cache, lru_cache

from kakuro_cp.cells import ALL_DIGITS, DIGITS

MASKS = 512
MAX_TOTAL = 45
TOTALS = MAX_TOTAL + 1


DIGIT_SUM = tuple(map(sum, DIGITS))


@cache
def can_mask_table() -> "array[int]":
    """`can_mask`, flat, at `(left * TOTALS + total) * MASKS + used`."""
    table = array("H", bytes(2 * 10 * TOTALS * MASKS))
    for whole in range(1, MASKS):
        # Every split of a digit set into placed and missing digits is a completable state.
        missing = whole
        while missing:
            row = missing.bit_count() * TOTALS + DIGIT_SUM[whole]
            table[row * MASKS + (whole ^ missing)] |= missing
            missing = (missing - 1) & whole
    return table


def can_mask(left: int, used: int, total: int | None) -> int:
    """The digits that can go next in a run with `left` empty cells, `used` placed and this clue."""
    if total is None:
        return ALL_DIGITS & ~used if 0 < left <= 9 - used.bit_count() else 0
    if not 0 <= total <= MAX_TOTAL:
        return 0
    return can_mask_table()[(left * TOTALS + total) * MASKS + used]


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


@lru_cache(maxsize=1 << 16)
def supported(clue: int | None, masks: tuple[int, ...]) -> tuple[int, ...]:
    """For each cell, the candidates that appear in some way of filling the whole run.

    A family of digit sets is an integer with bit m set for mask m, so a shift adds a digit to all.
    """
    steps = [_steps(mask) for mask in masks]
    reachable = [1]
    for cell in steps:
        family = 0
        for digit, lacking in cell:
            family |= (reachable[-1] & lacking) << digit
        reachable.append(family)
    completable = reachable.pop() & _family(len(masks), clue)
    kept = []
    for cell in reversed(steps):
        before, family, mask = reachable.pop(), 0, 0
        for digit, lacking in cell:
            if sources := completable >> digit & lacking & before:
                family |= sources
                mask |= digit
        completable = family
        kept.append(mask)
    return tuple(reversed(kept))


@cache
def _family(length: int, total: int | None) -> int:
    return sum(1 << mask for mask in digit_sets(length, total))


@cache
def _steps(mask: int) -> tuple[tuple[int, int], ...]:
    """The bit of each digit, with the family of the sets that lack it."""
    if mask.bit_count() > 1:
        return _steps(mask & -mask) + _steps(mask & mask - 1)
    return ((mask, sum(1 << other for other in range(MASKS) if not other & mask)),) if mask else ()
