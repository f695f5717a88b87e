"""The local search behind `tighten`: it changes few digits, so that the sums have one solution.

A *fill* is a digit for each white cell, and its sums are the clues. The search starts from an
*original* fill, and a *change* is a cell in which another fill differs from that.
"""

import math
import random
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from kakuro_cp.dfs import Adaptive, shared_tables
from kakuro_cp.generator.annealer import Annealer
from kakuro_cp.generator.graded_board import GradedBoard
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.logic.ladder import DIFFICULTIES
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import crossing_runs
from kakuro_cp.puzzle.rules import broken_rules

Fill = list[int]
Mended = tuple[Fill, Fill]
"""A solution of the draft, and a fill near it."""

# If the DFS cannot prove in this many turns that a fill's sums have one solution, they count as
# ambiguous. A turn is a fixed amount of work, about a millisecond's worth.
_TURNS = 200
_IMPOSSIBLE_SUM = 99
_CELLS_OF_SET_UP = 50
# Counting the solutions after each possible change shows exactly which change helps most. That is
# affordable only for a fill with at most this many solutions, and few changes.
_MOST_COUNTED = 64
_MOST_COUNTED_OF_A_DRAFT = 2048
_MOST_COUNTED_CHANGES = 12
_MOST_SETTLED = 20
_LEVEL = DIFFICULTIES.index("hard")
_PENALTY = 350
_ONE_SET_BONUS = 50
_TEMPERATURE = 80
_TEMPERATURE_STEPS = 20
# A *visit* anneals the cells around one ambiguous cell, for so many moves. The temperature rises by
# a step with each visit to the same cell. Finding the first unique fill may take many visits at
# high temperatures. Improving on it gets only a few, at low ones.
_VISITS_PER_CELL, _HOT_STEP, _HOT_MOVES = 30, 22, 150
_VISITS_TO_IMPROVE, _COOL_STEP, _COOL_MOVES = 30, 10, 400
_MOST_TAKEN_BACK, _SPARE_CHANGES = 5, 3
# The search ends after this much work without progress, for each change in its best fill. Work
# counts the cells and nodes of all its searches, so a seed gives the same result on any machine.
_IDLE_WORK_PER_CHANGE = 100_000
# A draft with fewer cells than this has far fewer fills to try, and gets less of that work.
_CELLS_FOR_ALL_THE_WORK = 60


class NearestUniqueSearch:
    """Makes a fill unique, undoes a few neighbouring changes, and makes it unique again.

    `best` is a pair: an original, and the unique fill with the fewest changes from it so far. The
    original is one of `originals` or, if a `draft` is given, any solution of that draft.
    """

    def __init__(
        self,
        layout: Puzzle,
        draft: Puzzle | None,
        originals: list[Fill],
        rng: random.Random,
        budget: Budget,
    ) -> None:
        self._layout, self._originals, self._rng, self._budget = layout, originals, rng, budget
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

    def run(self, patience: float) -> None:
        """Search until nothing better has been found for a while, or until `TimeLimitError`.

        `patience` multiplies the work that may be spent without an improvement.
        """
        rng = self._rng
        share = min(1, len(self._layout.cells) / _CELLS_FOR_ALL_THE_WORK) ** 2
        work_per_change = patience * share * _IDLE_WORK_PER_CHANGE
        for original in self._originals:
            if self._other_solution(original) is None:
                self.best = original, original
                return
        while self._fewest > 1 and self._idle_work < work_per_change * self._fewest:
            if self.best is None or rng.random() < 8 / self._fewest**2:
                original = fill = rng.choice(self._originals)
            else:
                original, best = self.best
                fill = self._loosened(original, best)
            found: Fill | None
            if counted := self._by_counting(original, fill):
                original, found = counted
            else:
                found = self._by_annealing(original, fill)
            if found and len(_differences(original, found)) <= self._fewest + _SPARE_CHANGES:
                found = self._pruned(original, found)
                if (changes := len(_differences(original, found))) <= self._fewest:
                    if changes < self._fewest:
                        self._idle_work = 0
                    self.best, self._fewest = (original, found), changes

    def _by_counting(self, original: Fill, fill: Fill) -> Mended | None:
        """Greedily make the change that leaves the fewest solutions.

        This is repeated until one solution is left. Returns None if it does not get that far.
        """
        if self.best and self._fewest > _MOST_COUNTED_CHANGES:
            return None
        # The annealer is tied to one original, but counting can move to a better solution of the
        # draft. So with a draft, counting is used on fills with more solutions.
        most = _MOST_COUNTED_OF_A_DRAFT if self._draft else _MOST_COUNTED
        count = self._count(fill, most)
        while 1 < count < most and len(_differences(original, fill)) < self._fewest:
            start, before = original, count
            for other in self._neighbours(fill):
                fewer = self._count(other, count)
                if 0 < fewer < count and (settled := self._settled(start, other)):
                    original, fill = settled
                    count = fewer
                if count == 1:
                    break
            if count == before:
                break
        return (original, fill) if count == 1 else None

    def _neighbours(self, fill: Fill) -> Iterator[Fill]:
        """Yield each fill with one cell changed that could rule out a rival solution.

        That cell must share a run with a cell where the two solutions differ. With a draft only the
        sums matter, so the new number need not be a valid digit.
        """
        varying = _differences(fill, self._other_solution(fill) or fill)
        moves = []
        for cell in sorted({peer for each in varying for peer in self._peers[each]}):
            if self._draft:
                digits = {fill[cell] + step for step in range(-8, 9) if step}
            else:
                digits = {*range(1, 10)} - {fill[peer] for peer in self._peers[cell]}
            moves += [(cell, digit) for digit in sorted(digits)]
        self._rng.shuffle(moves)
        return ([*fill[:cell], digit, *fill[cell + 1 :]] for cell, digit in moves)

    def _settled(self, original: Fill, other: Fill) -> Mended | None:
        """Turn `other`, which may hold invalid digits, into a valid fill with the same sums.

        Returns a solution of the draft and that fill, which differ in the same cells as `original`
        and `other` do. Returns None if no such pair is found.
        """
        if self._draft is None:
            return original, other
        with self._search(other) as search:
            for fill in islice(search.solutions(), _MOST_SETTLED):
                # Two fills with the same sums differ by steps that cancel in every run, so the
                # original keeps the draft's sums when it takes those steps too.
                steps = [new - old for new, old in zip(fill, other, strict=True)]
                moved = [digit + step for digit, step in zip(original, steps, strict=True)]
                if min(moved) > 0 and max(moved) < 10 and not any(broken_rules(self._draft, moved)):
                    return moved, fill
        return None

    def _by_annealing(self, original: Fill, fill: Fill) -> Fill | None:
        """Anneal around the cells where another solution differs, until the fill is unique.

        The more often a cell is tried, the less a change near it is penalised.
        """
        rng, tries = self._rng, [0] * len(fill)
        annealer = Annealer(self._board, original, rng.getrandbits(30))
        annealer.adopt(fill)
        annealer.one_set_bonus = _ONE_SET_BONUS
        visits, step, moves = _VISITS_PER_CELL * len(fill), _HOT_STEP, _HOT_MOVES
        if self.best:
            visits, step, moves = _VISITS_TO_IMPROVE, _COOL_STEP, _COOL_MOVES
        for _ in range(visits):
            if (other := self._other_solution(fill)) is None:
                return fill
            varying = rng.choice(_differences(fill, other) or range(len(fill)))
            centre = rng.choice(self._peers[varying])
            tries[centre] += 1
            annealer.change_penalty = 1 + 10 * _PENALTY // (10 + tries[centre])
            temperature = _TEMPERATURE + step * (tries[centre] % _TEMPERATURE_STEPS)
            annealer.rework(centre, _LEVEL, temperature, moves)
            fill = annealer.fill()
        return None

    def _pruned(self, original: Fill, fill: Fill) -> Fill:
        """Undo each change without which the fill stays unique."""
        changed = _differences(original, fill)
        for cell in self._rng.sample(changed, len(changed)):
            fewer = self._taken_back(original, fill, cell)
            if fewer != fill and self._count(fewer, 2) == 1:
                fill = fewer
        return fill

    def _loosened(self, original: Fill, fill: Fill) -> Fill:
        changed, places = _differences(original, fill), self._layout.cells
        centre = places[self._rng.choice(changed)]
        changed.sort(key=lambda cell: math.dist(places[cell], centre) + 2 * self._rng.random())
        for cell in changed[: self._rng.randint(2, _MOST_TAKEN_BACK)]:
            fill = self._taken_back(original, fill, cell)
        return fill

    def _taken_back(self, original: Fill, fill: Fill, cell: int) -> Fill:
        """Restore the cell's original digit, and that of each cell which would repeat it."""
        fill, waiting = fill[:], [cell]
        for each in waiting:
            fill[each] = original[each]
            waiting += [
                peer for peer in self._peers[each] if fill[peer] == original[each] != original[peer]
            ]
        return fill

    @contextmanager
    def _search(self, fill: Fill) -> Iterator[Adaptive]:
        """A search for solutions of the fill's sums.

        If it takes too long, the `with` block is left early.
        """
        totals = (sum([fill[cell] for cell in cells]) for cells in self._runs)
        sums = {run: total if total > 0 else _IMPOSSIBLE_SUM for run, total in enumerate(totals)}
        turns = WorkBudget(self._budget, _TURNS)
        search = Adaptive(self._layout, turns, self._rng.getrandbits(20), sums)
        with suppress(WorkLimitError):
            yield search
        self._idle_work += len(fill) + _CELLS_OF_SET_UP + 2 * (search.counters().nodes or 0)

    def _other_solution(self, fill: Fill) -> Fill | None:
        """Another solution of the fill's sums, or None if it is unique.

        If that takes too long to decide, the fill itself is returned, so that it counts as
        ambiguous.
        """
        with self._search(fill) as search:
            return next((each for each in search.solutions() if each != fill), None)
        return fill

    def _count(self, fill: Fill, most: int) -> int:
        with self._search(fill) as search:
            count = 0
            for count in search.lower_bounds():
                if count >= most:
                    break
            return count
        return most


def _differences(one: Fill, other: Fill) -> list[int]:
    return [cell for cell, (a, b) in enumerate(zip(one, other, strict=True)) if a != b]
