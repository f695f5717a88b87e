"""The flow check: can all sums still be met at once, if digits were allowed to repeat?

Runs are nodes. Each cell is an edge from its across run to its down run, and carries between its
lowest and highest candidate. This sees that a region's across and down clues no longer balance,
which no single run can.
"""

import cython

from kakuro_cp.dfs.arena import Arena
from kakuro_cp.dfs.lookups import Tables

NO_OUTLET = -1
BEYOND_REACH = -2
FIRST_REACH = 32


class Network:
    """Runs joined by cells, each of which has a mask of candidates in `domain`.

    Run `r` holds the cells `members[run_start[r] : run_start[r + 1]]`, and `total[r]` is its clue,
    or 0. Cell `c` lies in the across run `crossing[2c]` and the down run `crossing[2c + 1]`.

    A run's sum may differ from its `supply` by its `slack`, which is 0 if it has a clue.
    """

    def __init__(self, cell_count: int, run_count: int, tables: Tables) -> None:
        self.tables = tables
        self.arena = Arena()
        self.cell_count = cell_count
        self.run_count = run_count
        self.domain = self.arena.ints(cell_count)
        self.crossing = self.arena.ints(2 * cell_count)
        self.run_start = self.arena.ints(run_count + 1)
        self.members = self.arena.ints(2 * cell_count)
        self.total = self.arena.ints(run_count)
        self.slack = self.arena.ints(run_count)
        self.work = 0

    def supply(self, run: int) -> int:
        """The clue, or else the middle of the run's possible sums. It is negated for a down run."""
        total = self.total[run]
        if total == 0:
            total = 5 * (self.run_start[run + 1] - self.run_start[run])
        # The across runs come first.
        return total if self.run_start[run] < self.cell_count else -total

    def other_run(self, cell: int, run: int) -> int:
        return self.crossing[2 * cell] + self.crossing[2 * cell + 1] - run


class Flow:
    """A value for each cell that meets all the sums, repaired along augmenting paths at each node.

    Invariants:
    - Once `clamp` has seen every narrowed cell, each value lies within its cell's bounds.
      Backtracking only widens bounds, so nothing is ever undone.
    - `surplus` is a run's sum of values, negated for a down run, less its supply.
    - Every run whose surplus is beyond its slack is on the `pending` stack. With none, the values
      meet every clue.

    A surplus that cannot leave a small region also leaves the rest of the grid short, so a search
    for a path fails from either side. Failing inside the region is far cheaper, and blames the
    right runs. So each search is cut off after `reach` runs, and `reach` grows only once every
    pending run has been tried.
    """

    @cython.locals(network=Network)
    def __init__(self, network: Network) -> None:
        self.network = network
        self.value = network.arena.ints(network.cell_count)
        self.surplus = network.arena.ints(network.run_count)
        self.pending = network.arena.ints(network.run_count)
        self.is_pending = network.arena.ints(network.run_count)
        self.pending_count = 0
        self.reach = FIRST_REACH
        self.put_off = 0
        self.reached = network.arena.ints(network.run_count)
        self.reached_count = 0
        self.seen = network.arena.ints(network.run_count)
        self.via = network.arena.ints(network.run_count)
        for run in range(network.run_count):
            self.add_surplus(run, -network.supply(run))
        for cell in range(network.cell_count):
            size = network.tables.size[network.domain[cell]]
            self.move(cell, (network.tables.digit_sum[network.domain[cell]] + size // 2) // size)

    def move(self, cell: int, value: int) -> None:
        change = value - self.value[cell]
        self.value[cell] = value
        self.add_surplus(self.network.crossing[2 * cell], change)
        self.add_surplus(self.network.crossing[2 * cell + 1], -change)

    def add_surplus(self, run: int, amount: int) -> None:
        self.surplus[run] += amount
        if not self.is_pending[run]:
            self.is_pending[run] = 1
            self.pending[self.pending_count] = run
            self.pending_count += 1

    def clamp(self, cell: int) -> None:
        mask = self.network.domain[cell]
        if self.value[cell] < self.network.tables.lowest[mask]:
            self.move(cell, self.network.tables.lowest[mask])
        elif self.value[cell] > self.network.tables.highest[mask]:
            self.move(cell, self.network.tables.highest[mask])

    def augment(self) -> bool:
        """Move one unit of the top pending run's surplus along an augmenting path.

        Returns False if there is no such path, which proves that the `reached` runs cannot balance.
        """
        top = self.pending_count - 1
        source = self.pending[top]
        if abs(self.surplus[source]) <= self.network.slack[source]:
            self.is_pending[source] = 0
            self.pending_count = top
            if top == 0:
                self.reach, self.put_off = FIRST_REACH, 0
            return True
        sign = 1 if self.surplus[source] > 0 else -1
        outlet = self.find_outlet(source, sign)
        for index in range(self.reached_count):
            self.seen[self.reached[index]] = 0
        self.network.work += self.reached_count
        if outlet >= 0:
            self.push(source, outlet, sign)
        elif outlet == NO_OUTLET:
            self.reach, self.put_off = FIRST_REACH, 0
        elif self.put_off < top:
            # No outlet is within `reach`, so this run waits at the bottom of the stack.
            self.pending[top] = self.pending[self.put_off]
            self.pending[self.put_off] = source
            self.put_off += 1
        else:
            self.reach, self.put_off = 4 * self.reach, 0
        return outlet != NO_OUTLET

    def find_outlet(self, source: int, sign: int) -> int:
        """Search breadth-first for a run that can absorb the source's surplus.

        `via` then holds, for each run on the way, the cell through which it was reached.
        """
        self.reached[0] = source
        self.reached_count = 1
        self.seen[source] = 1
        head = 0
        while head < self.reached_count:
            if head == self.reach:
                return BEYOND_REACH
            run = self.reached[head]
            head += 1
            for slot in range(self.network.run_start[run], self.network.run_start[run + 1]):
                cell = self.network.members[slot]
                other = self.network.other_run(cell, run)
                if self.seen[other] or self.room(cell, run, sign) == 0:
                    continue
                self.via[other] = cell
                if self.surplus[other] * sign < self.network.slack[other]:
                    return other
                self.seen[other] = 1
                self.reached[self.reached_count] = other
                self.reached_count += 1
        return NO_OUTLET

    def room(self, cell: int, run: int, sign: int) -> int:
        """How much surplus of this sign can leave `run` through `cell`."""
        mask = self.network.domain[cell]
        if (self.network.crossing[2 * cell] == run) == (sign > 0):
            return self.value[cell] - self.network.tables.lowest[mask]
        return self.network.tables.highest[mask] - self.value[cell]

    def push(self, source: int, outlet: int, sign: int) -> None:
        """Send one unit along the path. Small steps keep values away from their bounds."""
        run = outlet
        while run != source:
            cell = self.via[run]
            self.value[cell] += sign if self.network.crossing[2 * cell] == run else -sign
            run = self.network.other_run(cell, run)
        self.surplus[source] -= sign
        self.surplus[outlet] += sign
