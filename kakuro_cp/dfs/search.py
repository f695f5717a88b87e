# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""The complete search: binary branching on an explicit stack, with restarts."""

import cython

from kakuro_cp.dfs.arena import Random
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.flow import Flow
from kakuro_cp.dfs.order import Order

PAUSED = 0
FOUND = 1
EXHAUSTED = 2
RESTART_UNIT = 50


class Search:
    """Enumerates the solutions of one part at a time, on a settled board.

    Each decision says "cell is digit"; backtracking pops it and asserts the opposite.

    Invariants:
    - Parts stack: those begun earlier own the decisions below `floor`.
    - No solution has been reported from under the first `guard` decisions as they now stand.
      A restart drops only the decisions above them, so none is lost or reported twice.
    - Restart intervals grow without bound (Luby's sequence), so the search ends.
    - `flow` and `order` have seen the trail up to `synced`.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, seed: int) -> None:
        self.board = board
        self.flow = Flow(board)
        self.order = Order(board)
        self.random = Random(seed)
        self.decided_cell = board.arena.ints(board.cell_count)
        self.decided_bit = board.arena.ints(board.cell_count)
        self.decided_mark = board.arena.ints(board.cell_count)
        self.part_floor = board.arena.ints(self.order.part_count)
        self.part_mark = board.arena.ints(self.order.part_count)
        self.part = self.depth = self.floor = self.guard = self.last_cell = 0
        self.synced = self.last_mark = board.trail_size
        self.failed = False
        self.conflict_limit = self.luby_round = self.luby_factor = 1
        self.nodes = self.branches = self.conflicts = self.restarts = 0

    def begin(self, part: int) -> None:
        """Start on a part afresh, leaving the parts begun before it as they stand."""
        self.part = part
        self.floor = self.guard = self.part_floor[part] = self.depth
        self.part_mark[part] = self.board.trail_size
        self.luby_round = self.luby_factor = 1
        self.conflict_limit = self.conflicts + RESTART_UNIT
        self.order.focus(part)

    def resume(self, part: int) -> None:
        """Reject the solution of the topmost part, so that `advance` finds its next one."""
        if part != self.part:
            self.part = part
            self.floor = self.part_floor[part]
            self.order.focus(part)
        self.guard = self.depth
        self.failed = True

    def abandon(self) -> None:
        """Undo everything since the current part was begun."""
        self.rewind(self.part_mark[self.part])
        self.depth = self.floor
        self.failed = False

    def restrict(self, cell: int, mask: int) -> bool:
        """Assume that the cell's digit is in `mask`. False if propagation refutes that."""
        kept = self.board.domain[cell] & mask
        if kept == 0:
            self.failed = True
        elif kept != self.board.domain[cell] and not self.failed:
            self.branch(cell, kept)
        return not self.failed

    def advance(self, work: int) -> bool | None:
        """True at a solution of the part, False when it has no more, None when work runs out."""
        with cython.nogil:
            outcome = self.explore(self.board.work + work)
        return None if outcome == PAUSED else outcome == FOUND

    def explore(self, work_limit: int) -> int:
        while self.board.work < work_limit:
            if self.failed:
                if not self.recover():
                    return EXHAUSTED
            elif self.flow.pending_count:
                self.balance()
            else:
                cell = self.order.choose()
                if cell < 0:
                    return FOUND
                self.decide(cell)
        return PAUSED

    def recover(self) -> bool:
        """Leave a failed node. False if there is nowhere left to go."""
        if self.depth == self.floor:
            return False
        if self.conflicts >= self.conflict_limit and self.depth > self.guard:
            self.restart()
        else:
            self.backtrack()
        return True

    def restart(self) -> None:
        if self.depth > self.guard:
            self.depth = self.guard
            self.rewind(self.decided_mark[self.depth])
            self.failed = False
        self.order.forget_failures()
        self.restarts += 1
        if self.luby_round & -self.luby_round == self.luby_factor:
            self.luby_round += 1
            self.luby_factor = 1
        else:
            self.luby_factor *= 2
        self.conflict_limit = self.conflicts + RESTART_UNIT * self.luby_factor

    def balance(self) -> None:
        if not self.flow.augment():
            self.failed = True
            self.conflicts += 1
            for index in range(self.flow.reached_count):
                self.order.blame_run(self.flow.reached[index])

    def decide(self, cell: int) -> None:
        bit = self.pick_digit(cell)
        self.decided_cell[self.depth] = cell
        self.decided_bit[self.depth] = bit
        self.decided_mark[self.depth] = self.board.trail_size
        self.depth += 1
        self.branches += 1
        self.branch(cell, bit)

    def pick_digit(self, cell: int) -> int:
        """The candidate nearest the flow's value, which also remembers the digit last held."""
        mask = self.board.domain[cell]
        near = 1 << (self.flow.value[cell] - 1)
        while near & mask == 0:
            near |= near << 1 | near >> 1
        near &= mask
        lower = near & -near
        return lower if near == lower or self.random.below(2) else near ^ lower

    def backtrack(self) -> None:
        self.depth -= 1
        self.guard = min(self.guard, self.depth)
        cell = self.decided_cell[self.depth]
        self.rewind(self.decided_mark[self.depth])
        self.order.blame_cell(cell)
        self.branch(cell, self.board.domain[cell] & ~self.decided_bit[self.depth])

    def branch(self, cell: int, mask: int) -> None:
        self.nodes += 1
        self.last_cell = cell
        self.last_mark = self.board.trail_size
        self.board.narrow(cell, mask)
        self.settle()

    def settle(self) -> None:
        self.failed = not self.board.propagate()
        if self.failed:
            self.conflicts += 1
            self.order.blame_run(self.board.failed_run)
            return
        while self.synced < self.board.trail_size:
            self.flow.clamp(self.board.trail_cell[self.synced])
            self.order.touch(self.board.trail_cell[self.synced])
            self.synced += 1

    def rewind(self, mark: int) -> None:
        while self.synced > mark:
            self.synced -= 1
            self.order.touch(self.board.trail_cell[self.synced])
        self.board.undo(mark)
