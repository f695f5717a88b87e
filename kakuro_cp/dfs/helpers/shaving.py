"""Shaving, or singleton consistency: assume each candidate in turn, and remove those that fail.

Unlike plain shaving, each assumption is followed by a short search, and the searches grow until the
answer is found. This pays where a proof is made of many small independent ones, because a search
with restarts forgets them and finds them again.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.flow import Flow
from kakuro_cp.dfs.helpers.levels import Levels
from kakuro_cp.dfs.search import Search

FIRST_EFFORT = 200
# If a round over all the candidates narrows fewer domains than this, the next round gives a longer
# search to each candidate.
PROGRESS = 10
# The finer flow network of `levels` takes 1.5 kB a cell, so a larger grid does without it.
MAX_LEVELLED_CELLS = 20_000
LEVELS_SHARE = 8
LEVELS_REWARD = 20_000


class Shaver(Search):
    """A complete search whose first decision cycles through all the part's cells and digits.

    Below that decision, it searches for `effort` units of work and then gives up on it. `effort`
    starts at 0 and grows after every round with little progress, so the search ends.

    The finer flow check of `levels` costs as much as several nodes. It always runs before the first
    decision. Lower down it may use an eighth of the work, and more each time that it finds a
    failure.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.cursor = self.round_mark = self.effort = self.deadline = self.spent = 0
        self.is_levelled = board.cell_count <= MAX_LEVELLED_CELLS
        if self.is_levelled:
            self.levels = Levels(board)
            self.level_flow = Flow(self.levels)

    def begin(self, part: int) -> None:
        Search.begin(self, part)
        self.cursor = self.effort = 0
        self.round_mark = -PROGRESS
        self.spent = self.board.work // LEVELS_SHARE

    def extend(self) -> bool:
        is_due = self.depth == self.floor or self.spent < self.board.work // LEVELS_SHARE
        if is_due and self.is_levelled and self.checks_flow:
            self.levels.refresh(self.level_flow)
            if self.level_flow.pending_count:
                self.balance_levels()
                return True
        if self.depth == self.floor:
            return self.order.choose() >= 0 and self.try_next_candidate()
        if self.deadline < 0:
            self.deadline = self.board.work + self.effort
        if self.board.work < self.deadline:
            return Search.extend(self)
        self.restart()
        return True

    def balance_levels(self) -> None:
        if not self.level_flow.augment():
            self.fail()
            self.spent -= LEVELS_REWARD
            # Of the nodes that cannot balance, those that stand for runs take the blame.
            for index in range(self.level_flow.reached_count):
                run = self.levels.run_at(self.level_flow.reached[index])
                if run >= 0:
                    self.order.blame_run(run)
        self.board.work += self.levels.work // 2
        self.spent += self.levels.work // 2
        self.levels.work = 0

    def try_next_candidate(self) -> bool:
        while True:
            cell = self.order.cells[self.order.first + self.cursor // 9]
            bit = 1 << (self.cursor % 9)
            self.cursor += 1
            if self.cursor == 9 * self.order.size:
                self.end_round()
            if self.board.domain[cell] & bit and self.board.is_open(cell):
                self.deadline = -1
                self.decide(cell, bit, self.board.domain[cell] & ~bit)
                return True

    def end_round(self) -> None:
        narrowed = self.board.trail_size - self.round_mark
        if narrowed < PROGRESS and self.effort <= self.board.work:
            self.effort = 4 * self.effort + FIRST_EFFORT
        self.cursor = 0
        self.round_mark = self.board.trail_size

    def recover(self) -> bool:
        if self.depth == self.floor:
            return False
        self.backtrack()
        return True

    def rewind(self, mark: int) -> None:
        if self.is_levelled and self.levels.scanned > mark:
            self.levels.scan_to(mark)
        Search.rewind(self, mark)
