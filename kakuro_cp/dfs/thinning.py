"""Finds a minimal set of givens that leaves only one solution.

It starts with every cell given, and takes away each given without which the solution stays unique.
"""

import random
from collections.abc import Iterable, Sequence

from kakuro_cp.cells import bit
from kakuro_cp.dfs.probing import Prober
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError

# A cell that can take more digits rules out more solutions as a given, so its removal is tried
# later. Digits are counted only up to this many, since a finer order saves few givens and makes the
# proofs harder.
_MOST_MERIT = 4


class Thinner:
    """Removes givens, in such a way that the prober's known solution stays the only one.

    `givens` maps each cell that is still given to whether it has been proved to be needed.
    """

    def __init__(self, prober: Prober, digits: Sequence[int]) -> None:
        """`digits` has a mask for each cell, of the digits that it is known to take."""
        self._prober = prober
        self._digits = digits
        cells = list(prober.part_of)
        random.Random(0).shuffle(cells)
        self.givens = dict.fromkeys(cells, False)

    def doubtful(self) -> list[int]:
        cells = [cell for cell, needed in self.givens.items() if not needed]
        return sorted(cells, key=lambda cell: min(self._digits[cell].bit_count(), _MOST_MERIT))

    def thin_out(self, budget: Budget, turns: float) -> None:
        """Remove each given, or prove it needed, if that can be decided within so many turns."""
        if doubtful := self.doubtful():
            self._sift(doubtful, self.givens.keys() - doubtful, budget, turns)

    def _sift(self, cells: list[int], others: Iterable[int], budget: Budget, turns: float) -> None:
        """Test whether each of `cells` is needed, after fixing the givens `others` on the board.

        The board then holds every given but `cells`. Each half of `cells` is tested with the other
        half fixed, so each of n givens is fixed only log n times. Testing the cells one by one
        would fix each of them n times.
        """
        budget.check()
        prober = self._prober
        mark = prober.board.trail_size
        prober.give([cell for cell in others if cell in self.givens])
        try:
            if len(cells) > 1:
                first, second = cells[: len(cells) // 2], cells[len(cells) // 2 :]
                self._sift(first, second, budget, turns)
                self._sift(second, first, budget, turns)
            elif prober.probe(cells[0], ~bit(prober.known[cells[0]]), WorkBudget(budget, turns)):
                self.givens[cells[0]] = True
            else:
                del self.givens[cells[0]]
        except WorkLimitError:
            pass
        finally:
            prober.search.retract(mark)
