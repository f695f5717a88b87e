"""The classic search: a fixed cell order, and the digits in both runs' `can_mask`.

`docs/dfs.md` has the same method as a short recursive function. This one keeps its own stack, so
that it can be paused for a look at the clock, and has no recursion limit.
"""

import cython

from kakuro_cp.dfs.board import Board


class Classic:
    """A resumable search on an explicit stack. It reads the board's runs and never propagates.

    The board's arrays are described in `flow.Network`.
    The cells `order[:depth]` hold the digits in `placed`, which `used` and `left` account for.
    `untried[d]` has the digits that remain to be tried at depth `d`, smallest first.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, order: list[int]) -> None:
        self.board = board
        self.order = board.arena.ints(board.cell_count)
        self.untried = board.arena.ints(board.cell_count)
        self.placed = board.arena.ints(board.cell_count)
        self.used = board.arena.ints(board.run_count)
        self.left = board.arena.ints(board.run_count)
        self.depth = 0
        self.descending = True
        self.nodes = 0
        self.branches = 0
        self.conflicts = 0
        for depth in range(board.cell_count):
            self.order[depth] = order[depth]
        for run in range(board.run_count):
            self.left[run] = board.run_start[run + 1] - board.run_start[run]

    def advance(self, work: int) -> bool | None:
        """True at the next solution, False when there are no more, None when work runs out."""
        with cython.nogil:
            while work > 0 and self.depth >= 0:
                if self.descending and self.depth == self.board.cell_count:
                    break
                self.step()
                work -= 1
        if self.descending and self.depth == self.board.cell_count:
            self.descending = False
            self.depth -= 1
            return True
        return False if self.depth < 0 else None

    def digits(self) -> list[int]:
        lowest = self.board.tables.lowest
        return [lowest[self.placed[cell]] for cell in range(self.board.cell_count)]

    def options(self, cell: int) -> int:
        """The digits that the `can_mask` of both its runs allows."""
        mask = self.board.domain[cell]
        for side in range(2):
            mask &= self.can_mask(self.board.crossing[2 * cell + side])
        return mask

    def can_mask(self, run: int) -> int:
        return self.board.tables.can_mask(self.left[run], self.used[run], self.board.total[run])

    def digit_in(self, cell: int) -> int:
        return self.board.tables.lowest[self.placed[cell]]

    def can_masks(self, cell: int) -> list[int]:
        """The `can_mask` of the cell's across run and of its down run, for a tracer to show."""
        return [self.can_mask(run) for run in self.board.runs_of(cell)]

    def toggle(self, cell: int, step: int) -> None:
        """Put the cell's digit into its runs (step -1), or take it back (step 1)."""
        for side in range(2):
            run = self.board.crossing[2 * cell + side]
            self.used[run] ^= self.placed[cell]
            self.left[run] += step

    def step(self) -> None:
        """Place the next digit of the cell at `depth` and go down, or go back up if it has none."""
        cell = self.order[self.depth]
        if self.descending:
            untried = self.options(cell)
            if untried == 0:
                self.conflicts += 1
        else:
            untried = self.untried[self.depth]
            self.toggle(cell, 1)
        self.descending = untried != 0
        if untried == 0:
            self.depth -= 1
            return
        smallest = untried & -untried  # A number and its negative share only their lowest bit.
        self.placed[cell] = smallest
        self.untried[self.depth] = untried & ~smallest
        self.nodes += 1
        if untried != smallest:
            self.branches += 1
        self.toggle(cell, -1)
        self.depth += 1
