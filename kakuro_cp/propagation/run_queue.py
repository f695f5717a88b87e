"""The runs that wait to be looked at again, for every solver that is not compiled."""

from collections import OrderedDict
from collections.abc import Iterable


class RunQueue:
    """Runs, by index. One that is already waiting keeps its place."""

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

    def pop_all(self) -> list[int]:
        """In the puzzle's order."""
        runs = sorted(self._waiting)
        self._waiting.clear()
        return runs
