"""Finds the smallest solution, or every digit that a cell can take, by probing.

A *probe* asks whether some solution has one of certain digits in one cell. It starts from a known
solution and tries that one's digits first, so it mostly has to change only a few cells.
"""

import math
from collections.abc import Iterable, Sequence

from kakuro_cp.cells import ALL_DIGITS, bit
from kakuro_cp.dfs.helpers.team import Team
from kakuro_cp.dfs.search import Search
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError

# The work that one probe may take, in each pass over the cells. Hard probes thus wait until the
# easy ones are done, which often settles them or makes them easy.
PROBE_TURNS = (2, 8, 32, 128, math.inf)


class Prober:
    """Answers questions by *probes*: searches for a solution with other digits in one cell.

    Between probes, `known` is a solution within the board's domains. Each method raises
    `TimeLimitError` when its budget runs out.
    """

    def __init__(self, search: Search, team: Team, known: list[int]) -> None:
        self.search = search
        self.board = search.board
        self._team = team
        self.known = known[:]
        parts = range(search.order.part_count)
        self.part_of = {cell: part for part in parts for cell in search.order.cells_of(part)}

    def smallest(self, budget: Budget) -> list[int]:
        """The first solution in reading order."""
        for cell in sorted(self.part_of):
            while changes := self.probe(cell, bit(self.known[cell]) - 1, budget):
                self._adopt(changes)
            self.give([cell])
        return self.known

    def possible_digits(
        self,
        seen: list[int],
        budget: Budget,
        asked: Sequence[int] | None = None,
        passes: Sequence[float] | None = None,
    ) -> None:
        """Add to each cell's mask in `seen` every digit that some solution has in that cell.

        After a time-out, a later call carries on. If `asked` has a mask for each cell, only those
        digits are probed. A digit that no solution has is removed from the board. `passes` replaces
        `PROBE_TURNS`.
        """
        self._see(seen, enumerate(self.known))
        for turns in passes or PROBE_TURNS:
            for cell in self.part_of:
                wanted = ALL_DIGITS if asked is None else asked[cell]
                while unseen := self.board.candidates(cell) & wanted & ~seen[cell]:
                    # The first pass asks for any unseen digit, which is easier to find. Later
                    # passes ask for one digit at a time, which is easier to refute.
                    tried = unseen if turns == PROBE_TURNS[0] else unseen & -unseen
                    try:
                        changes = self.probe(cell, tried, WorkBudget(budget, turns))
                    except WorkLimitError:
                        break
                    if changes:
                        self._adopt(changes)
                        self._see(seen, changes)
                    else:
                        self.search.restrict(cell, ~tried)

    def give(self, cells: list[int]) -> None:
        for cell in cells:
            self.search.restrict(cell, bit(self.known[cell]))

    def _adopt(self, changes: list[tuple[int, int]]) -> None:
        for cell, digit in changes:
            self.known[cell] = digit

    @staticmethod
    def _see(seen: list[int], digits: Iterable[tuple[int, int]]) -> None:
        for cell, digit in digits:
            seen[cell] |= bit(digit)

    def probe(self, cell: int, mask: int, budget: Budget) -> list[tuple[int, int]]:
        """Look for a solution that has a digit of `mask` in the cell.

        Returns the cells and digits in which it differs from `known`, or nothing if there is none.
        """
        search = self.search
        if not self.board.candidates(cell) & mask:
            return []
        search.begin(self.part_of[cell])
        search.aim_at(self.known)
        try:
            solved = search.restrict(cell, mask) and self._team.advance(search, budget)
            return search.changes_from(self.known) if solved else []
        finally:
            search.abandon()
