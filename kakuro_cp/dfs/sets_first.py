# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""The search for dense grids, where the hard part is which digits each run holds.

A search over cells refutes the same choice of digit sets once for every arrangement of it. This one
branches on "the run holds this digit", and on cells only once the sets are known.
"""

import cython

from kakuro_cp.dfs.matching import Matching
from kakuro_cp.dfs.search import Search
from kakuro_cp.dfs.set_board import SetBoard

HOT_RUNS = 48


class SetsFirst(Search):
    """A complete search on a board of its own, with the matching check at every node.

    Sets are decided only for the `hot` runs: those of the part that have failed most, as of the
    last restart. In a small grid that is all of them.
    """

    @cython.locals(board=SetBoard)
    def __init__(self, board: SetBoard, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.decided_cell = board.arena.ints(board.cell_count + 9 * HOT_RUNS)
        self.opposite = board.arena.ints(board.cell_count + 9 * HOT_RUNS)
        self.decided_mark = board.arena.ints(board.cell_count + 9 * HOT_RUNS)
        self.sets = board
        self.matching = Matching(board)
        self.hot = board.arena.ints(HOT_RUNS + 1)
        self.hot_count = 0
        self.tally = board.arena.ints(9)

    def restart(self) -> None:
        Search.restart(self)
        self.hot_count = 0
        for slot in range(2 * self.order.first, 2 * (self.order.first + self.order.size)):
            self.heat(self.board.crossing[2 * self.order.cells[slot // 2] + slot % 2])

    def heat(self, run: int) -> None:
        """Insert the run among the hot ones, heaviest first, if it belongs there."""
        weight = self.order.weight
        place = self.hot_count
        while place and weight[self.hot[place - 1]] <= weight[run]:
            place -= 1
            if self.hot[place] == run:
                return
        if self.sets.undecided(run):
            for index in range(self.hot_count, place, -1):
                self.hot[index] = self.hot[index - 1]
            self.hot[place] = run
            self.hot_count = min(self.hot_count + 1, HOT_RUNS)

    def extend(self) -> bool:
        if not self.matching.check():
            self.fail(self.matching.reached, self.matching.reached_count)
            return True
        return self.decide_digit() or Search.extend(self)

    def decide_digit(self) -> bool:
        """Take the digit that is undecided in the fewest runs, and its heaviest such run."""
        for shift in range(9):
            self.tally[shift] = 0
        for index in range(self.hot_count):
            undecided = self.sets.undecided(self.hot[index])
            for shift in range(9):
                self.tally[shift] += undecided >> shift & 1
        rarest = -1
        for shift in range(9):
            if self.tally[shift] and (rarest < 0 or self.tally[shift] < self.tally[rarest]):
                rarest = shift
        if rarest < 0:
            return False
        run = -1
        for index in range(self.hot_count):
            other = self.hot[index]
            if self.sets.undecided(other) >> rarest & 1 and (
                run < 0 or self.order.weight[other] > self.order.weight[run]
            ):
                run = other
        holds = self.random.below(2)
        both = self.board.domain[self.board.cell_count + run]
        self.decide(
            self.board.cell_count + run,
            both & ~(1 << rarest + 9 - 9 * holds),
            both & ~(1 << rarest + 9 * holds),
        )
        return True
