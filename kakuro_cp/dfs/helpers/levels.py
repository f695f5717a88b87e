"""A finer network for the flow check, which knows that the digits of a run differ.

The plain check lets three cells of one run carry 27, where they can hold 24 at most. Along the
border of a large region such slack adds up, and hides that the region cannot balance.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.flow import Flow, Network

LEVELS = 8
NODES_PER_RUN = LEVELS + 1
# `Flow` reads an edge's capacity as a mask of digits, where the digit is the load plus one. An edge
# at a cell carries no unit or one, and these are the two bits of its mask.
MAY_BE_EMPTY = 0b01
MAY_BE_LOADED = 0b10


class Levels(Network):
    """A flow network in which digits are written in unary, with one *level* for each unit past 1.

    A cell puts one unit on level 0 if its digit is at least 2, one on level 1 if it is at least 3,
    and so on. Units go from an across run to its levels, on to cells, and to the levels of their
    down runs. The run's digit sets bound the load on each of its levels: only one digit of a run
    can be a 9, so the top level carries one unit at most.

    `Flow` calls the nodes of any network "runs" and its edges "cells". It also reads an edge's load
    plus one as that "cell's" digit.

    Run `r` has the nodes `9r` to `9r + 7` for its levels and `9r + 8` for itself, and the edges
    from `8r`. The cells follow, with a node each, and eight edges for each of their two runs.

    Invariant: the edges of a run reflect the board's trail up to `scanned`, unless it is `dirty`.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board) -> None:
        runs, cells = board.run_count, board.cell_count
        Network.__init__(
            self, LEVELS * (runs + 2 * cells), NODES_PER_RUN * runs + cells, board.tables
        )
        self.board = board
        self.supplies = self.arena.ints(self.run_count)
        self.dirty = self.arena.ints(runs)
        self.is_dirty = self.arena.ints(runs)
        self.dirty_count = 0
        self.scanned = board.trail_size
        for run in range(runs):
            self.join_run(run)
        # List the edges of each node, by a counting sort. `run_start` holds each node's degree,
        # then the end of its slice of `members`, and at last the start.
        for node in range(self.run_count):
            self.run_start[node + 1] += self.run_start[node]
        for end in range(2 * self.cell_count):
            self.run_start[self.crossing[end]] -= 1
            self.members[self.run_start[self.crossing[end]]] = end // 2

    def join_run(self, run: int) -> None:
        first, last = self.board.run_start[run], self.board.run_start[run + 1]
        side = 1 if first >= self.board.cell_count else 0
        self.slack[self.node_of(run)] = self.board.slack[run]
        # Every digit is at least 1, and that first unit of each cell bypasses the levels. So it is
        # taken off the run's supply, which is negative for a down run.
        first_units = first - last if side else last - first
        self.supplies[self.node_of(run)] = self.board.supply(run) - first_units
        for level in range(LEVELS):
            level_node = NODES_PER_RUN * run + level
            self.join(LEVELS * run + level, self.node_of(run), level_node, side)
            for slot in range(first, last):
                cell = self.board.members[slot]
                node = NODES_PER_RUN * self.board.run_count + cell
                self.join(self.edges_of(cell, side) + level, level_node, node, side)
        self.mark_dirty(run)

    def join(self, edge: int, outer: int, inner: int, side: int) -> None:
        """Add an edge between two nodes, of which `inner` is nearer to the cells.

        It points inwards for an across run (`side` 0), and outwards for a down run.
        """
        self.domain[edge] = 1
        self.crossing[2 * edge + side] = outer
        self.crossing[2 * edge + 1 - side] = inner
        self.run_start[outer] += 1
        self.run_start[inner] += 1
        # An edge's value is its load plus one, so the supplies at its two ends are shifted by that
        # one.
        self.supplies[self.crossing[2 * edge]] += 1
        self.supplies[self.crossing[2 * edge + 1]] -= 1

    def node_of(self, run: int) -> int:
        return NODES_PER_RUN * run + LEVELS

    def above(self, mask: int, level: int) -> int:
        """The digits of the mask that put a unit on this level, as a mask that starts at bit 0.

        Level 0 takes the digits 2 to 9, level 1 takes 3 to 9, and so on.
        """
        return mask >> (level + 1)

    def edges_of(self, cell: int, side: int) -> int:
        return LEVELS * (self.board.run_count + 2 * cell + side)

    def supply(self, run: int) -> int:
        return self.supplies[run]

    def mark_dirty(self, run: int) -> None:
        if not self.is_dirty[run]:
            self.is_dirty[run] = 1
            self.dirty[self.dirty_count] = run
            self.dirty_count += 1

    def scan_to(self, mark: int) -> None:
        """Mark as dirty the runs of each cell on the trail between `scanned` and `mark`."""
        for entry in range(min(mark, self.scanned), max(mark, self.scanned)):
            for side in range(2):
                self.mark_dirty(self.board.crossing[2 * self.board.trail_cell[entry] + side])
        self.scanned = mark

    def refresh(self, flow: Flow) -> None:
        """Update the edges' capacities from the propagated board, and keep the flow within them."""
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
                loading = self.tables.size[self.above(mask, level)]
                self.domain[edge + level] = MAY_BE_LOADED if loading else 0
                if loading < self.tables.size[mask]:
                    self.domain[edge + level] |= MAY_BE_EMPTY
                flow.clamp(edge + level)
        clue = self.board.total[run]
        for level in range(LEVELS):
            most = self.tables.size[self.above(present, level)]
            any_load = (1 << (most + 1)) - 1
            self.domain[LEVELS * run + level] = 0 if clue else any_load
        start = self.tables.first_set(last - first, clue)
        for index in range(start, self.tables.end_of_sets(last - first, clue)):
            digits = self.tables.sets[index]
            served = first
            while served < last and self.board.domain[self.board.members[served]] & digits:
                served += 1
            if served == last and digits & ~present == 0 and used & ~digits == 0:
                for level in range(LEVELS):
                    load = self.tables.size[self.above(digits, level)]
                    self.domain[LEVELS * run + level] |= 1 << load
        for level in range(LEVELS):
            flow.clamp(LEVELS * run + level)
        self.board.work += 2

    def run_at(self, node: int) -> int:
        """The board's run that a node stands for, or -1 for a level or a cell."""
        run = node // NODES_PER_RUN
        return run if run < self.board.run_count and node == self.node_of(run) else -1
