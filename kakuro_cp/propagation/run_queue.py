"""A queue of the runs that wait to be revised, for the solvers that are not compiled."""

from collections import OrderedDict
from collections.abc import Iterable


class RunQueue:
    """Holds the indices of runs. Adding a run that is already waiting leaves it in its place."""

    __slots__ = ("_waiting",)

    def __init__(self, runs: Iterable[int] = ()) -> None:
        self._waiting = OrderedDict.fromkeys(runs)

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, runs: Iterable[int]) -> None:
        for run in runs:
            self._waiting[run] = None

    def pop_oldest(self) -> int:
        run, _ = self._waiting.popitem(last=False)
        return run

    def pop_newest(self) -> int:
        run, _ = self._waiting.popitem()
        return run
