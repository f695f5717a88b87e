"""Large neighbourhood search, which finds a first solution of a large grid that has many.

Backtracking undoes the latest decisions, wherever they were made, and a restart undoes them all.
On a large grid both throw away good work far from the trouble. The patcher keeps everything but
a patch of cells around the failure. That is not complete, so it never gives a verdict: it only
hands a solution to the complete search, which walks straight down to it.
"""

import cython

from kakuro_cp.cells import ALL_DIGITS
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.breadth_first import BreadthFirst
from kakuro_cp.dfs.search import Search

PATCH_CELLS = 50
CELLS_PER_FAILURE = 30
# Each failure is recorded for this many of the cells nearest to it.
BLAMED_CELLS = 20
MAX_FAILURES = 10_000
PATIENCE = 20


class Patcher(Search):
    """A search that, when stuck, reopens a patch of cells and keeps all its other digits.

    `root` has the domains that a reopened cell gets back. `failures` counts the failures near each
    cell. The more there are, the larger the patch and the longer it is searched, so that a tight
    region is in the end searched as a whole.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.root = board.arena.ints(board.cell_count)
        self.failures = board.arena.ints(board.cell_count)
        self.patch = BreadthFirst(board)

    def take_over(self, leader: Search) -> None:
        part = leader.part
        # The part that was searched before may have been left in a failed state. Reopen all of its
        # cells, or the flow check would go on failing there.
        for slot in range(self.order.first, self.order.first + self.order.size):
            self.board.domain[self.order.cells[slot]] = ALL_DIGITS
        self.commit()
        for slot in range(self.order.part_start[part], self.order.part_start[part + 1]):
            cell = self.order.cells[slot]
            self.board.domain[cell] = self.root[cell] = leader.board.domain[cell]
            self.failures[cell] = 0
            self.flow.move(cell, leader.flow.value[cell])
            self.last_cell = cell
        self.begin(part)

    def recover(self) -> bool:
        if self.depth and self.conflicts < self.conflict_limit:
            self.backtrack()
            return True
        self.rewind(self.last_mark)
        self.commit()
        self.restarts += 1
        self.order.forget_failures()
        failures = self.random.below(self.failures[self.last_cell] + 1)
        self.conflict_limit = self.conflicts + PATIENCE + failures * failures // 4
        self.choose_patch(self.last_cell, PATCH_CELLS + CELLS_PER_FAILURE * failures)
        for index in range(self.patch.count):
            cell = self.patch.cells[index]
            if index < BLAMED_CELLS and self.failures[cell] < MAX_FAILURES:
                self.failures[cell] += 1
            self.reopen(cell)
        self.settle()
        return True

    def commit(self) -> None:
        """Keep the current domains for good, by forgetting how to undo them."""
        self.depth = self.guard = self.synced = self.last_mark = self.board.trail_size = 0
        self.failed = False

    def choose_patch(self, centre: int, size: int) -> None:
        """Choose as the patch the `size` cells nearest the centre.

        It then spreads to any neighbour that is still open but has lost candidates, because the
        digits that are about to be taken back may be what removed them.
        """
        self.patch.start(centre)
        while self.patch.has_next():
            for index in range(self.patch.look_around()):
                cell = self.patch.around[index]
                is_in_a_part = self.order.place[cell] >= 0
                if is_in_a_part and (self.patch.count < size or self.is_pruned(cell)):
                    self.patch.add(cell)

    def is_pruned(self, cell: int) -> bool:
        return self.board.is_open(cell) and self.board.domain[cell] != self.root[cell]

    def reopen(self, cell: int) -> None:
        self.board.domain[cell] = self.root[cell]
        self.order.touch(cell)
        for side in range(2):
            self.board.enqueue(self.board.crossing[2 * cell + side])
