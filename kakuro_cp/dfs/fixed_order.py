"""Runs the classic search under a time limit, with the same methods as the adaptive search."""

import random
from collections.abc import Iterator

from kakuro_cp.dfs.adaptive import shared_tables
from kakuro_cp.dfs.arena import COMPILED
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.classic import Classic
from kakuro_cp.dfs.tracing import ROOT, TracedClassic, Tracer
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.rules import evident_contradiction
from kakuro_cp.stats import Stats

_STEPS_PER_SLICE = 500_000 if COMPILED else 5_000
# The search pauses for a look at the budget after each slice of steps. A slice takes about this
# many *turns*, the budget's unit of work, which is about a millisecond of the compiled search.
_TURNS_PER_SLICE = 4


class FixedOrder:
    """Visits the cells in reading order, or shuffled by `seed`."""

    def __init__(
        self, puzzle: Puzzle, budget: Budget, seed: int | None, tracer: Tracer | None = None
    ) -> None:
        order = list(range(len(puzzle.cells)))
        if seed is not None:
            random.Random(seed).shuffle(order)
        self._puzzle = puzzle
        self._budget = budget
        self._tracer = tracer
        self._order = order
        self._search = Classic(Board(puzzle, shared_tables()), order)

    def counters(self) -> Stats:
        search = self._search
        return Stats(nodes=search.nodes, branches=search.branches, conflicts=search.conflicts)

    def first(self) -> list[int] | None:
        return next(self.solutions(), None)

    def smallest(self) -> list[int] | None:
        """The first solution in reading order. A shuffled search is put back into that order."""
        self._order = sorted(self._order)
        self._search = Classic(Board(self._puzzle, shared_tables()), self._order)
        return self.first()

    def solutions(self) -> Iterator[list[int]]:
        found: bool | None = None
        unexamined = True
        advance = self._search.advance
        if self._tracer:
            advance = TracedClassic(self._search, self._order, self._tracer, self._budget).advance
        while found is not False:
            self._budget.check()
            if found := advance(_STEPS_PER_SLICE):
                yield self._search.digits()
                continue
            self._budget.spend(_TURNS_PER_SLICE)
            if found is None and unexamined:
                # A search in a fixed order may take for ever to reach an impossible clue, so the
                # clues are tested directly, once, if the first slice finds nothing.
                if evident_contradiction(self._puzzle):
                    if self._tracer:
                        self._tracer.current = ROOT
                        self._tracer.fail("clues")
                    return
                unexamined = False
