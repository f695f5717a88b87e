"""Propagation: candidate masks, the trail that restores them, and the rule for one run."""

import cython

from kakuro_cp.cells import ALL_DIGITS, Run
from kakuro_cp.dfs.flow import Network
from kakuro_cp.dfs.lookups import Tables
from kakuro_cp.propagation.can_mask import MAX_TOTAL
from kakuro_cp.puzzle import Puzzle


class Board(Network):
    """The candidates of every white cell. A cell is *open* while it has several.

    Invariants:
    - No domain is empty: a run that would empty one fails instead.
    - Propagation only removes digits that no solution within the current domains uses.
    - After a successful `propagate`, every run without open cells obeys the rules.
    - Each trail entry removed a digit, so the trail never exceeds 8 entries a cell.

    `mask & (mask - 1)` drops a mask's lowest digit, so it is true if the mask has several.
    """

    def __init__(self, puzzle: Puzzle, tables: Tables) -> None:
        Network.__init__(self, len(puzzle.cells), len(puzzle.runs), tables)
        self.trail_cell = self.arena.ints(8 * self.cell_count)
        self.trail_domain = self.arena.ints(8 * self.cell_count)
        self.trail_size = 0
        self.queue = self.arena.ints(self.run_count)
        self.queued = self.arena.ints(self.run_count)
        self.queue_head = 0
        self.queue_size = 0
        self.failed_run = -1
        # Revising a run twice in a row normally finds nothing new. A subclass with a weaker
        # `find_support` turns this off, so that a run which changed is revised again.
        self.idempotent = True
        # Scratch space for the open cells of the run under revision.
        self.open_cell = self.arena.ints(9)
        self.open_mask = self.arena.ints(9)
        self.support = self.arena.ints(9)
        self.trial = self.arena.ints(9)
        self.unsupported = 0
        self.read(puzzle.runs, puzzle.givens)

    def read(self, runs: tuple[Run, ...], givens: tuple[int, ...]) -> int:
        for cell in range(self.cell_count):
            self.set_given(cell, givens[cell])
        filled = 0
        for run in range(self.run_count):
            _, _, _, clue, _, indices = runs[run]
            for cell in indices:
                # The across runs come first, and between them hold every cell once.
                side = 0 if filled < self.cell_count else 1
                self.crossing[2 * cell + side] = run
                self.members[filled] = cell
                filled += 1
            self.run_start[run + 1] = filled
            self.set_clue(run, clue)
        return 0

    def set_clue(self, run: int, clue: int | None) -> None:
        """Replace a clue, before `settle`. All sums past 45 are equally impossible."""
        self.total[run] = 0 if clue is None else min(clue, MAX_TOTAL + 1)
        # Different digits bound a sum even without a clue: eight make 36 to 44, and nine make 45.
        # `slack` tells the flow check how far the sum may lie from the middle of that range.
        length = self.run_start[run + 1] - self.run_start[run]
        self.slack[run] = length * (9 - length) // 2 if clue is None else 0

    def set_given(self, cell: int, digit: int) -> None:
        """Replace a given, before `settle`; 0 removes it."""
        self.domain[cell] = 1 << (digit - 1) if digit else ALL_DIGITS

    def settle(self) -> bool:
        """Propagate every run from scratch. False means that there is no solution."""
        with cython.nogil:
            for run in range(self.run_count):
                length = self.run_start[run + 1] - self.run_start[run]
                possible = self.tables.can_mask(length, 0, self.total[run])
                for slot in range(self.run_start[run], self.run_start[run + 1]):
                    # Cut each cell to its run's `can_mask` first, which is cheap. A cell that would
                    # become empty is left alone, so that `revise` reports the failing run.
                    if self.domain[self.members[slot]] & possible:
                        self.domain[self.members[slot]] &= possible
                self.enqueue(run)
            consistent = self.propagate()
        return consistent  # noqa: RET504 - Cython returns only once it has the GIL

    def digits(self) -> list[int]:
        """The lowest candidate of each cell: the solution, once no cell is open."""
        return [self.tables.lowest[self.domain[cell]] for cell in range(self.cell_count)]

    def candidates(self, cell: int) -> int:
        return self.domain[cell]

    def lost_since(self, mark: int) -> dict[int, int]:
        """The candidates that each cell has lost since the trail had this size."""
        lost: dict[int, int] = {}
        for entry in range(mark, self.trail_size):
            cell = self.trail_cell[entry]
            lost.setdefault(cell, self.trail_domain[entry] & ~self.domain[cell])
        return lost

    def runs_of(self, cell: int) -> tuple[int, int]:
        return self.crossing[2 * cell], self.crossing[2 * cell + 1]

    def is_solved(self) -> bool:
        cell = 0
        while cell < self.cell_count and not self.is_open(cell):
            cell += 1
        return cell == self.cell_count

    def is_open(self, cell: int) -> bool:
        return self.domain[cell] & (self.domain[cell] - 1) != 0

    def enqueue(self, run: int) -> None:
        if not self.queued[run]:
            self.queued[run] = 1
            tail = self.queue_head + self.queue_size
            self.queue[tail if tail < self.run_count else tail - self.run_count] = run
            self.queue_size += 1

    def dequeue(self) -> int:
        run = self.queue[self.queue_head]
        self.queue_head = self.queue_head + 1 if self.queue_head + 1 < self.run_count else 0
        self.queue_size -= 1
        return run

    def narrow(self, cell: int, mask: int) -> None:
        """Shrink a domain to `mask`, a proper and non-empty subset, and queue the cell's runs."""
        self.trail_cell[self.trail_size] = cell
        self.trail_domain[self.trail_size] = self.domain[cell]
        self.trail_size += 1
        self.domain[cell] = mask
        self.enqueue(self.crossing[2 * cell])
        self.enqueue(self.crossing[2 * cell + 1])

    def undo(self, mark: int) -> None:
        while self.trail_size > mark:
            self.trail_size -= 1
            self.domain[self.trail_cell[self.trail_size]] = self.trail_domain[self.trail_size]

    def propagate(self) -> bool:
        """Revise queued runs to a fixpoint, or set `failed_run`. Leaves the queue empty."""
        consistent = True
        while self.queue_size:
            run = self.dequeue()
            # `enqueue` skips a run that is marked as queued. If `revise` is idempotent, the run
            # stays marked during it, so that its own changes do not queue it again. Otherwise it is
            # unmarked first.
            if not self.idempotent:
                self.queued[run] = 0
            if consistent and not self.revise(run):
                self.failed_run = run
                consistent = False
            if self.idempotent:
                self.queued[run] = 0
        return consistent

    def revise(self, run: int) -> bool:
        """Keep, in each open cell of the run, only the digits that `find_support` backs."""
        self.work += 1
        used = 0
        count = 0
        for slot in range(self.run_start[run], self.run_start[run + 1]):
            cell = self.members[slot]
            mask = self.domain[cell]
            if mask & (mask - 1):
                self.open_cell[count] = cell
                self.open_mask[count] = mask
                count += 1
            elif used & mask:
                return False
            else:
                used |= mask
        total = self.total[run]
        if count == 0:
            return total == 0 or total == self.tables.digit_sum[used]
        possible = self.tables.can_mask(count, used, total)
        if possible == 0:
            return False
        for index in range(count):
            self.open_mask[index] &= possible
            self.support[index] = 0
        self.find_support(run, count, used)
        for index in range(count):
            if self.support[index] == 0:
                return False
            if self.support[index] != self.domain[self.open_cell[index]]:
                self.narrow(self.open_cell[index], self.support[index])
        return True

    def find_support(self, run: int, count: int, used: int) -> None:
        """Set `support` to the candidates of each open cell that fit some digit set of the run.

        The run has `count` open cells, whose candidates are in `open_mask`. `used` is the mask of
        the digits in its other cells.
        """
        if count == 1:
            self.support[0] = self.open_mask[0]
            return
        total = self.total[run]
        rest = total - self.tables.digit_sum[used]
        if count == 2 and total:
            self.support_pair(rest)
            return
        present = 0
        for index in range(count):
            present |= self.open_mask[index]
        if total == 0:
            if self.tables.size[present] >= count:
                self.fit(count, present, present if self.tables.size[present] == count else 0)
            return
        for slot in range(self.tables.first_set(count, rest), self.tables.end_of_sets(count, rest)):
            digits = self.tables.sets[slot]
            if digits & ~present == 0 and self.fit(count, digits, digits) and self.unsupported == 0:
                return

    def support_pair(self, rest: int) -> None:
        """Set `support` for a run with two open cells, which must add up to `rest`.

        A cell keeps a digit only if the other cell can take what is then missing.
        """
        for index in range(2):
            # `mirror` turns each digit d into 10 - d. The two shifts turn 10 - d into rest - d.
            complements = (self.tables.mirror[self.open_mask[1 - index]] << rest) >> 10
            self.support[index] = self.open_mask[index] & complements

    def fit(self, count: int, digits: int, needed: int) -> bool:
        """Try one digit set on the open cells, and add the candidates that survive to `support`.

        Naked and hidden singles are applied within the set. The `needed` digits must all find a
        cell. Returns False if the set does not fit at all.
        """
        trial = self.trial
        for index in range(count):
            trial[index] = self.open_mask[index] & digits
        changed = True
        while changed:
            once = 0
            twice = 0
            placed = 0
            for index in range(count):
                mask = trial[index]
                twice |= once & mask
                once |= mask
                if mask & (mask - 1) == 0:
                    if mask == 0 or placed & mask:
                        return False
                    placed |= mask
            if needed & ~once:
                return False
            hidden = needed & ~twice & ~placed
            changed = hidden != 0 or placed & twice != 0
            if changed:
                for index in range(count):
                    mask = trial[index]
                    own = mask & hidden
                    if own & (own - 1):
                        return False
                    if mask & (mask - 1):
                        trial[index] = own if own else mask & ~placed
        unsupported = 0
        for index in range(count):
            self.support[index] |= trial[index]
            unsupported |= self.support[index] ^ self.open_mask[index]
        self.unsupported = unsupported
        return True
