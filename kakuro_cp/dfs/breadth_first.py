"""A breadth-first walk from one cell to the cells around it."""

import cython

from kakuro_cp.cells import MAX_RUN
from kakuro_cp.dfs.flow import Network


class BreadthFirst:
    """Goes from cell to cell along their runs, nearest first. The caller chooses which to `add`.

    `cells[:count]` are those added since `start`, and exactly they have `is_added` set.
    `look_around` has already listed the neighbours of `cells[:head]`.
    """

    @cython.locals(network=Network)
    def __init__(self, network: Network) -> None:
        self.network = network
        self.cells = network.arena.ints(network.cell_count)
        self.is_added = network.arena.ints(network.cell_count)
        self.around = network.arena.ints(2 * MAX_RUN)
        self.count = 0
        self.head = 0

    def start(self, cell: int) -> None:
        for index in range(self.count):
            self.is_added[self.cells[index]] = 0
        self.count = 0
        self.head = 0
        self.add(cell)

    def add(self, cell: int) -> None:
        self.is_added[cell] = 1
        self.cells[self.count] = cell
        self.count += 1

    def has_next(self) -> bool:
        return self.head < self.count

    def look_around(self) -> int:
        """List in `around` the new cells in the next cell's two runs, and return how many."""
        found = 0
        for side in range(2):
            run = self.network.crossing[2 * self.cells[self.head] + side]
            for slot in range(self.network.run_start[run], self.network.run_start[run + 1]):
                cell = self.network.members[slot]
                if not self.is_added[cell]:
                    self.around[found] = cell
                    found += 1
        self.head += 1
        return found
