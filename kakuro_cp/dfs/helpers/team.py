"""Lets the main search, the *leader*, take turns with three helper searches when it is stuck."""

from collections.abc import Callable
from typing import NamedTuple

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.helpers.patching import Patcher
from kakuro_cp.dfs.helpers.set_board import SetBoard
from kakuro_cp.dfs.helpers.sets_first import SetsFirst
from kakuro_cp.dfs.helpers.shaving import Shaver
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.tracing import Tracer
from kakuro_cp.limits.budget import Budget, WorkLimitError

# A turn is this much work, about a millisecond. Work is counted in revisions of runs and not on the
# clock, so that a seed always gives the same search.
TURN = 4000
CONFLICTS_BEFORE_HELP = 100
# In each round a helper gets `FIRST_SHARE` turns, and one more for each answer that it has given,
# up to `MOST_WINS` more.
FIRST_SHARE = 1
MOST_WINS = 3
# Only the large neighbourhood search (`Patcher`) makes progress on a large part of the grid, so it
# gets one more turn for each so many cells of the part.
CELLS_PER_PATCHING_TURN = 500
# The *consultant* is an outside solver, such as CP-SAT. It is first asked after this many rounds
# without an answer, plus one round for each `CELLS_PER_EXTRA_ROUND` cells of the part. Each time
# that it is asked, the wait grows by the factor `GROWTH`.
ROUNDS_BEFORE_CONSULTING = 2
CELLS_PER_EXTRA_ROUND = 4
GROWTH = 3


class Stall(NamedTuple):
    """A part on which the team has found no answer, as it is handed to the consultant.

    `cells` are that part's cells, and `candidates` has a mask for every cell of the puzzle.
    `number` counts the earlier stalls, and `scale` says how many times more work the consultant may
    do than at the first.
    """

    cells: frozenset[int]
    candidates: list[int]
    number: int
    scale: int


Consultant = Callable[[Stall, Budget], dict[int, int] | None]
"""Another solver, which returns a digit for each cell of the part, or None if it has no solution.

It raises `WorkLimitError` if it reaches no verdict.
"""


class Helper(NamedTuple):
    search: type[Search]
    board: type[Board]


HELPERS = {
    "sets": Helper(SetsFirst, SetBoard),
    "patching": Helper(Patcher, Board),
    "shaving": Helper(Shaver, Board),
}
_NAMES = {helper.search: name for name, helper in HELPERS.items()}


class Team:
    """The leader's helpers. They are made when first needed, which for most puzzles is never.

    The leader cannot undo its first `guard` decisions without listing some solution twice. So the
    helpers keep those decisions, and look for a solution below them. If one finds a solution, the
    leader tries its digits first. If one proves that there is none, the leader backtracks.
    """

    def __init__(
        self,
        settled_board: Callable[[type[Board]], Board],
        seed: int,
        off: frozenset[str],
        consultant: Consultant | None = None,
        tracer: Tracer | None = None,
    ) -> None:
        self._settled_board = settled_board
        self._seed = seed
        self._off = off
        self._is_alone = "helpers" in off or off.issuperset(HELPERS)
        self._consultant = consultant
        self._consultant_wins = 0
        self._tracer = tracer
        self.wins: dict[Search, int] = {}

    def advance(self, leader: Search, budget: Budget) -> bool:
        """Bring the leader to its part's next solution. False if there is none."""
        patience = leader.conflicts + CONFLICTS_BEFORE_HELP
        helped_guard = -1
        first_wait = ROUNDS_BEFORE_CONSULTING + leader.order.size // CELLS_PER_EXTRA_ROUND
        first_wait //= 1 + 2 * self._consultant_wins
        rounds = stalls = 0
        while True:
            if (found := _take_turns(leader, 1, budget)) is not None:
                return found
            if leader.conflicts < patience or self._is_alone:
                continue
            if leader.guard != helped_guard:
                if not leader.return_to_guard():
                    continue
                helped_guard = leader.guard
                self._take_over(leader)
            is_answered = self._help(leader, budget)
            rounds += 1
            if not is_answered and rounds >= first_wait * GROWTH**stalls:
                is_answered = self._consult(leader, stalls, budget)
                stalls += 1
            if is_answered:
                patience = leader.conflicts + 1 + CONFLICTS_BEFORE_HELP
                helped_guard = -1

    def _consult(self, leader: Search, stalls: int, budget: Budget) -> bool:
        """Ask the consultant about the leader's part. Returns whether it had an answer."""
        if self._consultant is None or not leader.return_to_guard():
            return False
        cells = frozenset(leader.order.cells_of(leader.part))
        candidates = list(map(leader.board.candidates, range(leader.board.cell_count)))
        try:
            digits = self._consultant(Stall(cells, candidates, stalls, GROWTH**stalls), budget)
        except WorkLimitError:
            return False
        self._consultant_wins += 1
        if digits is None:
            leader.refute_guard()
        else:
            leader.aim_at([digits.get(cell, 0) for cell in range(len(candidates))])
        return True

    def _take_over(self, leader: Search) -> None:
        if not self.wins:
            for seed, (name, helper) in enumerate(HELPERS.items(), self._seed + 1):
                if name not in self._off:
                    search = helper.search(self._settled_board(helper.board), seed)
                    self.wins[search.without(self._off)] = 0
        for search in self.wins:
            search.take_over(leader)

    def _help(self, leader: Search, budget: Budget) -> bool:
        """Give each helper a turn, until one has an answer for the leader."""
        for helper, wins in self.wins.items():
            turns = FIRST_SHARE + min(wins, MOST_WINS)
            if isinstance(helper, Patcher):
                turns += helper.order.size // CELLS_PER_PATCHING_TURN
            if (found := _take_turns(helper, turns, budget)) is not None:
                self.wins[helper] += 1
                if found:
                    leader.follow(helper)
                else:
                    leader.refute_guard()
                if self._tracer:
                    self._tracer.helper(_NAMES[type(helper)], found)
                return True
        return False


def _take_turns(search: Search, turns: int, budget: Budget) -> bool | None:
    budget.check()
    before = search.board.work
    found = search.advance(turns * TURN)
    budget.spend((search.board.work - before) / TURN)
    return found
