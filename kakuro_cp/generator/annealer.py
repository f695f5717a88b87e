"""Simulated annealing on a grid of digits, until a player could solve it from its sums."""

import math

import cython

from kakuro_cp.cells import MASKS
from kakuro_cp.dfs.arena import Random
from kakuro_cp.dfs.breadth_first import BreadthFirst
from kakuro_cp.generator.graded_board import GradedBoard

WINDOW_CELLS = 16
MOVES_PER_WINDOW = 60
QUANTILES = 256


class Annealer:
    """Minimises the candidates that propagation leaves, one window of cells at a time.

    A *window* is a small connected group of cells, and a *move* changes only the clues of their
    runs. So what follows from all the other clues is worked out once for each window. Each move
    then propagates only the window's clues on top of that, which gives the exact result at a cost
    that does not grow with the grid.

    Between calls, `digit` repeats no digit in a run, and the board's clues are its sums.
    """

    @cython.locals(board=GradedBoard)
    def __init__(self, board: GradedBoard, fill: list[int], seed: int) -> None:
        self.board = board
        self.random = Random(seed)
        self.digit = board.arena.ints(board.cell_count)
        self.window = BreadthFirst(board)
        self.chain = board.arena.ints(board.cell_count)
        self.chain_size = self.one = self.other = 0
        # The energy falls by the bonus for each clue with one digit set, and rises by the penalty
        # for each digit that differs from the original.
        self.one_set_bonus = self.change_penalty = 0
        self.original = board.arena.ints(board.cell_count)
        # A cell's cost is the logarithm of its number of candidates, so removing the last few
        # counts most.
        self.cost = board.arena.ints(MASKS)
        for mask in range(1, MASKS):
            self.cost[mask] = round(100 * math.log2(board.tables.size[mask]))
        # The Metropolis rule accepts a rise in energy up to the temperature times an exponentially
        # distributed number. These are that distribution's quantiles, times 100.
        self.tolerance = board.arena.ints(QUANTILES)
        for index in range(QUANTILES):
            self.tolerance[index] = round(-100 * math.log((index + 0.5) / QUANTILES))
        for cell in range(board.cell_count):
            self.original[cell] = fill[cell]
        self.adopt(fill)

    def adopt(self, fill: list[int]) -> None:
        for cell in range(self.board.cell_count):
            self.digit[cell] = fill[cell]
        for run in range(self.board.run_count):
            self.post_clue(run)

    def fill(self) -> list[int]:
        return [self.digit[cell] for cell in range(self.board.cell_count)]

    def visit(self, level: int, temperature: int) -> int:
        """Anneal around one unsolved cell. Returns how many were unsolved before: 0 when done."""
        self.board.deduce(level)
        unsolved = self.board.unsolved()
        if unsolved == 0:
            return 0
        centre = self.random.below(self.board.cell_count)
        while not self.board.is_open(centre):
            centre = self.random.below(self.board.cell_count)
        self.rework(centre, level, temperature, MOVES_PER_WINDOW)
        return unsolved

    def rework(self, centre: int, level: int, temperature: int, moves: int) -> None:
        """Anneal around a cell. With no `change_penalty`, stop once deduction solves the grid."""
        self.open_window(centre)
        self.post_window_clues(False)
        self.board.deduce(level)
        self.post_window_clues(True)
        energy_if_solved = 0
        for cell in range(self.board.cell_count):
            energy_if_solved -= self.cost[self.board.domain[cell]]
        current = self.energy()
        for _ in range(moves):
            if current == energy_if_solved and not self.change_penalty:
                break
            if not self.plan_move(self.window.cells[self.random.below(self.window.count)]):
                continue
            rise = temperature * self.tolerance[self.random.below(QUANTILES)] // 100
            allowed = current + self.bias() + rise
            self.swap_chain()
            proposed = self.energy()
            if proposed + self.bias() <= allowed:
                current = proposed
            else:
                self.swap_chain()

    def toughen(self, level: int, moves: int) -> int:
        """Make random changes that keep the grid solvable at `level`, but harder one level down.

        Returns how many cells the level below leaves unsolved.
        """
        self.board.deduce(level - 1)
        current = self.board.unsolved()
        for _ in range(moves):
            self.open_window(self.random.below(self.board.cell_count))
            if self.plan_move(self.window.cells[0]):
                self.swap_chain()
                self.board.deduce(level - 1)
                proposed = self.board.unsolved()
                if proposed >= current and (proposed == 0 or self.is_solved_at(level)):
                    current = proposed
                else:
                    self.swap_chain()
        return current

    def is_solved_at(self, level: int) -> bool:
        self.board.deduce(level)
        return self.board.unsolved() == 0

    def open_window(self, centre: int) -> None:
        self.window.start(centre)
        while self.window.has_next() and self.window.count < WINDOW_CELLS:
            for index in range(self.window.look_around()):
                self.window.add(self.window.around[index])

    def post_window_clues(self, clued: bool) -> None:
        for index in range(self.window.count):
            for side in range(2):
                run = self.board.crossing[2 * self.window.cells[index] + side]
                self.board.total[run] = 0
                if clued:
                    self.post_clue(run)

    def post_clue(self, run: int) -> None:
        total = 0
        for slot in range(self.board.run_start[run], self.board.run_start[run + 1]):
            total += self.digit[self.board.members[slot]]
        self.board.total[run] = total

    def energy(self) -> int:
        """How much propagating the window's clues changes the cells' total cost.

        The propagation is undone afterwards, so that the next move starts from the same domains.
        """
        mark = self.board.trail_size
        for index in range(self.window.count):
            for side in range(2):
                self.board.enqueue(self.board.crossing[2 * self.window.cells[index] + side])
        self.board.propagate()
        change = 0
        while self.board.trail_size > mark:
            cell = self.board.trail_cell[self.board.trail_size - 1]
            change += self.cost[self.board.domain[cell]]
            self.board.undo(self.board.trail_size - 1)
            change -= self.cost[self.board.domain[cell]]
        return change

    def bias(self) -> int:
        """The bonuses and penalties for the cells that the planned move would change."""
        total = 0
        for index in range(self.chain_size):
            cell = self.chain[index]
            total += 0 if self.digit[cell] == self.original[cell] else self.change_penalty
            for side in range(2):
                run = self.board.crossing[2 * cell + side]
                if self.has_one_set(run):
                    total -= self.one_set_bonus
        return total

    def has_one_set(self, run: int) -> bool:
        length = self.board.run_start[run + 1] - self.board.run_start[run]
        first = self.board.tables.first_set(length, self.board.total[run])
        return self.board.tables.end_of_sets(length, self.board.total[run]) == first + 1

    def plan_move(self, cell: int) -> bool:
        """Choose a new digit for the cell, and find the cells that must swap it with the old one.

        They form a Kempe chain, so after the swap no run repeats a digit. Only the sums at its two
        ends change. Returns False if an end lies outside the window, whose clues must stay fixed.
        """
        self.one = self.digit[cell]
        self.other = (self.one + self.random.below(8)) % 9 + 1
        if self.change_penalty and self.one != self.original[cell] and self.random.below(4) == 0:
            self.other = self.original[cell]
        self.chain[0] = cell
        self.chain_size = 1
        for side in range(2):
            end = cell
            run = self.board.crossing[2 * cell + side]
            following = self.holder(run, self.other)
            while following >= 0:
                if following == cell:
                    return False  # A cycle would change no sum.
                end = following
                self.chain[self.chain_size] = end
                self.chain_size += 1
                run = self.board.other_run(end, run)
                following = self.holder(run, self.one + self.other - self.digit[end])
            if not self.window.is_added[end]:
                return False
        return True

    def holder(self, run: int, digit: int) -> int:
        for slot in range(self.board.run_start[run], self.board.run_start[run + 1]):
            if self.digit[self.board.members[slot]] == digit:
                return self.board.members[slot]
        return -1

    def swap_chain(self) -> None:
        """Make the planned move, or take it back."""
        totals = self.board.total
        for index in range(self.chain_size):
            cell = self.chain[index]
            change = self.one + self.other - 2 * self.digit[cell]
            self.digit[cell] += change
            for side in range(2):
                totals[self.board.crossing[2 * cell + side]] += change
