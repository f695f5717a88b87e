from kakuro_cp.checking.slips import slip_rank


def test_likely_slips_rank_first():
    assert slip_rank(21, 12) == slip_rank(15, 14) == slip_rank(11, 17) == 0
    assert 0 < slip_rank(12, 16) < slip_rank(4, 14) < slip_rank(19, 20)


def test_a_neighbouring_digit_is_as_likely_above_as_below():
    assert (slip_rank(14, 15), slip_rank(15, 14), slip_rank(14, 16)) == (0, 0, 1)
