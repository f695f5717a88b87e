"""Questions about all the solutions of a puzzle, answered by probing around a known one."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress

from kakuro_cp.budget import Budget, OutOfTurnsError, Turns
from kakuro_cp.cells import ALL_DIGITS, bit
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.team import Team

# Hard probes wait until the easy ones are done, which often settles them or makes them easy.
PROBE_TURNS = (2, 16, 128, math.inf)


class Prober:
    """Each method raises `TimeLimitError` when its budget runs out.

    Between probes, `known` is a solution within the board's domains.
    """

    def __init__(self, search: Search, team: Team, known: list[int]) -> None:
        self._search = search
        self._board = search.board
        self._team = team
        self._known = known[:]
        parts = range(search.order.part_count)
        self._part_of = {cell: part for part in parts for cell in search.order.cells_of(part)}

    def smallest(self, budget: Budget) -> list[int]:
        """The first solution in reading order."""
        for cell in sorted(self._part_of):
            while changes := self._probe(cell, bit(self._known[cell]) - 1, budget):
                self._adopt(changes)
            self._give([cell])
        return self._known

    def possible_digits(
        self, seen: list[int], budget: Budget, asked: Sequence[int] | None = None
    ) -> None:
        """Add to the masks in `seen` each digit that some solution has. A later call carries on.

        With a mask per cell in `asked`, other digits are added only if they turn up.
        """
        self._see(seen, enumerate(self._known))
        for turns in PROBE_TURNS:
            for cell in self._part_of:
                wanted = ALL_DIGITS if asked is None else asked[cell]
                while unseen := self._board.candidates(cell) & wanted & ~seen[cell]:
                    # Any of several digits is easier to find, and a single one to refute.
                    tried = unseen if turns == PROBE_TURNS[0] else unseen & -unseen
                    try:
                        changes = self._probe(cell, tried, Turns(budget, turns))
                    except OutOfTurnsError:
                        break
                    if changes:
                        self._adopt(changes)
                        self._see(seen, changes)
                    else:
                        self._search.restrict(cell, ~tried)

    def open_cells(self) -> list[int]:
        return list(self._part_of)

    def thin_out(self, givens: dict[int, bool], budget: Budget) -> None:
        """Remove from `givens` the cells that are spare, earliest first. A later call carries on.

        At all times they leave only the known solution. Each maps to whether it is proved needed.
        """
        for turns in PROBE_TURNS:
            mark = self._board.trail_size
            try:
                self._give([cell for cell, needed in givens.items() if needed])
                if doubtful := [cell for cell, needed in givens.items() if not needed]:
                    self._sift(doubtful, givens, budget, turns)
            finally:
                self._search.retract(mark)

    def _sift(
        self, cells: list[int], givens: dict[int, bool], budget: Budget, turns: float
    ) -> None:
        """All givens but `cells` are on the board. Halving puts each there only log n times."""
        if len(cells) == 1:
            (cell,) = cells
            with suppress(OutOfTurnsError):
                if self._probe(cell, ~bit(self._known[cell]), Turns(budget, turns)):
                    givens[cell] = True
                else:
                    del givens[cell]
            return
        mark = self._board.trail_size
        first, second = cells[: len(cells) // 2], cells[len(cells) // 2 :]
        for sifted, others in ((first, second), (second, first)):
            self._give([cell for cell in others if cell in givens])
            self._sift(sifted, givens, budget, turns)
            self._search.retract(mark)

    def _give(self, cells: list[int]) -> None:
        for cell in cells:
            self._search.restrict(cell, bit(self._known[cell]))

    def _adopt(self, changes: list[tuple[int, int]]) -> None:
        for cell, digit in changes:
            self._known[cell] = digit

    @staticmethod
    def _see(seen: list[int], digits: Iterable[tuple[int, int]]) -> None:
        for cell, digit in digits:
            seen[cell] |= bit(digit)

    def _probe(self, cell: int, mask: int, budget: Budget) -> list[tuple[int, int]]:
        """The changes that put a digit of `mask` in the cell, which has none now. Empty if none do."""
        search = self._search
        if not self._board.candidates(cell) & mask:
            return []
        search.begin(self._part_of[cell])
        search.aim_at(self._known)
        try:
            solved = search.restrict(cell, mask) and self._team.advance(search, budget)
            return search.changes_from(self._known) if solved else []
        finally:
            search.abandon()
