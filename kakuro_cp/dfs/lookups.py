"""`can_mask`, the digit sets and facts about masks, as flat arrays for the compiled search."""

import cython

from kakuro_cp.cells import ALL_DIGITS, DIGITS, MASKS, MAX_RUN, bit
from kakuro_cp.dfs.arena import Arena
from kakuro_cp.propagation.can_mask import MAX_TOTAL, TOTALS, can_mask_table, digit_sets


class Tables:
    """Read-only once built, so searches in several threads share one.

    `size`, `lowest`, `highest`, `digit_sum` and `mirror` (d becomes 10 - d) are indexed by mask.
    A clue's digit sets are `sets[first_set(length, total) : end_of_sets(length, total)]`.
    """

    def __init__(self) -> None:
        self.arena = Arena()
        # The compiled table is a raw pointer. A Cython memoryview would be safer, but every module
        # that used it would compile its own copy of the memoryview runtime.
        if cython.compiled:
            self.packed = can_mask_table().tobytes()
            self.can_masks = cython.cast(cython.p_ushort, cython.cast(cython.p_char, self.packed))
        else:
            self.can_masks = can_mask_table().tolist()
        self.size = self.arena.ints(MASKS)
        self.lowest = self.arena.ints(MASKS)
        self.highest = self.arena.ints(MASKS)
        self.digit_sum = self.arena.ints(MASKS)
        self.mirror = self.arena.ints(MASKS)
        for mask in range(1, MASKS):
            digits = DIGITS[mask]
            self.size[mask] = len(digits)
            self.lowest[mask] = min(digits)
            self.highest[mask] = max(digits)
            self.digit_sum[mask] = sum(digits)
            self.mirror[mask] = sum([bit(10 - digit) for digit in digits])
        self.set_start = self.arena.ints((MAX_RUN + 1) * TOTALS + 1)
        self.sets = self.arena.ints(MASKS)
        count = 0
        for length in range(MAX_RUN + 1):
            for total in range(TOTALS):
                for digit_set in digit_sets(length, total):
                    self.sets[count] = digit_set
                    count += 1
                self.set_start[length * TOTALS + total + 1] = count

    def first_set(self, length: int, total: int) -> int:
        return self.set_start[length * TOTALS + total]

    def end_of_sets(self, length: int, total: int) -> int:
        return self.set_start[length * TOTALS + total + 1]

    def can_mask(self, left: int, used: int, total: int) -> int:
        """As `propagation.can_mask`, but an unclued run has the total 0."""
        if total == 0:
            return ALL_DIGITS & ~used
        if total > MAX_TOTAL:
            return 0
        return self.can_masks[(left * TOTALS + total) * MASKS + used]
