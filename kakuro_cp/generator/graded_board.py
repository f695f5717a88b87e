"""The DFS's board, made to reason only as well as a player of some grade."""

from kakuro_cp.cells import ALL_DIGITS
from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.lookups import Tables
from kakuro_cp.puzzle import Puzzle

EASY = 0
MEDIUM = 1
HARD = 2
EXPERT = 3
MAX_SUPPOSED_CELLS = 80


class GradedBoard(Board):
    """A fast imitation of the logic solver, for the annealer.

    At each level up to HARD, this board deduces nothing that the techniques of that grade would
    miss. The finished puzzle is still graded by the real logic solver.
    """

    def __init__(self, puzzle: Puzzle, tables: Tables) -> None:
        Board.__init__(self, puzzle, tables)
        self.ceiling = self.arena.ints(self.run_count)
        self.survivors = self.arena.ints(self.cell_count)
        self.lowest_ceiling = EXPERT
        for run in range(self.run_count):
            self.ceiling[run] = EXPERT

    def hold_back(self, run: int, level: int) -> None:
        """Use no technique above this level on the run, which makes the finished puzzle easier."""
        self.ceiling[run] = level
        self.lowest_ceiling = min(self.lowest_ceiling, level)

    def deduce(self, level: int) -> None:
        """Propagate every run from scratch, with the techniques of this level.

        The clues are the sums of a valid grid, so this cannot fail.
        """
        self.level = level
        self.idempotent = min(level, self.lowest_ceiling) >= HARD
        self.trail_size = 0
        for cell in range(self.cell_count):
            self.domain[cell] = ALL_DIGITS
        for run in range(self.run_count):
            self.enqueue(run)
        self.propagate()
        if level == EXPERT and self.unsolved() <= MAX_SUPPOSED_CELLS:
            self.try_suppositions()

    def unsolved(self) -> int:
        count = 0
        for cell in range(self.cell_count):
            count += self.is_open(cell)
        return count

    def try_suppositions(self) -> None:
        """Remove each candidate that leads to a contradiction (singleton arc consistency)."""
        progress = True
        while progress:
            progress = False
            # A digit that survived before a removal may fail after it, so each pass starts afresh.
            # The last pass removes nothing, and so skips only digits that really do survive.
            for cell in range(self.cell_count):
                self.survivors[cell] = 0
            for cell in range(self.cell_count):
                for digit in range(1, 10):
                    bit = 1 << (digit - 1)
                    untried = self.domain[cell] & ~self.survivors[cell]
                    if self.is_open(cell) and untried & bit and self.is_refuted(cell, bit):
                        self.narrow(cell, self.domain[cell] & ~bit)
                        self.propagate()
                        progress = True

    def is_refuted(self, cell: int, bit: int) -> bool:
        """Suppose a digit. If it survives, so would each digit that it forces, so note those."""
        mark = self.trail_size
        self.narrow(cell, bit)
        refuted = not self.propagate()
        if not refuted:
            for entry in range(mark, self.trail_size):
                narrowed = self.trail_cell[entry]
                if not self.is_open(narrowed):
                    self.survivors[narrowed] |= self.domain[narrowed]
        self.undo(mark)
        return refuted

    def find_support(self, run: int, count: int, used: int) -> None:
        total = self.total[run]
        level = min(self.level, self.ceiling[run])
        if level >= HARD or (level == MEDIUM and count == 2 and total):
            Board.find_support(self, run, count, used)
        elif level <= EASY or total == 0:
            possible = self.tables.can_mask(count, used, total)
            self.keep_digits(
                count, possible, possible if self.tables.size[possible] == count else 0
            )
        else:
            present = 0
            for index in range(count):
                present |= self.open_mask[index]
            allowed = 0
            required = ALL_DIGITS
            rest = total - self.tables.digit_sum[used]
            first = self.tables.first_set(count, rest)
            for slot in range(first, self.tables.end_of_sets(count, rest)):
                digits = self.tables.sets[slot]
                served = 0
                while served < count and self.open_mask[served] & digits:
                    served += 1
                if served == count and digits & ~present == 0:
                    allowed |= digits
                    required &= digits
            self.keep_digits(count, allowed, required)

    def keep_digits(self, count: int, allowed: int, required: int) -> None:
        """Keep only the `allowed` digits in the `count` open cells of the run being revised.

        `required` has the digits that the run must hold. One that fits only one cell fills it.
        """
        once = 0
        twice = 0
        for index in range(count):
            twice |= once & self.open_mask[index]
            once |= self.open_mask[index]
        for index in range(count):
            own = self.open_mask[index] & required & ~twice
            self.support[index] = own if own else self.open_mask[index] & allowed
