from kakuro_cp import TimeLimitError
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.limits.budget import Budget


def test_a_stage_cut_short_gets_the_time_that_is_left():
    calls = []

    def slow(budget):
        calls.append(("slow", round(budget.remaining, -2)))
        if len(calls) == 1:
            raise TimeLimitError

    assert run_stages(Budget(1000), slow, lambda _: calls.append("quick"))
    assert calls == [("slow", 600), "quick", ("slow", 1000)]


def test_stages_are_incomplete_once_time_is_up():
    assert not run_stages(Budget(0), Budget.check, Budget.check)
