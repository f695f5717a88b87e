"""Shares a time limit among the stages of a check, so that one cut short still has findings."""

from collections.abc import Callable

from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget

_SHARE = 0.6
_LEAST_SECONDS = 0.01

Stage = Callable[[Budget], None]


def run_stages(budget: Budget, *stages: Stage) -> bool:
    """Run the stages in order, and return whether all of them finished.

    A stage may use only part of the remaining time. If that runs out, it is called again after the
    others.
    """
    waiting = list(stages)
    complete = True
    while waiting:
        stage = waiting.pop(0)
        try:
            stage(budget.share(_SHARE) if waiting else budget)
        except TimeLimitError:
            if budget.remaining < _LEAST_SECONDS:
                complete = False
            else:
                waiting.append(stage)
    return complete
