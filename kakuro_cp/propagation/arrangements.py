"""Arc consistency for one run: which candidates appear in some way of filling all its cells.

A *family* of digit sets is one integer, in which bit m is set if it holds the set with mask m.
Adding a digit to a set that lacks it adds the digit's bit to its mask, so one shift to the left
adds that digit to a whole family.
"""

from functools import cache, lru_cache

from kakuro_cp.cells import DIGITS, MASKS, bit
from kakuro_cp.propagation.can_mask import DIGIT_SUM, digit_sets

_ONLY_THE_EMPTY_SET = 1


@lru_cache(maxsize=1 << 16)
def supported(clue: int | None, masks: tuple[int, ...]) -> tuple[int, ...]:
    """The candidates that each cell keeps. All are 0 if the run cannot be filled."""
    reachable = _reachable(masks)
    # Go backwards through the cells. `completable` is the family of the sets that the earlier cells
    # can hold, and that the later cells can complete to one of the clue's sets.
    completable = reachable.pop() & _sets_of_clue(len(masks), clue)
    kept = []
    for mask in reversed(masks):
        before = reachable.pop()
        family = candidates = 0
        for digit_bit, lacking in _choices(mask):
            if without_digit := (completable >> digit_bit) & lacking & before:
                family |= without_digit
                candidates |= digit_bit
        completable = family
        kept.append(candidates)
    return tuple(reversed(kept))


def holdable_sets(clue: int | None, masks: tuple[int, ...]) -> list[int]:
    """The clue's digit sets that cells with these candidates can hold."""
    family = _reachable(masks)[-1]
    return [each for each in digit_sets(len(masks), clue) if family >> each & 1]


@lru_cache(maxsize=1 << 16)
def extreme_sets(masks: tuple[int, ...]) -> tuple[int, int]:
    """Of the `holdable_sets`, the one with the lowest sum and the one with the highest.

    Both are 0 if the cells cannot all differ.
    """
    by_sum = sorted(holdable_sets(None, masks), key=DIGIT_SUM.__getitem__) or [0]
    return by_sum[0], by_sum[-1]


def _reachable(masks: tuple[int, ...]) -> list[int]:
    """For each number of leading cells, from 0, the family of the digit sets that they can hold."""
    reachable = [_ONLY_THE_EMPTY_SET]
    for mask in masks:
        family = 0
        for digit_bit, lacking in _choices(mask):
            family |= (reachable[-1] & lacking) << digit_bit
        reachable.append(family)
    return reachable


@cache
def _sets_of_clue(length: int, clue: int | None) -> int:
    return sum(1 << mask for mask in digit_sets(length, clue))


@cache
def _choices(mask: int) -> tuple[tuple[int, int], ...]:
    """The bit of each candidate, with the family of the sets that lack it."""
    return tuple((bit(digit), _sets_lacking(digit)) for digit in DIGITS[mask])


@cache
def _sets_lacking(digit: int) -> int:
    return sum(1 << mask for mask in range(MASKS) if not mask & bit(digit))
