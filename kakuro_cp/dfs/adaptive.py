"""The adaptive search, put together: what can be asked of it, part by part."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product

from kakuro_cp.budget import Budget, OutOfTurnsError, Turns
from kakuro_cp.cells import ALL_DIGITS, bit
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.patching import Patcher
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.tables import Tables
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Counters

# Turns are measured in work, not time, so that a seed always gives the same search.
TURN = 4000
CONFLICTS_BEFORE_PATCHING = 100
# Hard probes wait until the easy ones are done, in case time runs out.
PROBE_TURNS = (30, math.inf)


@cache
def shared_tables() -> Tables:
    return Tables()


class Adaptive:
    """The search for one question: make a new one for the next.

    Every method raises `TimeLimitError` when the budget runs out.
    `clues` and `givens` replace the puzzle's, by index; None or 0 drops one.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        budget: Budget,
        seed: int = 0,
        clues: Mapping[int, int | None] | None = None,
        givens: Mapping[int, int] | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._seed = seed
        self._clues = clues or {}
        self._givens = givens or {}
        self._search: Search | None = None
        self._patcher: Patcher | None = None
        self._board = self._new_board()

    def counters(self) -> Counters:
        nodes = branches = conflicts = restarts = 0
        for search in filter(None, (self._search, self._patcher)):
            nodes += search.nodes
            branches += search.branches
            conflicts += search.conflicts
            restarts += search.restarts
        return Counters(nodes, branches, conflicts, restarts)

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
        if (prover := self._search) is not None:
            last = part = prover.order.part_count - 1
            while part >= 0:
                if self._next(prover, part):
                    self._solve_parts(prover, part + 1)
                    yield self._board.digits()
                    part = last
                else:
                    part -= 1

    def count_to_two(self) -> int:
        """0 for no solution, 1 for a unique one, and 2 for several."""
        return len(list(islice(self.solutions(), 2)))

    def lower_bounds(self) -> Iterator[int]:
        """Rising bounds on the number of solutions. The last is exact; none means 0."""
        if self.first() is None:
            return
        bound = 1
        yield bound
        if (prover := self._search) is not None:
            for part in reversed(range(prover.order.part_count)):
                others = bound
                while self._next(prover, part):
                    bound += others
                    yield bound

    def smallest(self) -> list[int] | None:
        """The first solution in reading order."""
        if self.refuted_by_propagation():
            return None
        prover = self._prover()
        for part in range(prover.order.part_count):
            cells = sorted(prover.order.cells_of(part))
            if (best := self._probe(prover, part, cells, {})) is None:
                return None
            for index, cell in enumerate(cells):
                while smaller := self._probe(prover, part, cells, {cell: best[index] - 1}):
                    best = smaller
                prover.restrict(cell, best[index])
        return self._board.digits()

    def possible_digits(self, asked: Sequence[int] | None = None) -> Iterator[tuple[int, int]]:
        """Each (cell, digit) that some solution has, as it is proved. The puzzle must have one.

        With a mask per cell in `asked`, other digits are reported only if they turn up.
        """
        self._board.settle()
        prover = self._prover()
        for cell in range(self._board.cell_count):
            if (mask := self._board.candidates(cell)).bit_count() == 1:
                yield cell, mask.bit_length()
        seen = [0] * self._board.cell_count
        for turns, part in product(PROBE_TURNS, range(prover.order.part_count)):
            cells = prover.order.cells_of(part)
            for cell in cells:
                wanted = ALL_DIGITS if asked is None else asked[cell]
                while unseen := self._board.candidates(cell) & wanted & ~seen[cell]:
                    try:
                        witness = self._probe(prover, part, cells, {cell: unseen}, turns)
                    except OutOfTurnsError:
                        break
                    if witness is None:
                        prover.restrict(cell, ~unseen)
                        break
                    for other, mask in zip(cells, witness, strict=True):
                        if not seen[other] & mask:
                            seen[other] |= mask
                            yield other, mask.bit_length()

    def distinguishing_cells(
        self, solution: list[int], merit: Sequence[int]
    ) -> Iterator[list[int]]:
        """Ever smaller sets of cells which, given, leave only this solution; the last is minimal.

        Cells of higher `merit` are tried first.
        """
        self._board.settle()
        prover = self._prover()
        chosen: dict[int, dict[int, int]] = {}

        def is_needed(part: int, cell: int, turns: float) -> bool:
            """In doubt a cell is kept: one given too many does no harm."""
            differing = chosen[part] | {cell: ~bit(solution[cell])}
            try:
                return self._probe(prover, part, [], differing, turns) is not None
            except OutOfTurnsError:
                return True

        for part in range(prover.order.part_count):
            chosen[part] = {}
            for cell in sorted(prover.order.cells_of(part), key=lambda cell: -merit[cell]):
                if is_needed(part, cell, PROBE_TURNS[0]):
                    chosen[part][cell] = bit(solution[cell])
        yield [cell for cells in chosen.values() for cell in cells]
        for turns, (part, givens) in product(PROBE_TURNS, chosen.items()):
            for cell in list(givens):
                if not is_needed(part, cell, turns):
                    del givens[cell]
                    yield [cell for cells in chosen.values() for cell in cells]

    def _new_board(self) -> Board:
        board = Board(self._puzzle, shared_tables())
        for run, clue in self._clues.items():
            board.set_clue(run, clue)
        for cell, digit in self._givens.items():
            board.set_given(cell, digit)
        return board

    def _prover(self) -> Search:
        # Made only when propagation leaves cells open, which few published puzzles do.
        self._search = Search(self._board, self._seed)
        return self._search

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
        self,
        prover: Search,
        part: int,
        cells: list[int],
        assumed: Mapping[int, int],
        turns: float = math.inf,
    ) -> list[int] | None:
        """The masks of `cells` in a solution that keeps to the assumed masks. Leaves no trace."""
        budget = self._budget
        budget.check()
        if not all(self._board.candidates(cell) & mask for cell, mask in assumed.items()):
            return None
        prover.begin(part)
        self._budget = Turns(budget, turns)
        try:
            if all(map(prover.restrict, assumed, assumed.values())) and self._solve(prover, part):
                return list(map(self._board.candidates, cells))
            return None
        finally:
            self._budget = budget
            prover.abandon()
