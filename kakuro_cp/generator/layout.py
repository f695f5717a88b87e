"""Patterns of black cells that look like a published puzzle's."""

import random

from kakuro_cp.cells import BLANK, MAX_RUN, WHITE
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle

MIN_WHITE_SHARE = 0.65
MIN_LONG_SHARE = 0.1
LONG_RUN = 5
# Only grids with sides this long must meet the minimum shares of white cells and of long runs.
SHARES_FROM_SIDE = 10
# For every so many cells, one long run is protected from being broken, with a length drawn from
# `_RESERVED_LENGTHS`. That gives about as many long runs as published puzzles have.
_CELLS_PER_RESERVED_RUN = 150
_RESERVED_LENGTHS = (7, 7, 7, 7, 8, 9)
_TRIES_TO_RESERVE = 20
# Each pass is a pair: it breaks the runs that are longer than the first number, and blackens at
# most the second number of cells at a time. Small steps come first, because they scatter the black
# cells, and large steps clump them.
_PASSES = (
    (9, 2),
    (9, 4),
    (9, 8),
    (7, 2),
    (7, 4),
    (5, 2),
    (5, 4),
    (5, 8),
    (4, 2),
    (4, 4),
    (2, 4),
    (2, 8),
)


def random_layout(
    rows: int, cols: int, white_share: float, rng: random.Random, budget: Budget
) -> Puzzle:
    """An unclued puzzle: connected, symmetric under a half turn, with runs of 2 to 9 cells."""
    while True:
        pattern = _Pattern(rows, cols)
        if pattern.carve(white_share, rng, budget) and _looks_published(layout := pattern.puzzle()):
            return layout


def _looks_published(layout: Puzzle) -> bool:
    rows, cols = (len(set(axis)) for axis in zip(*layout.cells, strict=True))
    if (rows, cols) != (layout.rows - 1, layout.cols - 1):
        return False
    long_runs = sum(len(run.cells) >= LONG_RUN for run in layout.runs)
    return min(layout.rows, layout.cols) < SHARES_FROM_SIDE or (
        len(layout.cells) >= MIN_WHITE_SHARE * rows * cols
        and long_runs >= MIN_LONG_SHARE * len(layout.runs)
    )


class _Pattern:
    """White cells as `row * stride + col`. Always symmetric, connected and without 1-cell runs."""

    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.stride = rows, cols
        self.inner = [row * cols + col for row in range(1, rows) for col in range(1, cols)]
        self.white = set(self.inner)
        self.reserved: set[int] = set()

    def puzzle(self) -> Puzzle:
        return Puzzle(
            [
                WHITE if row * self.stride + col in self.white else BLANK
                for col in range(self.stride)
            ]
            for row in range(self.rows)
        )

    def carve(self, white_share: float, rng: random.Random, budget: Budget) -> bool:
        """Blacken cells, those in the longest runs first. False if some run stays too long."""
        cells = self.inner[:]
        if min(self.rows, self.stride) >= SHARES_FROM_SIDE:
            for _ in range(int(len(cells) / _CELLS_PER_RESERVED_RUN + rng.random())):
                self.reserve(rng.choice(_RESERVED_LENGTHS), rng)
        for longest, most in _PASSES:
            rng.shuffle(cells)
            for cell in cells:
                budget.check()
                if longest < MAX_RUN and len(self.white) <= white_share * len(cells):
                    break
                is_free = cell in self.white and cell not in self.reserved
                if is_free and self.longest_run(cell) > longest:
                    self.blacken(cell, most)
        return all(self.longest_run(cell) <= MAX_RUN for cell in self.white)

    def reserve(self, length: int, rng: random.Random) -> None:
        """Protect a long run and its mirror image, since `carve` would break nearly all."""
        for _ in range(_TRIES_TO_RESERVE):
            first, step = rng.choice(self.inner), rng.choice((1, self.stride))
            line = range(first, first + length * step, step)
            mirror = (self.inner[0] + self.inner[-1] - cell for cell in line)
            if not self.white.issuperset(line) or len(self.reserved.intersection(line)) > 1:
                continue
            white, reserved = self.white.copy(), self.reserved
            self.reserved = reserved.union(line, mirror)
            # Two long runs side by side could often swap digits, which would give a second
            # solution. So a cell is blackened on each side of the run, near its middle.
            one, other = rng.sample(line[length // 2 - 1 : length // 2 + 2], 2)
            sideways = self.stride if step == 1 else 1
            ends = (first - step, line.stop)
            neighbours = (one - sideways, other + sideways)
            for cell in ends + neighbours:
                self.blacken(cell, 4)
            if self.white.isdisjoint(ends + neighbours):
                return
            self.white, self.reserved = white, reserved

    def longest_run(self, cell: int) -> int:
        return max(
            self.reach(cell, step) + self.reach(cell, -step) + 1 for step in (1, self.stride)
        )

    def reach(self, cell: int, step: int) -> int:
        count = 0
        while count <= MAX_RUN and cell + (count + 1) * step in self.white:
            count += 1
        return count

    def neighbours(self, cell: int) -> list[int]:
        around = (cell - 1, cell + 1, cell - self.stride, cell + self.stride)
        return [other for other in around if other in self.white]

    def blacken(self, cell: int, most: int) -> None:
        """Blacken a cell, its mirror image, and the cells that would be left in runs of one.

        Nothing is changed if that would be too many cells, or would split the grid.
        """
        removed: list[int] = []
        waiting = [cell]
        while waiting and len(removed) <= most:
            if (current := waiting.pop()) not in self.white:
                continue
            self.white.remove(current)
            removed.append(current)
            waiting.append(self.inner[0] + self.inner[-1] - current)
            for other in self.neighbours(current):
                if 2 * other - current not in self.white:
                    waiting.append(other)
        is_allowed = 0 < len(removed) <= most and self.reserved.isdisjoint(removed)
        if not is_allowed or not self.white or not self.stays_connected(removed):
            self.white.update(removed)

    def stays_connected(self, removed: list[int]) -> bool:
        """Whether the white cells around the removed ones can still reach each other."""
        around = sorted({other for cell in removed for other in self.neighbours(cell)})
        # Search outwards from all of those cells at once, and merge two searches when they meet.
        front = {cell: cell for cell in around}
        leader = dict(front)
        groups = len(around)
        for cell in around:
            for other in self.neighbours(cell):
                if other not in front:
                    front[other] = front[cell]
                    around.append(other)
                elif (one := leader[front[cell]]) != (two := leader[front[other]]):
                    leader = {key: one if value == two else value for key, value in leader.items()}
                    groups -= 1
            if groups == 1:
                return True
        return False
