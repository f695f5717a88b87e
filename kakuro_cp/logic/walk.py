"""Chooses each next placement: the one with the shortest explanation that the grade allows."""

import heapq
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property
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

# Placements are gathered for this many rounds after the first is found, and so many are worded.
_MORE_ROUNDS = 2
_WORDED_AT_FIRST, _WORDED_LATER = 30, 4
# The first hint looks at all of a printed puzzle. Later ones start near the last digit, as a player
# does, which keeps a walk's time in proportion to the cells.
_RUNS_AT_FIRST, _RUNS_LATER = 200, 16
_WIDENING = 4
# A cell that was asked about is explained at once if that takes no more than this.
_ROUNDS_TO_A_CELL, _WORDS_TO_A_CELL = 5, 100


def _length(step: Step) -> tuple[int, int]:
    return phrases.length(step.text), RANK[step.technique]


class Walk:
    """Works on digits that have a solution, until the grid is full or no technique applies.

    Each step stands alone, so only placed digits are carried forward. `shown` has the candidates
    that they leave, and `_fitted` has those cut to the digit sets.
    """

    def __init__(self, puzzle: Puzzle, digits: list[int], budget: Budget) -> None:
        self.shown = Marks(puzzle, digits)
        self._fitted = self.shown.copy()
        self._budget = budget
        self._memory: Memory = {}
        # The runs with an empty cell, the one that changed last at the end.
        self._open_runs: dict[int, None] = {}
        # The length of each naked single's reason, and a heap of them, some out of date.
        self._singles: dict[int, int] = {}
        self._shortest: list[tuple[int, int]] = []
        self._refit(reversed(range(len(puzzle.runs))))

    def steps(self, towards: int | None = None) -> Iterator[Step]:
        """With a cell to go `towards`, they end with that cell."""
        runs, worded, is_first = _RUNS_AT_FIRST, _WORDED_AT_FIRST, True
        while towards is None or not self.shown.placed[towards]:
            step = None
            if towards is not None:
                # Trying the cell is slow, so after the first time, easy placements go before it.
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
        """The puzzle's grade, but at most hard: what-if chains wait until all else is stuck."""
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
            # Its old states cannot come back, and each holds on to a copy of all the marks.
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
        """Ever more of the runs around the last digit, up to all of them."""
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
        for _ in range(0 if hardest == "expert" else _MORE_ROUNDS):
            if len(goals) < worded:
                goals |= next(rounds, {})
        explainer = Explainer(self.shown, lookahead.causes, self._budget)

        def length(cell: int) -> tuple[int, int]:
            proof = explainer.proof(cell, goals[cell], to_the_digit=False)
            return _length(told(self.shown, cell, goals[cell], proof))

        best = min(islice(goals, worded), key=length)
        proof = explainer.proof(best, goals[best], to_the_digit=True)
        return told(self.shown, best, goals[best], proof)

    def _at_once(self, cell: int) -> Step | None:
        """The cell's own step, if it is a short one."""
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
        """Outwards from the first, through empty cells, and then from each that is not yet met."""
        met: set[int] = set()
        for start in starts:
            waiting = deque([start])
            while waiting:
                if (run := waiting.popleft()) not in met:
                    met.add(run)
                    yield run
                    for cell in self.shown.rest(run).cells:
                        waiting.extend(self.shown.crossing[cell])
