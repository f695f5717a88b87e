import pytest

from kakuro_cp import TimeLimitError
from kakuro_cp.budget import Budget, OutOfTurnsError, Turns


def test_turns_are_a_whole_budget():
    turns = Turns(Budget(100), 1)
    assert 0 < turns.share(0.5).remaining <= 50 < turns.remaining <= 100
    turns.check()
    with pytest.raises(OutOfTurnsError):
        turns.check()
    turns.cancel()
    with pytest.raises(TimeLimitError):
        turns.check()
