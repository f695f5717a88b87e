"""The search for dense grids, where the hard part is which digits each run holds.

A search over cells refutes the same choice of digit sets once for every arrangement of it. This one
branches on "the run holds this digit", and on cells only once the sets are known.
"""

import cython

from kakuro_cp.dfs.helpers.matching import Matching
from kakuro_cp.dfs.helpers.set_board import SetBoard
from kakuro_cp.dfs.search import Search

FOCUS_RUNS = 48


class SetsFirst(Search):
    """A complete search, which decides the runs' digit sets before it decides cells.

    At every node, `Matching` checks that the across and down runs which hold a digit can be paired
    off. Sets are decided only for the runs in `focus`. At each restart, those are the undecided
    runs that have failed most, among the cells being searched. In a small grid all of them fit.
    """

    @cython.locals(board=SetBoard)
    def __init__(self, board: SetBoard, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.decided_cell = board.arena.ints(board.cell_count + 9 * FOCUS_RUNS)
        self.opposite = board.arena.ints(board.cell_count + 9 * FOCUS_RUNS)
        self.decided_mark = board.arena.ints(board.cell_count + 9 * FOCUS_RUNS)
        self.sets = board
        self.matching = Matching(board)
        self.focus = board.arena.ints(FOCUS_RUNS + 1)
        self.focus_count = 0
        self.tally = board.arena.ints(9)

    def restart(self) -> None:
        Search.restart(self)
        self.focus_count = 0
        for slot in range(self.order.first, self.order.first + self.order.size):
            for side in range(2):
                self.consider(self.board.crossing[2 * self.order.cells[slot] + side])

    def consider(self, run: int) -> None:
        """Insert the run into `focus`, which is sorted by falling weight, if it belongs there."""
        weight = self.order.weight
        place = self.focus_count
        while place and weight[self.focus[place - 1]] <= weight[run]:
            place -= 1
            if self.focus[place] == run:
                return
        if self.sets.undecided(run):
            for index in range(self.focus_count, place, -1):
                self.focus[index] = self.focus[index - 1]
            self.focus[place] = run
            self.focus_count = min(self.focus_count + 1, FOCUS_RUNS)

    def extend(self) -> bool:
        if not self.matching.check():
            self.fail()
            self.blame(self.matching.reached, self.matching.reached_count)
            return True
        return self.decide_digit() or Search.extend(self)

    def decide_digit(self) -> bool:
        """Branch on whether a run holds a digit. False if the runs in focus are all decided.

        The digit is the one that is undecided in the fewest runs. Of those runs, the one that has
        failed most is chosen.
        """
        for shift in range(9):
            self.tally[shift] = 0
        for index in range(self.focus_count):
            undecided = self.sets.undecided(self.focus[index])
            for shift in range(9):
                self.tally[shift] += undecided >> shift & 1
        rarest = -1
        for shift in range(9):
            if self.tally[shift] and (rarest < 0 or self.tally[shift] < self.tally[rarest]):
                rarest = shift
        if rarest < 0:
            return False
        run = -1
        for index in range(self.focus_count):
            other = self.focus[index]
            if self.sets.undecided(other) >> rarest & 1 and (
                run < 0 or self.order.weight[other] > self.order.weight[run]
            ):
                run = other
        bit = 1 << rarest
        may_hold, may_lack = self.sets.may_hold(run), self.sets.may_lack(run)
        holding = self.sets.run_domain(may_hold, may_lack & ~bit)
        lacking = self.sets.run_domain(may_hold & ~bit, may_lack)
        if self.random.below(2):
            self.decide(self.board.cell_count + run, holding, lacking)
        else:
            self.decide(self.board.cell_count + run, lacking, holding)
        return True
