"""The table of digit sets that players look things up in."""

from collections.abc import Iterable

from kakuro_cp.cells import DIGITS, mask_of
from kakuro_cp.errors import require_range, require_type
from kakuro_cp.propagation.can_mask import digit_sets


def combos(
    total: int, length: int, *, including: tuple[int, ...] = (), excluding: tuple[int, ...] = ()
) -> tuple[tuple[int, ...], ...]:
    """The sets of `length` different digits that add up to `total`."""
    total = require_range("the sum", total, 1)
    length = require_range("the length", length, 1, 9)
    for digits in (including, excluding):
        require_type("including and excluding", digits, Iterable, "lists of digits")
    needed = mask_of(require_range("a digit", digit, 1, 9) for digit in including)
    banned = mask_of(require_range("a digit", digit, 1, 9) for digit in excluding)
    sets = digit_sets(length, total)
    return tuple(DIGITS[each] for each in sets if each & needed == needed and not each & banned)
