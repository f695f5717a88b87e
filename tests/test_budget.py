import pytest

from kakuro_cp import TimeLimitError
from kakuro_cp.budget import Budget, WorkBudget, WorkLimitError


def test_a_work_budget_is_a_whole_budget():
    turns = WorkBudget(Budget(100), 1)
    assert 0 < turns.share(0.5).remaining <= 50 < turns.remaining <= 100
    turns.check()
    with pytest.raises(WorkLimitError):
        turns.check()
    turns.cancel()
    with pytest.raises(TimeLimitError):
        turns.check()
