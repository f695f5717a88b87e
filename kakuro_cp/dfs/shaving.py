# cython: annotation_typing=False, infer_types=True, cdivision=True, binding=False
# cython: auto_pickle=False
"""The search that keeps what it learns: it tries each candidate in turn, and strikes out failures.

A restart forgets all but the refutations of its first decision. Where a proof is made of many small
independent ones, other searches find them over and over.
"""

import cython

from kakuro_cp.dfs.board import Board
from kakuro_cp.dfs.search import Search

FIRST_EFFORT = 200
# A round that narrows fewer domains than this has stalled.
PROGRESS = 10


class Shaver(Search):
    """A complete search whose first decision is the next (cell, digit) of the part, round and round.

    Each gets `effort` units of work once its flow has balanced. That grows after every round that
    strikes out little, so the search ends.
    """

    @cython.locals(board=Board)
    def __init__(self, board: Board, seed: int) -> None:
        Search.__init__(self, board, seed)
        self.cursor = self.round_mark = self.effort = self.deadline = 0

    def begin(self, part: int) -> None:
        Search.begin(self, part)
        self.cursor = self.effort = 0
        self.round_mark = -PROGRESS

    def extend(self) -> bool:
        if self.depth > self.floor:
            if self.deadline < 0:
                self.deadline = self.board.work + self.effort
            if self.board.work < self.deadline:
                return Search.extend(self)
            self.restart()
            return True
        if self.order.choose() < 0:
            return False
        while True:
            cell = self.order.cells[self.order.first + self.cursor // 9]
            bit = 1 << self.cursor % 9
            self.cursor += 1
            if self.cursor == 9 * self.order.size:
                self.end_round()
            if self.board.domain[cell] & bit and self.board.is_open(cell):
                break
        self.deadline = -1
        self.decide(cell, bit, self.board.domain[cell] & ~bit)
        return True

    def end_round(self) -> None:
        if self.board.trail_size - self.round_mark < PROGRESS and self.effort < self.board.work:
            self.effort = 4 * self.effort + FIRST_EFFORT
        self.cursor = 0
        self.round_mark = self.board.trail_size

    def recover(self) -> bool:
        if self.depth == self.floor:
            return False
        self.backtrack()
        return True
