"""A board that also knows which digits each run holds, wherever in the run they go."""

from kakuro_cp.cells import ALL_DIGITS
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.lookups import Tables
from kakuro_cp.puzzle import Puzzle


class SetBoard(Board):
    """Run `r` has a domain too, at index `cell_count + r`, which is narrowed and trailed alike.

    Its low nine bits are the digits that the run may lack, and the next nine those it may hold.

    Invariants, after a successful `propagate`:
    - Every digit has one of its two bits at least.
    - A clued run may hold exactly the digits of some set that fits, and may lack exactly those
      that some such set lacks.
    - Every run that was revised is on the `changed` stack, until the matching check pops it.
    """

    def __init__(self, puzzle: Puzzle, tables: Tables) -> None:
        Board.__init__(self, puzzle, tables)
        count = self.cell_count + self.run_count
        cell_domains, cell_crossings = self.domain, self.crossing
        self.domain = self.arena.ints(count)
        self.crossing = self.arena.ints(2 * count)
        for cell in range(self.cell_count):
            self.domain[cell] = cell_domains[cell]
            for side in range(2):
                self.crossing[2 * cell + side] = cell_crossings[2 * cell + side]
        for run in range(self.run_count):
            index = self.cell_count + run
            self.domain[index] = self.run_domain(ALL_DIGITS, ALL_DIGITS)
            # When a cell's domain is narrowed, its two runs are queued. Listing a run as both runs
            # of its own domain makes that work for a run's domain too.
            for side in range(2):
                self.crossing[2 * index + side] = run
        self.trail_cell = self.arena.ints(9 * count)
        self.trail_domain = self.arena.ints(9 * count)
        self.changed = self.arena.ints(self.run_count)
        self.is_changed = self.arena.ints(self.run_count)
        self.changed_count = 0
        self.lacked = 0

    def run_domain(self, may_hold: int, may_lack: int) -> int:
        return (may_hold << 9) | may_lack

    def may_hold(self, run: int) -> int:
        return self.domain[self.cell_count + run] >> 9

    def may_lack(self, run: int) -> int:
        return self.domain[self.cell_count + run] & ALL_DIGITS

    def must_hold(self, run: int) -> int:
        return ALL_DIGITS & ~self.may_lack(run)

    def undecided(self, run: int) -> int:
        return self.may_hold(run) & self.may_lack(run)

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
        may_hold = self.may_hold(run) & held
        may_lack = self.may_lack(run) & (self.lacked | ~held)
        if may_hold | may_lack != ALL_DIGITS:
            return False
        narrowed = self.run_domain(may_hold, may_lack)
        if narrowed != self.domain[self.cell_count + run]:
            self.narrow(self.cell_count + run, narrowed)
        return True

    def find_support(self, run: int, count: int, used: int) -> None:
        """As in `Board`, but it also gathers in `lacked` each digit that some fitting set lacks."""
        needed = self.must_hold(run) & ~used
        present = 0
        for index in range(count):
            present |= self.open_mask[index]
        present &= self.may_hold(run)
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
        rest = self.total[run] - self.tables.digit_sum[used]
        for slot in range(self.tables.first_set(count, rest), self.tables.end_of_sets(count, rest)):
            digits = self.tables.sets[slot]
            if digits & ~present or needed & ~digits:
                continue
            # Trying a set is needless once every candidate has support, unless the set lacks a
            # digit that no earlier set lacked.
            newly_lacked = ALL_DIGITS & ~(used | digits | self.lacked)
            if (self.unsupported or newly_lacked) and self.fit(count, digits, digits):
                self.lacked |= ~(used | digits)
