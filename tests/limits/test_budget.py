import contextlib
import threading

import pytest

import kakuro_cp
from kakuro_cp import TimeLimitError, dfs
from kakuro_cp.dfs.counting.automaton import Automaton
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import MAX_SIDE
from tests.benchmarks import stopping
from tests.support import puzzles
from tests.support.programs import python


def test_a_work_budget_is_a_whole_budget():
    turns = WorkBudget(Budget(100), 1)
    assert 0 < turns.share(0.5).remaining <= 50 < turns.remaining <= 100
    inner = WorkBudget(turns, 5)
    inner.spend(0.9)
    turns.check()
    inner.spend(0.2)
    for spent in (turns, inner):
        with pytest.raises(WorkLimitError):
            spent.check()
    with pytest.raises(TimeLimitError):
        WorkBudget(Budget(0), 1).check()


class SetAfter(threading.Event):
    """Is set once it has been looked at so often, whatever the machine's speed."""

    def __init__(self, looks):
        super().__init__()
        self.looks = looks

    def is_set(self):
        self.looks -= 1
        return self.looks < 0


def test_cancel_ends_each_call_as_a_time_out_does():
    huge, unique = puzzles.loose(60, 0), puzzles.graded("15x15-expert")
    plain = {"engine": "cpsat", "encoding": "plain"}
    for call, puzzle, options in [
        (kakuro_cp.solve, huge, plain),
        (kakuro_cp.solve, huge, {"search": "shuffled", "encoding": "plain"}),
        (kakuro_cp.solve, huge, {"search": "shuffled", "cross_check": True}),
        (kakuro_cp.check, huge, {"time_limit": None}),
        (kakuro_cp.propagate, huge, {"strength": "shave"}),
        (kakuro_cp.tighten, huge, {"time_limit": None}),
        (kakuro_cp.grade, unique, {}),
        (kakuro_cp.hint, unique, {"all_steps": True}),
        (kakuro_cp.verify, huge, {"answer": "s UNSATISFIABLE"}),
    ]:
        assert call(puzzle, cancel=SetAfter(10), **options).status == "unknown", call
    assert not kakuro_cp.count(huge, cancel=SetAfter(100)).exact
    raced = kakuro_cp.compare(
        huge,
        ["dfs:shuffled", f"program:{python('import time; time.sleep(99)')}"],
        cancel=SetAfter(10),
    )
    assert {each.status for each in raced.measurements} == {"unknown"}
    for engine in ("dfs", "cpsat"):
        with pytest.raises(TimeLimitError):
            list(kakuro_cp.solutions(puzzles.loose(10, 0), engine=engine, cancel=SetAfter(200)))
    with pytest.raises(TimeLimitError, match="cancelled"):
        kakuro_cp.generate(50, 50, time_limit=None, cancel=SetAfter(10))


@pytest.mark.skipif(not dfs.COMPILED, reason="too slow without the compiled DFS")
def test_every_long_call_looks_at_its_limit_on_the_largest_grid():
    for name, call in stopping.calls(MAX_SIDE).items():
        cancel = SetAfter(3)
        with contextlib.suppress(TimeLimitError):
            call(cancel=cancel, time_limit=None)
        assert cancel.looks < 0, name


def test_the_sweep_looks_at_the_limit_while_it_plans(monkeypatch):
    """Nearly all of planning is spent on the states of runs, so those are counted between looks."""
    calls, bits = [], Automaton.bits
    monkeypatch.setattr(Automaton, "bits", lambda *each: calls.append(1) or bits(*each))

    class SetOncePlanning(threading.Event):
        def is_set(self):
            return bool(calls)

    assert not kakuro_cp.count(puzzles.loose(20, 0), cancel=SetOncePlanning()).exact
    assert len(calls) <= 4


def test_a_cancelled_call_does_not_blame_its_time_limit():
    puzzle, cancel = puzzles.graded("15x15-expert"), SetAfter(0)
    said = [
        kakuro_cp.grade(puzzle, cancel=cancel).reason,
        kakuro_cp.hint(puzzle, cancel=cancel).message,
    ]
    for engine in ("dfs", "cpsat"):
        with pytest.raises(kakuro_cp.TimeLimitError) as caught:
            list(kakuro_cp.solutions(puzzle, engine=engine, cancel=cancel))
        said.append(str(caught.value))
    assert all("was cancelled" in each for each in said), said
    assert kakuro_cp.grade(puzzle, time_limit=0).reason == "the time limit was reached"
