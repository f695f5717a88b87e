from kakuro_cp.checking.slips import slip_rank


def test_likely_slips_rank_first():
    assert slip_rank(21, 12) == slip_rank(15, 14) == slip_rank(11, 17) == 0
    assert 0 < slip_rank(12, 16) < slip_rank(4, 14) < slip_rank(19, 20)
