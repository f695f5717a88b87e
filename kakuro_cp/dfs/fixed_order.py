"""The classic searches, asked the same questions as the adaptive one."""

import random
from collections.abc import Iterator

from kakuro_cp.budget import Budget
from kakuro_cp.dfs.adaptive import shared_tables
from kakuro_cp.dfs.arena import COMPILED
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.classic import Classic
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Counters
from kakuro_cp.rules import evident_contradiction

_STEPS_PER_TURN = 500_000 if COMPILED else 5_000


class FixedOrder:
    """Visits the cells in reading order, or shuffled by `seed`."""

    def __init__(self, puzzle: Puzzle, budget: Budget, seed: int | None) -> None:
        order = list(range(len(puzzle.cells)))
        if seed is not None:
            random.Random(seed).shuffle(order)
        self._puzzle = puzzle
        self._budget = budget
        self._search = Classic(Board(puzzle, shared_tables()), order)

    def counters(self) -> Counters:
        return Counters(self._search.nodes, self._search.branches, self._search.conflicts)

    def first(self) -> list[int] | None:
        return next(self.solutions(), None)

    def smallest(self) -> list[int] | None:
        """Only reading order meets the smallest solution first, so a shuffle is set aside."""
        board = Board(self._puzzle, shared_tables())
        self._search = Classic(board, list(range(board.cell_count)))
        return self.first()

    def solutions(self) -> Iterator[list[int]]:
        found: bool | None = None
        unexamined = True
        while found is not False:
            self._budget.check()
            if found := self._search.advance(_STEPS_PER_TURN):
                yield self._search.digits()
            elif found is None and unexamined:
                # A fixed order may never reach an impossible clue. A quick search skips this test.
                if evident_contradiction(self._puzzle):
                    return
                unexamined = False
