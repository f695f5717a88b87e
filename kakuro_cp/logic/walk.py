"""Chooses each next placement for a hint: the one that takes the fewest words to explain.

A *placement* writes one digit into the grid, and a *walk* is one placement after another.
"""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import islice

from kakuro_cp.cells import bit
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic import phrases
from kakuro_cp.logic.explain import Explainer
from kakuro_cp.logic.ladder import RANK, Difficulty, LogicSolver
from kakuro_cp.logic.lookahead import Lookahead, Memory
from kakuro_cp.logic.state import Marks
from kakuro_cp.logic.steps import Step
from kakuro_cp.logic.telling import naked_single, naked_single_reason, told
from kakuro_cp.puzzle import Puzzle

# After the round of deductions that first settles a cell, up to `_MORE_ROUNDS` more are run. Hints
# are then written for some of the settled cells, and the shortest is chosen. The two `_WORDED`
# numbers say for how many cells: for the first hint, and for each later one.
_MORE_ROUNDS = 2
_WORDED_AT_FIRST, _WORDED_LATER = 30, 4
# The first hint looks at this many runs, which is all of a printed puzzle. Later hints start with a
# few runs near the last digit, as a player does. That keeps a walk's time in proportion to the
# cells.
_RUNS_AT_FIRST, _RUNS_LATER = 200, 16
_WIDENING = 4
# A cell that the player asks about is explained in one step, if that needs no more rounds and words
# than this.
_ROUNDS_TO_A_CELL, _WORDS_TO_A_CELL = 5, 100


def _length(step: Step) -> tuple[int, int]:
    return phrases.length(step.text), RANK[step.technique]


class Walk:
    """Places digit after digit, until the grid is full or no technique applies.

    The digits that it starts from must be part of a solution. Each step stands alone, so only
    placed digits are carried forward. `shown` has the candidates that those digits leave, and
    `_fitted` has them cut to the runs' digit sets.

    If a placement can be explained in at most `short_enough` words, it is taken without looking for
    a shorter one. That saves time for a caller who only asks whether any hint is longer than that.
    """

    def __init__(
        self, puzzle: Puzzle, digits: list[int], budget: Budget, short_enough: int = 0
    ) -> None:
        self._short_enough = short_enough
        self.shown = Marks(puzzle, digits)
        self._fitted = self.shown.copy()
        self._budget = budget
        self._memory: Memory = {}
        # The runs that still have an empty cell, as an ordered set. The most recently changed is
        # last.
        self._open_runs: dict[int, None] = {}
        # For each cell with one candidate, the number of words in its hint. `_shortest` is a heap
        # of the same, in which outdated entries are skipped when they come up.
        self._singles: dict[int, int] = {}
        self._shortest: list[tuple[int, int]] = []
        self._refit(reversed(range(len(puzzle.runs))))

    def steps(self, towards: int | None = None) -> Iterator[Step]:
        """Yield the placements. If `towards` names a cell, they stop once that cell is placed."""
        runs, worded, is_first = _RUNS_AT_FIRST, _WORDED_AT_FIRST, True
        while towards is None or not self.shown.placed[towards]:
            step = None
            if towards is not None:
                # Trying to explain the asked cell is slow. After the first try, it waits until no
                # naked singles are left.
                if is_first or towards in self._singles or not self._singles:
                    step = self._at_once(towards)
                self._look_next_at(self.shown.crossing[towards])
            if (step := step or self._naked_single() or self._harder(runs, worded)) is None:
                return
            yield step
            self._place(self._cells[step.row, step.col], step.digit)
            runs, worded, is_first = _RUNS_LATER, _WORDED_LATER, False

    @cached_property
    def _cells(self) -> dict[tuple[int, int], int]:
        return {place: cell for cell, place in enumerate(self.shown.puzzle.cells)}

    @cached_property
    def _allowed(self) -> Difficulty:
        """The techniques to try first: those of the puzzle's grade, but no what-if chains."""
        marks = Marks(self.shown.puzzle, self.shown.puzzle.givens)
        for difficulty in ("easy", "medium"):
            deque(LogicSolver(marks, self._budget, difficulty).steps(), maxlen=0)
            if all(marks.placed):
                return difficulty
        return "hard"

    def _look_next_at(self, runs: Iterable[int]) -> None:
        for run in runs:
            self._open_runs[run] = self._open_runs.pop(run)

    def _place(self, cell: int, digit: int) -> None:
        for marks in (self.shown, self._fitted):
            marks.placed[cell], marks.candidates[cell] = digit, bit(digit)
        self._singles.pop(cell, None)
        for run in self.shown.crossing[cell]:
            # The run's earlier states cannot recur, and their cached deductions take much memory.
            self._memory.pop(run, None)
        self._refit(self.shown.crossing[cell])

    def _refit(self, runs: Iterable[int]) -> None:
        shown, fitted, cells = self.shown, self._fitted, set[int]()
        for run in runs:
            self._budget.check()
            rest, allowed = shown.rest(run), shown.allowed_by(run)
            self._open_runs.pop(run, None)
            for cell in rest.cells:
                self._open_runs[run] = None
                shown.candidates[cell] &= ~rest.used
                fitted.candidates[cell] &= allowed
            cells.update(rest.cells)
        for cell in cells:
            if fitted.candidates[cell].bit_count() == 1:
                self._singles[cell] = phrases.length(naked_single_reason(shown, cell)[0])
                heapq.heappush(self._shortest, (self._singles[cell], cell))

    def _naked_single(self) -> Step | None:
        while self._shortest:
            words, cell = heapq.heappop(self._shortest)
            if self._singles.get(cell) == words:
                return naked_single(self.shown, cell, self._fitted.candidates[cell].bit_length())
        return None

    def _harder(self, least_runs: int, worded: int) -> Step | None:
        if not self._open_runs:
            return None
        for hardest in (self._allowed, "expert"):
            for runs in self._windows(least_runs):
                if step := self._shortest_step(runs, hardest, worded):
                    return step
        return None

    def _windows(self, size: int) -> Iterator[list[int]]:
        """Yield larger and larger lists of the runs around the last digit, up to all of them."""
        while True:
            yield list(islice(self._nearest_runs(reversed(self._open_runs)), size))
            if size >= len(self._open_runs):
                return
            size *= _WIDENING

    def _shortest_step(self, runs: list[int], hardest: Difficulty, worded: int) -> Step | None:
        lookahead = Lookahead(self._fitted, runs, hardest, self._memory, self._budget)
        rounds = lookahead.rounds()
        if not (goals := next(filter(None, rounds), None)):
            return None
        explainer = Explainer(self.shown, lookahead.causes, self._budget)

        @cache
        def worded_step(cell: int, to_the_digit: bool) -> Step:
            proof = explainer.proof(cell, goals[cell], to_the_digit)
            return told(self.shown, cell, goals[cell], proof)

        for cell in islice(goals, worded if self._short_enough else 0):
            if phrases.length((draft := worded_step(cell, False)).text) <= self._short_enough:
                return draft
        for _ in range(0 if hardest == "expert" else _MORE_ROUNDS):
            if len(goals) < worded:
                goals |= next(rounds, {})
        best = min(islice(goals, worded), key=lambda cell: _length(worded_step(cell, False)))
        return worded_step(best, True)

    def _at_once(self, cell: int) -> Step | None:
        """A single step that settles this cell, or None if there is no short one."""
        if cell in self._singles:
            return naked_single(self.shown, cell, self._fitted.candidates[cell].bit_length())
        runs = list(islice(self._nearest_runs(self.shown.crossing[cell]), _WIDENING * _RUNS_LATER))
        lookahead = Lookahead(self._fitted, runs, self._allowed, self._memory, self._budget)
        for goals in islice(lookahead.rounds(), _ROUNDS_TO_A_CELL):
            if cell in goals:
                explainer = Explainer(self.shown, lookahead.causes, self._budget)
                proof = explainer.proof(cell, goals[cell], to_the_digit=True)
                step = told(self.shown, cell, goals[cell], proof)
                return step if phrases.length(step.text) <= _WORDS_TO_A_CELL else None
        return None

    def _nearest_runs(self, starts: Iterable[int]) -> Iterator[int]:
        """Yield runs breadth-first through empty cells, from each of `starts` in turn."""
        met: set[int] = set()
        for start in starts:
            waiting = deque([start])
            while waiting:
                if (run := waiting.popleft()) not in met:
                    met.add(run)
                    yield run
                    for cell in self.shown.rest(run).cells:
                        waiting.extend(self.shown.crossing[cell])
