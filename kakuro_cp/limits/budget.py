"""Limits on a job: a deadline, an event that cancels it, or an amount of work."""

import math
from collections.abc import Iterable, Iterator
from numbers import Real
from threading import Event
from time import monotonic
from typing import TypeVar

from kakuro_cp.errors import OptionError, TimeLimitError

# The default time limit of those jobs that still have something to report when it is reached.
DEFAULT_SECONDS = 30.0

_T = TypeVar("_T")


class Budget:
    """The time left for one job. Engines call `check` between slices of work.

    Once the caller's event `cancel` is set, no time is left.
    """

    __slots__ = ("_deadline", "_event")

    def __init__(self, seconds: float | None = None, cancel: Event | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, float | Real) and seconds >= 0):
            raise OptionError(f"the time limit must be 0 seconds or more, not {seconds!r}")
        if cancel is not None and not hasattr(cancel, "is_set"):
            raise OptionError(f"cancel must be a threading.Event, not {type(cancel).__name__}")
        self._deadline = math.inf if seconds is None else monotonic() + seconds
        self._event = cancel

    @property
    def can_run_out(self) -> bool:
        return self._event is not None or self.remaining < math.inf

    @property
    def is_cancelled(self) -> bool:
        return self._event is not None and self._event.is_set()

    @property
    def remaining(self) -> float:
        return 0.0 if self.is_cancelled else max(0.0, self._deadline - monotonic())

    def check(self) -> None:
        if monotonic() >= self._deadline or self.is_cancelled:
            raise self.error()

    def error(self) -> TimeLimitError:
        """The error that says why the job has ended."""
        cause = "the call was cancelled" if self.is_cancelled else "the time limit was reached"
        return TimeLimitError(cause)

    def watched(self, items: Iterable[_T]) -> Iterator[_T]:
        """Yield the items, with a `check` before each."""
        for item in items:
            self.check()
            yield item

    def spend(self, turns: float) -> None:
        """Report work that is done, in turns of about a millisecond of the compiled search.

        Only a `WorkBudget` limits work, so here this does nothing.
        """

    def renewed(self, seconds: float | None) -> "Budget":
        """A new budget of so many seconds, which the same event cancels."""
        return Budget(seconds, self._event)

    def share(self, fraction: float = 1.0, at_most: float = math.inf) -> "Budget":
        """A separate budget with this fraction of the remaining time."""
        return self.renewed(min(self.remaining * fraction, at_most))


class WorkLimitError(Exception):
    """A search has used up its `WorkBudget`. The package always catches this itself."""


class WorkBudget(Budget):
    """A budget that also ends once so many turns are spent, whatever the machine's speed."""

    def __init__(self, outer: Budget, turns: float) -> None:
        super().__init__(cancel=outer._event)
        self._outer = outer
        self.turns = turns

    @property
    def remaining(self) -> float:
        return self._outer.remaining

    def check(self) -> None:
        self._outer.check()
        if self.turns <= 0:
            raise WorkLimitError

    def spend(self, turns: float) -> None:
        self._outer.spend(turns)
        self.turns -= turns
