# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""The tables of `combinations`, laid out for the compiled search."""

import cython

from kakuro_cp import combinations
from kakuro_cp.cells import DIGITS
from kakuro_cp.dfs.arena import Arena


class Tables:
    """Read-only once built, so searches in several threads share one.

    `size`, `lowest`, `highest`, `digit_sum` and `mirror` (d becomes 10 - d) are indexed by mask.
    With `key = length * 46 + total`, a clue's digit sets are
    `sets[set_start[key] : set_start[key + 1]]`.
    """

    def __init__(self) -> None:
        self.arena = Arena()
        # A pointer, since every module that met a memoryview would compile Cython's runtime for it.
        if cython.compiled:
            self.packed = combinations.can_mask_table().tobytes()
            self.can_masks = cython.cast(cython.p_ushort, cython.cast(cython.p_char, self.packed))
        else:
            self.can_masks = combinations.can_mask_table().tolist()
        self.size = self.arena.ints(512)
        self.lowest = self.arena.ints(512)
        self.highest = self.arena.ints(512)
        self.digit_sum = self.arena.ints(512)
        self.mirror = self.arena.ints(512)
        for mask in range(1, 512):
            digits = DIGITS[mask]
            self.size[mask] = len(digits)
            self.lowest[mask] = min(digits)
            self.highest[mask] = max(digits)
            self.digit_sum[mask] = sum(digits)
            self.mirror[mask] = int(f"{mask:09b}"[::-1], 2)
        self.set_start = self.arena.ints(10 * 46 + 1)
        self.sets = self.arena.ints(512)
        count = 0
        for key in range(10 * 46):
            for digit_set in combinations.digit_sets(key // 46, key % 46):
                self.sets[count] = digit_set
                count += 1
            self.set_start[key + 1] = count

    def can_mask(self, left: int, used: int, total: int) -> int:
        """As in `combinations`, with total 0 for an unclued run."""
        if total == 0:
            return 511 & ~used
        if total > 45:
            return 0
        return self.can_masks[(left * 46 + total) * 512 + used]
