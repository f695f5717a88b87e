"""The matching check: can each digit still be placed in every run that must hold it?

Each cell that holds a digit pairs an across run with a down run, so the digit's cells are a
matching in a bipartite graph. If one matching covers the across runs that need the digit, and
another the down runs, then some matching covers both (the Mendelsohn-Dulmage theorem). So each side
is checked on its own.
"""

import cython

from kakuro_cp.dfs.helpers.set_board import SetBoard


class Matching:
    """For each digit, every run that needs it *claims* a different crossing run, through a cell.

    A digit is known by its `shift`, which is the digit less one. The array `claim` has the cell
    through which a run claims, and `claimed` the cell through which it was last claimed. Both are
    indexed by `9 * run + shift`, and hold -1 for no cell.

    A claim is valid while its cell allows the digit, its run needs the digit, and the two arrays
    agree. A run that needs a digit and has no valid claim is on the board's `changed` stack.
    Backtracking only adds candidates and lifts needs, so it never has to undo a claim.
    """

    @cython.locals(board=SetBoard)
    def __init__(self, board: SetBoard) -> None:
        self.board = board
        self.claim = board.arena.ints(9 * board.run_count)
        self.claimed = board.arena.ints(9 * board.run_count)
        for index in range(9 * board.run_count):
            self.claim[index] = self.claimed[index] = -1
        self.reached = board.arena.ints(board.run_count)
        self.reached_count = 0
        self.seen = board.arena.ints(board.run_count)
        self.via = board.arena.ints(board.run_count)

    def check(self) -> bool:
        """Find a claim for every run that lacks one.

        Returns False if that is impossible. The `reached` runs then all need the same digit, and
        have too few crossing runs in which to place it.
        """
        while self.board.changed_count:
            run = self.board.changed[self.board.changed_count - 1]
            needed = self.board.must_hold(run)
            while needed:
                shift = self.board.tables.lowest[needed] - 1
                needed &= needed - 1
                cell = self.claim[9 * run + shift]
                if cell < 0 or not self.board.domain[cell] >> shift & 1:
                    found = self.augment(run, shift)
                    for index in range(self.reached_count):
                        self.seen[self.reached[index]] = 0
                    if not found:
                        return False
            self.board.is_changed[run] = 0
            self.board.changed_count -= 1
        return True

    def augment(self, source: int, shift: int) -> bool:
        """Find the source run a claim along the shortest augmenting path, if there is one."""
        self.claim[9 * source + shift] = -1
        self.reached[0] = source
        self.reached_count = 1
        self.seen[source] = 1
        head = 0
        while head < self.reached_count:
            run = self.reached[head]
            head += 1
            for slot in range(self.board.run_start[run], self.board.run_start[run + 1]):
                cell = self.board.members[slot]
                if not self.board.domain[cell] >> shift & 1:
                    continue
                claimant = self.claimant(self.board.other_run(cell, run), shift)
                if claimant < 0:
                    self.hand_on_claims(source, run, cell, shift)
                    return True
                if not self.seen[claimant]:
                    self.seen[claimant] = 1
                    self.via[claimant] = cell
                    self.reached[self.reached_count] = claimant
                    self.reached_count += 1
        return False

    def claimant(self, crossed: int, shift: int) -> int:
        """The run that has a valid claim on the run `crossed`, or -1.

        An invalid claim is erased.
        """
        cell = self.claimed[9 * crossed + shift]
        if cell < 0:
            return -1
        run = self.board.other_run(cell, crossed)
        if self.claim[9 * run + shift] != cell:
            return -1
        if (self.board.domain[cell] & self.board.must_hold(run)) >> shift & 1:
            return run
        self.claim[9 * run + shift] = -1
        return -1

    def hand_on_claims(self, source: int, run: int, cell: int, shift: int) -> None:
        while True:
            given_up = self.claim[9 * run + shift]
            self.claim[9 * run + shift] = cell
            self.claimed[9 * self.board.other_run(cell, run) + shift] = cell
            if run == source:
                return
            # The crossing run that this one has let go of is free for the run that wanted it.
            freed = self.board.other_run(given_up, run)
            cell = self.via[run]
            run = self.board.other_run(cell, freed)
