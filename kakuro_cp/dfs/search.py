"""The complete search: binary branching on an explicit stack, with Luby restarts.

The *trail* is the board's record of narrowed domains, from which backtracking restores them. The
main search is the *leader*, and the searches in `helpers` are subclasses of it. A *part* is a
group of open cells that shares no run with the other open cells, and so can be searched alone.
"""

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
    """Enumerates the solutions of one part at a time, on a board that is already propagated.

    Each decision narrows one domain; backtracking pops it and asserts the opposite.

    Invariants:
    - All parts share one stack. Its first `floor` decisions belong to the parts begun earlier.
    - The first `guard` decisions are left from the path to the last reported solution. What remains
      to be searched below them holds no reported solution. A restart undoes only the later
      decisions, so no solution is lost or reported twice.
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
        self.opposite = board.arena.ints(board.cell_count)
        self.decided_mark = board.arena.ints(board.cell_count)
        self.part_floor = board.arena.ints(self.order.part_count)
        self.part_mark = board.arena.ints(self.order.part_count + 1)
        self.part = self.depth = self.floor = self.guard = self.last_cell = 0
        self.synced = self.last_mark = board.trail_size
        self.part_mark[0] = board.trail_size
        self.failed = False
        self.checks_flow = self.may_restart = True
        self.conflict_limit = self.luby_round = self.luby_factor = 1
        self.nodes = self.branches = self.conflicts = self.restarts = 0

    def without(self, pieces: frozenset[str]) -> "Search":
        """Switch these pieces of the search off, which can change its speed but not its answers.

        Call it before the first `begin`.
        """
        self.checks_flow = "flow" not in pieces
        self.may_restart = "restarts" not in pieces
        self.order.learns = "order" not in pieces
        if "parts" in pieces:
            self.order.join_parts()
        return self

    def begin(self, part: int) -> None:
        """Start on a part afresh, leaving the parts begun before it as they stand."""
        self.part = part
        self.floor = self.guard = self.part_floor[part] = self.depth
        self.part_mark[part] = self.board.trail_size
        self.luby_round = self.luby_factor = 1
        self.conflict_limit = self.conflicts + RESTART_UNIT
        self.order.focus(part)

    def resume(self, part: int) -> None:
        """Treat the part's current solution as a failure, so that `advance` finds its next one."""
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

    def retract(self, mark: int) -> None:
        """Undo the calls of `restrict` made since the trail had this size.

        Call it only while no part is being searched, because it pops no decisions.
        """
        self.rewind(mark)

    def take_over(self, leader: "Search") -> None:
        """Make this helper start on the part that `leader` is in, with the leader's domains."""
        self.abandon()
        starts = self.order.part_start
        for slot in range(starts[leader.part], starts[leader.part + 1]):
            cell = self.order.cells[slot]
            self.flow.move(cell, leader.flow.value[cell])
            for side in range(2):
                run = self.board.crossing[2 * cell + side]
                self.order.weight[run] = leader.order.weight[run]
        self.begin(leader.part)
        for slot in range(self.order.first, self.order.first + self.order.size):
            cell = self.order.cells[slot]
            if self.board.domain[cell] != leader.board.domain[cell]:
                self.board.narrow(cell, leader.board.domain[cell])
        self.settle()
        self.restart()

    def return_to_guard(self) -> bool:
        """Restart, keeping only the first `guard` decisions. False if that node has failed."""
        self.restart()
        return not self.failed

    def refute_guard(self) -> None:
        """Record another solver's proof that no solution lies below the first `guard` decisions."""
        self.restart()
        self.failed = True

    def follow(self, helper: "Search") -> None:
        """Restart, and try the digits of the helper's solution first."""
        self.restart()
        for slot in range(self.order.first, self.order.first + self.order.size):
            cell = self.order.cells[slot]
            self.flow.move(cell, helper.flow.value[cell])

    def aim_at(self, known: list[int]) -> None:
        """Try the digits of a known solution first, and forget where earlier probes failed."""
        for slot in range(self.order.first, self.order.first + self.order.size):
            cell = self.order.cells[slot]
            self.flow.move(cell, known[cell])
            self.order.touch(cell)
            for side in range(2):
                self.order.weight[self.board.crossing[2 * cell + side]] = 0

    def start_near(self, digits: list[int]) -> None:
        """In each cell, try first the candidate nearest to that cell's entry in `digits`.

        The `digits` do not have to be a solution.
        """
        for slot in range(self.order.first, self.order.first + self.order.size):
            cell = self.order.cells[slot]
            self.flow.move(cell, digits[cell])
            self.flow.clamp(cell)

    def changes_from(self, known: list[int]) -> list[tuple[int, int]]:
        """Each cell of the solved part that differs from a known solution, with its digit."""
        changes = []
        for slot in range(self.order.first, self.order.first + self.order.size):
            cell = self.order.cells[slot]
            if self.flow.value[cell] != known[cell]:
                changes.append((cell, self.flow.value[cell]))
        return changes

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
        outcome = PAUSED
        while outcome == PAUSED and self.board.work < work_limit:
            outcome = self.step()
        return outcome

    def step(self) -> int:
        if self.failed:
            return PAUSED if self.recover() else EXHAUSTED
        if self.flow.pending_count and self.checks_flow:
            self.balance()
            return PAUSED
        return PAUSED if self.extend() else FOUND

    def step_once(self) -> bool | None:
        """As `advance`, for a tracer that looks at the search after every step."""
        outcome = self.step()
        return None if outcome == PAUSED else outcome == FOUND

    def unbalanced_runs(self) -> list[int]:
        """The runs whose sums could not balance when the flow check last failed."""
        return [self.flow.reached[index] for index in range(self.flow.reached_count)]

    def extend(self) -> bool:
        """Make one more decision. False if no cell of the part is open, so that it is solved."""
        return self.decide_cell(self.order.choose())

    def recover(self) -> bool:
        """Leave a failed node, by backtracking or by a restart.

        False if the part has no more nodes.
        """
        if self.depth == self.floor:
            return False
        if self.conflicts >= self.conflict_limit and self.depth > self.guard and self.may_restart:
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
        # Luby's sequence 1 1 2 1 1 2 4: the factor doubles until it is the round's lowest bit.
        if self.luby_round & -self.luby_round == self.luby_factor:
            self.luby_round += 1
            self.luby_factor = 1
        else:
            self.luby_factor *= 2
        self.conflict_limit = self.conflicts + RESTART_UNIT * self.luby_factor

    def balance(self) -> None:
        if not self.flow.augment():
            self.fail()
            self.blame(self.flow.reached, self.flow.reached_count)

    def fail(self) -> None:
        self.failed = True
        self.conflicts += 1

    def blame(self, runs: list[int], count: int) -> None:
        for index in range(count):
            self.order.blame_run(runs[index])

    def decide_cell(self, cell: int) -> bool:
        if cell >= 0:
            bit = self.pick_digit(cell)
            self.decide(cell, bit, self.board.domain[cell] & ~bit)
        return cell >= 0

    def decide(self, cell: int, mask: int, opposite: int) -> None:
        self.decided_cell[self.depth] = cell
        self.opposite[self.depth] = opposite
        self.decided_mark[self.depth] = self.board.trail_size
        self.depth += 1
        self.branches += 1
        self.branch(cell, mask)

    def pick_digit(self, cell: int) -> int:
        """The bit of the candidate nearest to the cell's value in the flow.

        The flow meets all the sums, so that is a good guess. It also keeps a cell's value across
        backtracking, as phase saving does in a SAT solver.
        """
        mask = self.board.domain[cell]
        near = 1 << (self.flow.value[cell] - 1)
        while near & mask == 0:
            near |= (near << 1) | (near >> 1)  # One digit further on each side.
        near &= mask
        lower = near & -near
        upper = near & ~lower
        return lower if upper == 0 or self.random.below(2) else upper

    def backtrack(self) -> None:
        self.depth -= 1
        self.guard = min(self.guard, self.depth)
        cell = self.decided_cell[self.depth]
        self.rewind(self.decided_mark[self.depth])
        if cell < self.board.cell_count:
            self.order.blame_cell(cell)
        self.branch(cell, self.opposite[self.depth])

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
            cell = self.board.trail_cell[self.synced]
            if cell < self.board.cell_count:
                self.flow.clamp(cell)
                self.order.touch(cell)
            self.synced += 1

    def rewind(self, mark: int) -> None:
        while self.synced > mark:
            self.synced -= 1
            if self.board.trail_cell[self.synced] < self.board.cell_count:
                self.order.touch(self.board.trail_cell[self.synced])
        self.board.undo(mark)
