# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""Local restarts, which find a first solution of a large loose grid.

Backtracking undoes the latest decisions, wherever they were made, and a restart undoes them all.
On a large grid both throw away good work far from the trouble. The patcher keeps everything but
a patch of cells around the failure. That is not complete, so it never gives a verdict: it only
hands a solution to the complete search, which walks straight down to it.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.search import Search

PATCH_CELLS = 50
CELLS_PER_HEAT = 30
HEATED_CELLS = 20
PATIENCE = 20


class Patcher(Search):
    """A search on a board of its own, whose domains always lie within `root`.

    `heat` counts the failures near a cell. Patches and patience grow with it, so that a tight
    region is in the end searched as a whole.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.root = board.arena.ints(board.cell_count)
        self.heat = board.arena.ints(board.cell_count)
        self.patch = board.arena.ints(board.cell_count)
        self.in_patch = board.arena.ints(board.cell_count)

    def take_over(self, leader: Search) -> None:
        part = leader.part
        # Whatever was left unfinished must not fail the flow check of this part.
        for slot in range(self.order.first, self.order.first + self.order.size):
            self.board.domain[self.order.cells[slot]] = 511
        self.commit()
        for slot in range(self.order.part_start[part], self.order.part_start[part + 1]):
            cell = self.order.cells[slot]
            self.board.domain[cell] = self.root[cell] = leader.board.domain[cell]
            self.heat[cell] = 0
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
        heat = self.random.below(self.heat[self.last_cell] + 1)
        self.conflict_limit = self.conflicts + PATIENCE + heat * heat // 4
        for index in range(self.gather(self.last_cell, PATCH_CELLS + CELLS_PER_HEAT * heat)):
            cell = self.patch[index]
            self.in_patch[cell] = 0
            if index < HEATED_CELLS and self.heat[cell] < 10000:
                self.heat[cell] += 1
            self.reopen(cell)
        self.settle()
        return True

    def commit(self) -> None:
        """Keep the current domains for good, by forgetting how to undo them."""
        self.depth = self.guard = self.synced = self.last_mark = self.board.trail_size = 0
        self.failed = False

    def gather(self, centre: int, size: int) -> int:
        """List in `patch` the `size` cells nearest the centre, and the open cells they pruned."""
        self.patch[0] = centre
        self.in_patch[centre] = 1
        count = 1
        head = 0
        while head < count:
            for side in range(2):
                run = self.board.crossing[2 * self.patch[head] + side]
                for slot in range(self.board.run_start[run], self.board.run_start[run + 1]):
                    cell = self.board.members[slot]
                    if self.in_patch[cell] or self.order.place[cell] < 0:
                        continue
                    if count < size or (
                        self.board.is_open(cell) and self.board.domain[cell] != self.root[cell]
                    ):
                        self.in_patch[cell] = 1
                        self.patch[count] = cell
                        count += 1
            head += 1
        return count

    def reopen(self, cell: int) -> None:
        self.board.domain[cell] = self.root[cell]
        self.order.touch(cell)
        for side in range(2):
            self.board.enqueue(self.board.crossing[2 * cell + side])
