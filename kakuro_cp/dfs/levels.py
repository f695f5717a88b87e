# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""A finer network for the flow check, which knows that the digits of a run differ.

The plain check lets three cells of one run carry 27, where they can hold 24 at most. Along the
border of a large region such slack adds up, and hides that the region cannot balance.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.flow import Flow, Network

LEVELS = 8


class Levels(Network):
    """A digit d is 1, plus a unit at each of the d - 1 lowest levels.

    Units go from an across run to its levels, on to cells, and to the levels of their down runs.
    A run's level carries as many as some digit set of the run has digits above that level. What
    `Flow` takes for runs and cells are here nodes and edges, and an edge's "digit" is its load
    plus one.

    Run `r` has the nodes `9r` to `9r + 7` for its levels and `9r + 8` for itself, and the edges
    from `8r`. The cells follow, with a node each, and eight edges for each of their two runs.

    Invariant: the edges of a run reflect the board's trail up to `scanned`, unless it is `dirty`.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board) -> None:
        runs, cells = board.run_count, board.cell_count
        Network.__init__(self, LEVELS * (runs + 2 * cells), 9 * runs + cells, board.tables)
        self.board = board
        self.supplies = self.arena.ints(self.run_count)
        self.dirty = self.arena.ints(runs)
        self.is_dirty = self.arena.ints(runs)
        self.dirty_count = 0
        self.scanned = board.trail_size
        for node in range(self.run_count):
            self.total[node] = 1
        for run in range(runs):
            self.join_run(run)
        # A counting sort of the edges' ends, in which each node's start moves down from its end.
        for node in range(self.run_count):
            self.run_start[node + 1] += self.run_start[node]
        for end in range(2 * self.cell_count):
            self.run_start[self.crossing[end]] -= 1
            self.members[self.run_start[self.crossing[end]]] = end // 2

    def join_run(self, run: int) -> None:
        first, last = self.board.run_start[run], self.board.run_start[run + 1]
        side = 1 if first >= self.board.cell_count else 0
        self.total[9 * run + 8] = self.board.total[run]
        self.supplies[9 * run + 8] = self.board.supply(run) - (last - first) * (1 - 2 * side)
        for level in range(LEVELS):
            self.join(LEVELS * run + level, 9 * run + 8, 9 * run + level, side)
            for slot in range(first, last):
                cell = self.board.members[slot]
                node = 9 * self.board.run_count + cell
                self.join(self.edges_of(cell, side) + level, 9 * run + level, node, side)
        self.soil(run)

    def join(self, edge: int, outer: int, inner: int, side: int) -> None:
        """Across runs send their units inwards, and down runs take theirs back out."""
        self.domain[edge] = 1
        self.crossing[2 * edge + side] = outer
        self.crossing[2 * edge + 1 - side] = inner
        self.run_start[outer] += 1
        self.run_start[inner] += 1
        self.supplies[outer] += 1 - 2 * side
        self.supplies[inner] -= 1 - 2 * side

    def edges_of(self, cell: int, side: int) -> int:
        return LEVELS * (self.board.run_count + 2 * cell + side)

    def supply(self, run: int) -> int:
        return self.supplies[run]

    def soil(self, run: int) -> None:
        if not self.is_dirty[run]:
            self.is_dirty[run] = 1
            self.dirty[self.dirty_count] = run
            self.dirty_count += 1

    def scan_to(self, mark: int) -> None:
        """Note what the trail changes between `scanned` and `mark`, in either direction."""
        for entry in range(min(mark, self.scanned), max(mark, self.scanned)):
            for side in range(2):
                self.soil(self.board.crossing[2 * self.board.trail_cell[entry] + side])
        self.scanned = mark

    def refresh(self, flow: Flow) -> None:
        """Bring the edges up to date with a propagated board, and the flow within them."""
        self.scan_to(self.board.trail_size)
        while self.dirty_count:
            self.dirty_count -= 1
            self.is_dirty[self.dirty[self.dirty_count]] = 0
            self.refresh_run(self.dirty[self.dirty_count], flow)

    def refresh_run(self, run: int, flow: Flow) -> None:
        first, last = self.board.run_start[run], self.board.run_start[run + 1]
        present = 0
        used = 0
        for slot in range(first, last):
            mask = self.board.domain[self.board.members[slot]]
            present |= mask
            used |= 0 if mask & (mask - 1) else mask
            edge = self.edges_of(self.board.members[slot], first >= self.board.cell_count)
            for level in range(LEVELS):
                may_be_empty = 1 if mask & (2 << level) - 1 else 0
                self.domain[edge + level] = may_be_empty + (2 if mask >> level + 1 else 0)
                flow.clamp(edge + level)
        clue = self.board.total[run]
        for level in range(LEVELS):
            any_load = (2 << self.tables.size[present >> level + 1]) - 1
            self.domain[LEVELS * run + level] = 0 if clue else any_load
        key = (last - first) * 46 + clue
        for index in range(self.tables.set_start[key], self.tables.set_start[key + 1]):
            digits = self.tables.sets[index]
            served = first
            while served < last and self.board.domain[self.board.members[served]] & digits:
                served += 1
            if served == last and digits & ~present == 0 and used & ~digits == 0:
                for level in range(LEVELS):
                    self.domain[LEVELS * run + level] |= 1 << self.tables.size[digits >> level + 1]
        for level in range(LEVELS):
            flow.clamp(LEVELS * run + level)
        self.board.work += 2

    def run_at(self, node: int) -> int:
        """The board's run that a node stands for, or -1 for a level or a cell."""
        return node // 9 if node < 9 * self.board.run_count and node % 9 == 8 else -1
