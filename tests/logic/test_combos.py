from itertools import combinations

import pytest

import kakuro_cp


@pytest.mark.parametrize("length", range(1, 10))
def test_combos_lists_every_digit_set(length):
    for total in range(1, 48):
        expected = [each for each in combinations(range(1, 10), length) if sum(each) == total]
        assert list(kakuro_cp.combos(total, length)) == expected


def test_combos_filters():
    assert kakuro_cp.combos(20, 3, including=(9,), excluding=(3, 4)) == ((5, 6, 9),)
