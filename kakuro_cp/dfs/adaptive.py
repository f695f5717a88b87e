"""The adaptive search, put together: what can be asked of it, part by part."""

from collections.abc import Iterator, Mapping
from functools import cache

from kakuro_cp.budget import Budget
from kakuro_cp.combinations import ALL_DIGITS, DIGITS, bit
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.patching import Patcher
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.tables import Tables
from kakuro_cp.puzzle import Puzzle

# Turns are measured in work, not time, so that a seed always gives the same search.
TURN = 4000
CONFLICTS_BEFORE_PATCHING = 100


@cache
def shared_tables() -> Tables:
    return Tables()


class Adaptive:
    """One question's search. `clues` replaces clues by run index; None drops one.

    Every method raises `TimeLimitError` when the budget runs out.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        budget: Budget,
        seed: int = 0,
        clues: Mapping[int, int | None] | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._seed = seed
        self._clues = clues or {}
        self._searches: list[Search] = []
        self._patcher: Patcher | None = None
        self._board = self._new_board()

    def counters(self) -> tuple[int, int, int, int]:
        """Nodes, branches, conflicts and restarts so far."""
        nodes = branches = conflicts = restarts = 0
        for search in self._searches:
            nodes += search.nodes
            branches += search.branches
            conflicts += search.conflicts
            restarts += search.restarts
        return nodes, branches, conflicts, restarts

    def refuted_by_propagation(self) -> bool:
        self._budget.check()
        return not self._board.settle()

    def first(self) -> list[int] | None:
        if self.refuted_by_propagation():
            return None
        if not self._board.is_solved() and not self._solve_parts(self._prover(), 0):
            return None
        return self._board.digits()

    def solutions(self) -> Iterator[list[int]]:
        """Every solution once. The parts turn like an odometer, so memory stays constant."""
        if (digits := self.first()) is None:
            return
        yield digits
        for prover in self._searches[:1]:
            last = part = prover.order.part_count - 1
            while part >= 0:
                if self._next(prover, part):
                    self._solve_parts(prover, part + 1)
                    yield self._board.digits()
                    part = last
                else:
                    part -= 1

    def lower_bounds(self) -> Iterator[int]:
        """Rising bounds on the number of solutions. The last is exact; none means 0."""
        if self.first() is None:
            return
        product = 1
        yield product
        for prover in self._searches[:1]:
            for part in reversed(range(prover.order.part_count)):
                others = product
                while self._next(prover, part):
                    product += others
                    yield product

    def smallest(self) -> list[int] | None:
        """The first solution in reading order."""
        if self.refuted_by_propagation():
            return None
        prover = self._prover()
        for part in range(prover.order.part_count):
            cells = sorted(prover.order.cells_of(part))
            if (best := self._probe(prover, part, cells, cells[0], ALL_DIGITS)) is None:
                return None
            for index, cell in enumerate(cells):
                while smaller := self._probe(prover, part, cells, cell, best[index] - 1):
                    best = smaller
                prover.restrict(cell, best[index])
        return self._board.digits()

    def possible_digits(self) -> Iterator[tuple[int, int]]:
        """Each (cell, digit) that some solution has, as it is proved. The puzzle must have one."""
        self._board.settle()
        prover = self._prover()
        for cell in range(self._board.cell_count):
            if (mask := self._board.candidates(cell)).bit_count() == 1:
                yield cell, mask.bit_length()
        for part in range(prover.order.part_count):
            cells = prover.order.cells_of(part)
            seen = [0] * len(cells)
            for index, cell in enumerate(cells):
                while unseen := self._board.candidates(cell) & ~seen[index]:
                    wanted = bit(DIGITS[unseen][0])
                    witness = self._probe(prover, part, cells, cell, wanted)
                    if witness is None:
                        prover.restrict(cell, ~wanted)
                        continue
                    for place, mask in enumerate(witness):
                        if not seen[place] & mask:
                            seen[place] |= mask
                            yield cells[place], mask.bit_length()

    def _new_board(self) -> Board:
        board = Board(self._puzzle, shared_tables())
        for run, clue in self._clues.items():
            board.set_clue(run, clue)
        return board

    def _prover(self) -> Search:
        # Made only when propagation leaves cells open, which few published puzzles do.
        self._searches.append(Search(self._board, self._seed))
        return self._searches[0]

    def _solve_parts(self, prover: Search, start: int) -> bool:
        for part in range(start, prover.order.part_count):
            prover.begin(part)
            if not self._solve(prover, part):
                return False
        return True

    def _solve(self, prover: Search, part: int) -> bool:
        """Find a first solution of a part just begun; a stubborn one is shared with the patcher."""
        patience = prover.conflicts + CONFLICTS_BEFORE_PATCHING
        patcher = None
        while (found := self._turn(prover)) is None:
            if patcher is None and prover.conflicts >= patience:
                patcher = self._ready_patcher()
                patcher.take_over(prover, part)
            if patcher is not None and self._turn(patcher):
                patcher.hand_back(prover)
                return self._finish(prover)
        return found

    def _ready_patcher(self) -> Patcher:
        if self._patcher is None:
            board = self._new_board()
            board.settle()
            self._patcher = Patcher(board, self._seed + 1)
            self._searches.append(self._patcher)
        return self._patcher

    def _turn(self, search: Search) -> bool | None:
        self._budget.check()
        return search.advance(TURN)

    def _finish(self, prover: Search) -> bool:
        while (found := self._turn(prover)) is None:
            pass
        return found

    def _next(self, prover: Search, part: int) -> bool:
        prover.resume(part)
        if not (found := self._finish(prover)):
            prover.abandon()
        return found

    def _probe(
        self, prover: Search, part: int, cells: list[int], cell: int, mask: int
    ) -> list[int] | None:
        """The masks of `cells` in a solution whose `cell` is in `mask`. Leaves no trace."""
        if not self._board.candidates(cell) & mask:
            return None
        prover.begin(part)
        found = prover.restrict(cell, mask) and self._solve(prover, part)
        witness = list(map(self._board.candidates, cells)) if found else None
        prover.abandon()
        return witness
