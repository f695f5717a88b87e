"""Which cell to branch on next: dom/wdeg, with the cells of recent conflicts first.

dom/wdeg picks the cell with the lowest ratio of candidates to the weight of its two runs, where a
run's weight counts its failures. But a cell on which a decision has failed goes before all others,
the latest failure first. That rule is known as conflict-ordering search.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.breadth_first import BreadthFirst

# The largest C integer, so that a cell that is not open ranks last.
CLOSED = 2**31 - 1
# Ranks are whole numbers, so a cell's size is scaled up before it is divided by its weights.
RANK_SCALE = 2**24
MAX_WEIGHT = 2**22


class Order:
    """Ranks the open cells of one independent part of the board.

    The cells that were open at the start fall into *parts* that share no run. Part `p` is
    `cells[part_start[p] : part_start[p + 1]]`, and `place` is the inverse of `cells`.

    The part in focus is ranked by a tournament tree: leaf `size + i` stands for
    `cells[first + i]`, and node `n` holds the better of nodes `2n` and `2n + 1`. The tree is
    right for every cell that is not on the `stale` stack, so every change needs a `touch`.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board) -> None:
        self.board = board
        count = board.cell_count
        self.cells = board.arena.ints(count)
        self.place = board.arena.ints(count)
        self.part_start = board.arena.ints(count + 1)
        self.part_count = 0
        self.first = 0
        self.size = 0
        self.weight = board.arena.ints(board.run_count)
        self.key = board.arena.ints(2 * count)
        self.winner = board.arena.ints(2 * count)
        self.stale = board.arena.ints(count)
        self.is_stale = board.arena.ints(count)
        self.stale_count = 0
        self.failed_at = board.arena.ints(count)
        self.failed = board.arena.ints(count)
        self.failed_count = 0
        self.clock = 0
        self.learns = True
        self.find_parts(BreadthFirst(board))

    def find_parts(self, walk: BreadthFirst) -> None:
        for cell in range(self.board.cell_count):
            self.place[cell] = -1
        count = 0
        for start in range(self.board.cell_count):
            if self.place[start] >= 0 or not self.board.is_open(start):
                continue
            walk.start(start)
            while walk.has_next():
                for index in range(walk.look_around()):
                    if self.board.is_open(walk.around[index]):
                        walk.add(walk.around[index])
            for index in range(walk.count):
                self.cells[count] = walk.cells[index]
                self.place[walk.cells[index]] = count
                count += 1
            self.part_count += 1
            self.part_start[self.part_count] = count

    def join_parts(self) -> None:
        if self.part_count:
            self.part_start[1] = self.part_start[self.part_count]
            self.part_count = 1

    def cells_of(self, part: int) -> list[int]:
        return [
            self.cells[slot] for slot in range(self.part_start[part], self.part_start[part + 1])
        ]

    def focus(self, part: int) -> None:
        self.forget_failures()
        while self.stale_count:
            self.stale_count -= 1
            self.is_stale[self.stale[self.stale_count]] = 0
        self.first = self.part_start[part]
        self.size = self.part_start[part + 1] - self.first
        for index in range(self.size):
            self.winner[self.size + index] = self.cells[self.first + index]
            self.key[self.size + index] = self.rank(self.cells[self.first + index])
        for node in range(self.size - 1, 0, -1):
            self.play(node)

    def rank(self, cell: int) -> int:
        """The cell with the lowest rank is branched on first."""
        if not self.board.is_open(cell):
            return CLOSED
        if not self.learns:
            return self.board.tables.size[self.board.domain[cell]]
        if self.failed_at[cell]:
            return -self.failed_at[cell]
        across = self.weight[self.board.crossing[2 * cell]]
        down = self.weight[self.board.crossing[2 * cell + 1]]
        return RANK_SCALE * self.board.tables.size[self.board.domain[cell]] // (2 + across + down)

    def play(self, node: int) -> None:
        left, right = 2 * node, 2 * node + 1
        child = right if self.key[right] < self.key[left] else left
        self.key[node] = self.key[child]
        self.winner[node] = self.winner[child]

    def touch(self, cell: int) -> None:
        if not self.is_stale[cell] and 0 <= self.place[cell] - self.first < self.size:
            self.is_stale[cell] = 1
            self.stale[self.stale_count] = cell
            self.stale_count += 1

    def choose(self) -> int:
        """The best open cell of the part, or -1 if the part is solved."""
        while self.stale_count:
            self.stale_count -= 1
            cell = self.stale[self.stale_count]
            self.is_stale[cell] = 0
            node = self.size + self.place[cell] - self.first
            key = self.rank(cell)
            if key != self.key[node]:
                self.key[node] = key
                while node > 1:
                    node >>= 1
                    previous = self.winner[node]
                    self.play(node)
                    if self.winner[node] == previous != cell:
                        break
        return -1 if self.key[1] == CLOSED else self.winner[1]

    def blame_run(self, run: int) -> None:
        if self.weight[run] < MAX_WEIGHT:
            self.weight[run] += 1
        for slot in range(self.board.run_start[run], self.board.run_start[run + 1]):
            self.touch(self.board.members[slot])

    def blame_cell(self, cell: int) -> None:
        if self.clock == CLOSED:
            self.forget_failures()
        if not self.failed_at[cell]:
            self.failed[self.failed_count] = cell
            self.failed_count += 1
        self.clock += 1
        self.failed_at[cell] = self.clock
        self.touch(cell)

    def forget_failures(self) -> None:
        for index in range(self.failed_count):
            self.failed_at[self.failed[index]] = 0
            self.touch(self.failed[index])
        self.failed_count = 0
        self.clock = 0
