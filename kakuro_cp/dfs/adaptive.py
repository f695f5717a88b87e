"""The default DFS, put together: propagate, and then search each independent part in turn."""

import sys
from collections.abc import Generator, Iterator, Mapping
from functools import cache, cached_property, partial
from itertools import islice

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.counting.automaton import Automaton
from kakuro_cp.dfs.counting.sweep import Sweep
from kakuro_cp.dfs.helpers.team import HELPERS, TURN, Consultant, Team
from kakuro_cp.dfs.lookups import Tables
from kakuro_cp.dfs.probing import Prober
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.tracing import TracedSearch, Tracer
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.stats import Stats

# A count first lists solutions one by one for this much work, a few milliseconds. After that, the
# sweep in `counting` gets `SWEEP_SHARE` units of work for each one that the listing gets.
LISTING_HEAD_START = 20_000
SWEEP_SHARE = 16
# What it costs to set up a search, in the units of `Board.work`.
SET_UP_WORK = 200
PIECES = ("flow", "order", "restarts", "parts", "helpers", *HELPERS)


@cache
def shared_tables() -> Tables:
    return Tables()


def _new_board(
    puzzle: Puzzle,
    clues: Mapping[int, int | None],
    givens: Mapping[int, int],
    kind: type[Board],
    settled: bool = True,
) -> Board:
    board = kind(puzzle, shared_tables())
    for run, clue in clues.items():
        board.set_clue(run, clue)
    for cell, digit in givens.items():
        board.set_given(cell, digit)
    if settled:
        board.settle()
    return board


class Adaptive:
    """Answers one question about a puzzle. Make a new one for the next question.

    Every method raises `TimeLimitError` when the budget runs out.

    `clues` and `givens` replace the puzzle's own, by index, and None or 0 drops one. `off` names
    the `PIECES` of the search to switch off. The `consultant` is another solver, which is asked
    when the search stalls. A `tracer` is told each step of `first` and `smallest`. `near` has a
    digit for each cell, which is tried first.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        budget: Budget,
        seed: int = 0,
        clues: Mapping[int, int | None] | None = None,
        givens: Mapping[int, int] | None = None,
        off: frozenset[str] = frozenset(),
        consultant: Consultant | None = None,
        tracer: Tracer | None = None,
        near: list[int] | None = None,
    ) -> None:
        self._puzzle = puzzle
        self._budget = budget
        self._seed = seed
        self._off = off
        self._tracer = tracer
        self._near = near
        self._clues = clues or {}
        # A bound method here would make a reference cycle with the team, which would keep the
        # puzzle in memory until the next garbage collection.
        self._new_board = partial(_new_board, puzzle, self._clues, givens or {})
        self._search: Search | None = None
        self._probing: tuple[Search, ...] = ()
        self._team = Team(self._new_board, seed, off, consultant, tracer)
        self._board = self._new_board(Board, settled=False)

    def counters(self) -> Stats:
        nodes = branches = conflicts = restarts = 0
        for search in filter(None, (self._search, *self._probing, *self._team.wins)):
            nodes += search.nodes
            branches += search.branches
            conflicts += search.conflicts
            restarts += search.restarts
        return Stats(nodes=nodes, branches=branches, conflicts=conflicts, restarts=restarts)

    def refuted_by_propagation(self) -> bool:
        self._budget.check()
        is_consistent = self._board.settle()
        self._budget.spend((SET_UP_WORK + self._board.cell_count + self._board.work) / TURN)
        return not is_consistent

    def failed_run(self) -> int:
        """The index of the run at which propagation refuted the puzzle."""
        return self._board.failed_run

    def candidates(self) -> list[int]:
        """The mask of each cell, as the last question left it."""
        return list(map(self._board.candidates, range(self._board.cell_count)))

    def first(self) -> list[int] | None:
        is_refuted = self.refuted_by_propagation()
        if tracer := self._tracer:
            tracer.start(self._board)
            if is_refuted:
                tracer.fail("run", run=tracer.run(self._board.failed_run))
        if is_refuted or not (self._board.is_solved() or self._solve_parts(self._prover(), 0)):
            return None
        return self._found(self._board.digits())

    def solutions(self) -> Iterator[list[int]]:
        """Yield every solution once.

        A solution combines one solution of each independent part. When a part runs out of them, the
        part before it moves on to its next one, and the later parts are searched again from the
        start. No solutions are stored, so memory stays constant.
        """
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
        """Yield rising lower bounds on the number of solutions.

        The last is the exact number. If nothing is yielded, there is no solution.
        """
        if self.first() is None:
            return
        bound = 1
        yield bound
        if (prover := self._search) is not None:
            for part in reversed(range(prover.order.part_count)):
                others = bound
                for count in self._count_part(prover, part):
                    bound = others * count
                    yield bound

    def smallest(self) -> list[int] | None:
        """The first solution in reading order."""
        digits = self.first()
        if digits is None or self._search is None:
            return digits
        return self._found(self.prober(digits).smallest(self._budget))

    def prober(self, solution: list[int]) -> Prober:
        search = self._leader(self._new_board(Board))
        self._probing = (search,)
        return Prober(search, self._team, solution)

    def _count_part(self, prover: Search, part: int) -> Iterator[int]:
        """Yield rising bounds on one part's count, by listing its solutions and sweeping in turns.

        Whichever of the two ends first gives the exact count.
        """
        listed, swept, start = 1, 0, self._board.work
        sweep = self._sweep(prover.order.cells_of(part))
        while self._next(prover, part):
            listed += 1
            yield listed
            while swept < SWEEP_SHARE * (self._board.work - start - LISTING_HEAD_START):
                self._budget.check()
                try:
                    swept += next(sweep)
                except StopIteration as ending:
                    if ending.value is None:
                        swept = sys.maxsize
                        break
                    prover.abandon()
                    yield ending.value
                    return

    def _sweep(self, cells: list[int]) -> Generator[int, None, int | None]:
        candidates = self._root.candidates
        runs = []
        for number in sorted({run for cell in cells for run in self._root.runs_of(cell)}):
            run = self._puzzle.runs[number]
            masks = {cell: candidates(cell) for cell in run.indices}
            runs.append(Automaton(self._clues.get(number, run.clue), masks))
            yield len(masks)
        return (yield from Sweep(runs).count())

    @cached_property
    def _root(self) -> Board:
        return self._new_board(Board)

    def _prover(self) -> Search:
        # The search is made only if propagation leaves some cell open, which is rare in published
        # puzzles.
        self._search = self._leader(self._board)
        return self._search

    def _leader(self, board: Board) -> Search:
        if self._tracer:
            return TracedSearch(board, self._seed, self._tracer).without(self._off)
        return Search(board, self._seed).without(self._off)

    def _found(self, digits: list[int]) -> list[int]:
        if self._tracer:
            self._tracer.solution(digits)
        return digits

    def _solve_parts(self, prover: Search, start: int) -> bool:
        for part in range(start, prover.order.part_count):
            prover.begin(part)
            if self._near:
                prover.start_near(self._near)
            if not self._team.advance(prover, self._budget):
                return False
        return True

    def _next(self, prover: Search, part: int) -> bool:
        prover.resume(part)
        if not (found := self._team.advance(prover, self._budget)):
            prover.abandon()
        return found
