import random
from functools import cache

from kakuro_cp.propagation.can_mask import can, can_mask


@cache
def by_definition(left, used, total):
    if left == 0:
        return sum(d for d in range(1, 10) if used >> d - 1 & 1) == total
    return bool(mask_by_definition(left, used, total))


def mask_by_definition(left, used, total):
    bits = [1 << shift for shift in range(9) if not used >> shift & 1]
    return sum(bit for bit in bits if by_definition(left - 1, used | bit, total))


def test_tables_match_their_recursive_definition():
    rng = random.Random(0)
    for _ in range(20_000):
        state = rng.randint(0, 9), rng.randrange(512), rng.randint(0, 47)
        assert can(*state) == by_definition(*state)
        assert can_mask(*state) == (mask_by_definition(*state) if state[0] else 0)
