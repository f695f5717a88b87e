import random
from itertools import product

from kakuro_cp.propagation.arrangements import extreme_sets, holdable_sets, supported


def mask(digits):
    return sum({1 << digit - 1 for digit in digits})


def random_runs():
    """Each has a clue, its cells' candidates, and every way to fill it, whatever the clue."""
    rng = random.Random(0)
    for _ in range(200):
        cells = [rng.sample(range(1, 10), rng.randint(1, 5)) for _ in range(rng.randint(1, 5))]
        clue = rng.choice([None, sum(map(rng.choice, cells))])
        ways = [way for way in product(*cells) if len(set(way)) == len(way)]
        yield clue, tuple(map(mask, cells)), ways


def test_exactly_the_usable_digits_and_sets_are_kept():
    for clue, masks, ways in random_runs():
        fitting = [way for way in ways if clue in (None, sum(way))]
        usable = tuple(mask(way[cell] for way in fitting) for cell in range(len(masks)))
        assert supported(clue, masks) == usable
        assert sorted(holdable_sets(clue, masks)) == sorted(set(map(mask, fitting)))


def test_the_extreme_sets_have_the_lowest_and_the_highest_sum():
    for _, masks, ways in random_runs():
        lowest, highest = min(ways, key=sum, default=()), max(ways, key=sum, default=())
        assert extreme_sets(masks) == (mask(lowest), mask(highest))
