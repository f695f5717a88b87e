# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""A board that also knows which digits each run holds, wherever in the run they go."""

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.tables import Tables
from kakuro_cp.puzzle import Puzzle


class SetBoard(Board):
    """Run `r` has a domain too, at index `cell_count + r`, which is narrowed and trailed alike.

    Its low nine bits are the digits that the run may lack, and the next nine those it may hold.

    Invariants, after a successful `propagate`:
    - Every digit has one of its two bits at least.
    - A clued run may hold exactly the digits of some set that fits, and may lack exactly those
      that some such set lacks.
    - Every run that was revised is on the `changed` stack, until someone pops it.
    """

    def __init__(self, puzzle: Puzzle, tables: Tables) -> None:
        Board.__init__(self, puzzle, tables)
        count = self.cell_count + self.run_count
        domain, crossing = self.domain, self.crossing
        self.domain = self.arena.ints(count)
        self.crossing = self.arena.ints(2 * count)
        for index in range(2 * count):
            is_cell = index < 2 * self.cell_count
            self.domain[index // 2] = domain[index // 2] if is_cell else 511 << 9 | 511
            self.crossing[index] = crossing[index] if is_cell else index // 2 - self.cell_count
        self.trail_cell = self.arena.ints(9 * count)
        self.trail_domain = self.arena.ints(9 * count)
        self.changed = self.arena.ints(self.run_count)
        self.is_changed = self.arena.ints(self.run_count)
        self.changed_count = 0
        self.lacked = 0

    def must_hold(self, run: int) -> int:
        return 511 & ~self.domain[self.cell_count + run]

    def undecided(self, run: int) -> int:
        return self.domain[self.cell_count + run] >> 9 & self.domain[self.cell_count + run]

    def revise(self, run: int) -> bool:
        if not self.is_changed[run]:
            self.is_changed[run] = 1
            self.changed[self.changed_count] = run
            self.changed_count += 1
        self.lacked = 0
        if not Board.revise(self, run):
            return False
        held = 0
        for slot in range(self.run_start[run], self.run_start[run + 1]):
            held |= self.domain[self.members[slot]]
        before = self.domain[self.cell_count + run]
        after = before & (held << 9 | 511 & (self.lacked | ~held))
        if (after >> 9 | after) & 511 != 511:
            return False
        if after != before:
            self.narrow(self.cell_count + run, after)
        return True

    def find_support(self, run: int, count: int, used: int) -> None:
        """Also gathers in `lacked` the digits that the run can do without."""
        needed = self.must_hold(run) & ~used
        present = 0
        for index in range(count):
            present |= self.open_mask[index]
        present &= self.domain[self.cell_count + run] >> 9
        if self.total[run] == 0:
            if self.tables.size[needed] == count:
                present &= needed
            if self.tables.size[present] == count:
                needed |= present
            if self.tables.size[needed] <= count <= self.tables.size[present]:
                self.fit(count, present, needed)
            self.lacked = ~(used | needed)
            return
        self.unsupported = 1
        key = count * 46 + self.total[run] - self.tables.digit_sum[used]
        for slot in range(self.tables.set_start[key], self.tables.set_start[key + 1]):
            digits = self.tables.sets[slot]
            if digits & ~present or needed & ~digits:
                continue
            is_news = self.unsupported | 511 & ~(used | digits | self.lacked)
            if is_news and self.fit(count, digits, digits):
                self.lacked |= ~(used | digits)
