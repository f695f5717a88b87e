"""The search behind `tighten`. A *fill* is a digit for each cell, and its sums are the clues."""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from kakuro_cp.budget import Budget, OutOfTurnsError, Turns
from kakuro_cp.dfs import Adaptive, shared_tables
from kakuro_cp.generator.annealer import Annealer
from kakuro_cp.generator.graded_board import GradedBoard
from kakuro_cp.logic.ladder import DIFFICULTIES
from kakuro_cp.parts import crossing_runs
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.rules import broken_rules

Fill = list[int]
Mended = tuple[Fill, Fill]
"""A solution of the draft, and a fill near it."""

# A fill that the DFS cannot decide in this many turns is taken for ambiguous.
_TURNS = 200
_IMPOSSIBLE_SUM = 99
_CELLS_OF_SET_UP = 50
# Counting solutions is the exact guide, but pays only for a draft that is nearly there.
_MOST_COUNTED, _MOST_COUNTED_OF_A_DRAFT, _MOST_COUNTED_CHANGES, _MOST_SETTLED = 64, 2048, 12, 20
_LEVEL = DIFFICULTIES.index("hard")
_PENALTY, _ONE_SET_BONUS, _HEAT, _HEAT_STEPS = 350, 50, 80, 20
# The first unique fill may take many hot visits for each cell, and a better one a few cool ones.
_VISITS_PER_CELL, _HOT_STEP, _HOT_MOVES = 30, 22, 150
_VISITS_TO_IMPROVE, _COOL_STEP, _COOL_MOVES = 30, 10, 400
_MOST_TAKEN_BACK, _SPARE_CHANGES = 5, 3
# Work is the cells and nodes of all questions to the DFS, so that a seed ends alike on any machine.
_IDLE_WORK_PER_CHANGE = 100_000


class Mender:
    """Mends a fill, takes a few neighbouring changes back, and mends it again.

    `best` is the nearest unique fill so far, after its home. That is one of the `homes`, or
    any solution of the `draft` if there is one.
    """

    def __init__(
        self,
        layout: Puzzle,
        draft: Puzzle | None,
        homes: list[Fill],
        rng: random.Random,
        budget: Budget,
    ) -> None:
        self._layout, self._homes, self._rng, self._budget = layout, homes, rng, budget
        self._draft = draft
        self._runs = [run.indices for run in layout.runs]
        self._peers = [
            sorted({cell for run in runs for cell in self._runs[run]})
            for runs in crossing_runs(layout)
        ]
        self._board = GradedBoard(layout, shared_tables())
        self.best: Mended | None = None
        self._fewest = math.inf
        self._idle_work = 0

    def search(self) -> None:
        """Ends when it has long found nothing better, or with `TimeLimitError`."""
        rng = self._rng
        for home in self._homes:
            if self._rival(home) is None:
                self.best = home, home
                return
        while self._fewest > 1 and self._idle_work < _IDLE_WORK_PER_CHANGE * self._fewest:
            if self.best is None or rng.random() < 8 / self._fewest**2:
                home = fill = rng.choice(self._homes)
            else:
                home, fill = self.best[0], self._loosened(*self.best)
            home, found = self._by_counting(home, fill) or (home, self._by_annealing(home, fill))
            if found and len(_differences(home, found)) <= self._fewest + _SPARE_CHANGES:
                found = self._pruned(home, found)
                if (changes := len(_differences(home, found))) <= self._fewest:
                    self._idle_work *= changes == self._fewest
                    self.best, self._fewest = (home, found), changes

    def _by_counting(self, home: Fill, fill: Fill) -> Mended | None:
        """Make the one change that leaves fewest solutions, again and again."""
        if self.best and self._fewest > _MOST_COUNTED_CHANGES:
            return None
        # The annealer cannot leave a poor home, so counting goes further where there is a choice.
        most = _MOST_COUNTED_OF_A_DRAFT if self._draft else _MOST_COUNTED
        count = self._count(fill, most)
        while 1 < count < most and len(_differences(home, fill)) < self._fewest:
            start, before = home, count
            for other in self._neighbours(fill):
                if 0 < (fewer := self._count(other, count)) < count and (
                    settled := self._settled(start, other)
                ):
                    (home, fill), count = settled, fewer
                if count == 1:
                    break
            if count == before:
                break
        return (home, fill) if count == 1 else None

    def _neighbours(self, fill: Fill) -> Iterator[Fill]:
        """A change rids the fill of a rival only if it is in a run where the two differ.

        If any solution of the draft may be home, only the sums matter, so any step is tried.
        """
        varying = _differences(fill, self._rival(fill) or fill)
        moves = []
        for cell in sorted({peer for each in varying for peer in self._peers[each]}):
            if self._draft:
                digits = {fill[cell] + step for step in range(-8, 9) if step}
            else:
                digits = {*range(1, 10)} - {fill[peer] for peer in self._peers[cell]}
            moves += [(cell, digit) for digit in sorted(digits)]
        self._rng.shuffle(moves)
        return ([*fill[:cell], digit, *fill[cell + 1 :]] for cell, digit in moves)

    def _settled(self, home: Fill, other: Fill) -> Mended | None:
        """A solution of the other's sums, after one of the draft that is as many changes away."""
        if self._draft is None:
            return home, other
        with self._search(other, _MOST_SETTLED) as search:
            for fill in islice(search.solutions(), _MOST_SETTLED):
                moved = [a - b + c for a, b, c in zip(fill, other, home, strict=True)]
                if min(moved) > 0 and max(moved) < 10 and not any(broken_rules(self._draft, moved)):
                    return moved, fill
        return None

    def _by_annealing(self, home: Fill, fill: Fill) -> Fill | None:
        """Anneal where a rival differs. Where that keeps failing, changes get cheaper."""
        rng, tries = self._rng, [0] * len(fill)
        annealer = Annealer(self._board, home, rng.getrandbits(30))
        annealer.adopt(fill)
        annealer.one_set_bonus = _ONE_SET_BONUS
        visits, step, moves = _VISITS_PER_CELL * len(fill), _HOT_STEP, _HOT_MOVES
        if self.best:
            visits, step, moves = _VISITS_TO_IMPROVE, _COOL_STEP, _COOL_MOVES
        for _ in range(visits):
            if (rival := self._rival(fill)) is None:
                return fill
            varying = rng.choice(_differences(fill, rival) or range(len(fill)))
            centre = rng.choice(self._peers[varying])
            tries[centre] += 1
            annealer.change_penalty = 1 + 10 * _PENALTY // (10 + tries[centre])
            annealer.rework(centre, _LEVEL, _HEAT + step * (tries[centre] % _HEAT_STEPS), moves)
            fill = annealer.fill()
        return None

    def _pruned(self, home: Fill, fill: Fill) -> Fill:
        """Without the changes that it can spare."""
        changed = _differences(home, fill)
        for cell in self._rng.sample(changed, len(changed)):
            fewer = self._taken_back(home, fill, cell)
            if fewer != fill and self._count(fewer, 2) == 1:
                fill = fewer
        return fill

    def _loosened(self, home: Fill, fill: Fill) -> Fill:
        changed, places = _differences(home, fill), self._layout.cells
        centre = places[self._rng.choice(changed)]
        changed.sort(key=lambda cell: math.dist(places[cell], centre) + 2 * self._rng.random())
        for cell in changed[: self._rng.randint(2, _MOST_TAKEN_BACK)]:
            fill = self._taken_back(home, fill, cell)
        return fill

    def _taken_back(self, home: Fill, fill: Fill, cell: int) -> Fill:
        """With the cell's old digit, and those of the cells that would then repeat one."""
        fill, waiting = fill[:], [cell]
        for each in waiting:
            fill[each] = home[each]
            waiting += [
                peer for peer in self._peers[each] if fill[peer] == home[each] != home[peer]
            ]
        return fill

    @contextmanager
    def _search(self, fill: Fill, solutions: int) -> Iterator[Adaptive]:
        """A search of the fill's sums for so many solutions. If too hard, its block is left."""
        totals = (sum([fill[cell] for cell in cells]) for cells in self._runs)
        sums = {run: total if total > 0 else _IMPOSSIBLE_SUM for run, total in enumerate(totals)}
        turns = Turns(self._budget, _TURNS + 2 * solutions)
        search = Adaptive(self._layout, turns, self._rng.getrandbits(20), sums)
        with suppress(OutOfTurnsError):
            yield search
        self._idle_work += len(fill) + _CELLS_OF_SET_UP + 2 * (search.counters().nodes or 0)

    def _rival(self, fill: Fill) -> Fill | None:
        """Another solution of the fill's sums; the fill itself if that is too hard to decide."""
        with self._search(fill, 2) as search:
            return next((each for each in search.solutions() if each != fill), None)
        return fill

    def _count(self, fill: Fill, most: int) -> int:
        with self._search(fill, most) as search:
            count = 0
            for count in search.lower_bounds():
                if count >= most:
                    break
            return count
        return most


def _differences(one: Fill, other: Fill) -> list[int]:
    return [cell for cell, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
