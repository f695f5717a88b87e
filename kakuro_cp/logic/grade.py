"""How hard a puzzle is for a person, by the techniques that it needs."""

from collections import Counter
from dataclasses import asdict, dataclass
from threading import Event
from typing import Literal

from kakuro_cp.checking.givens import Blame, why_unsolvable
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.ladder import DIFFICULTIES, LADDER, Difficulty, LogicSolver, Placement
from kakuro_cp.logic.state import Marks
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record

# A score is the grade's number plus effort / (effort + _HALF_EFFORT), where the effort adds up what
# each deduction costs a player. So this much effort adds one half.
_HALF_EFFORT = 200
_BEYOND_THE_LADDER = 5.0


@dataclass(frozen=True, slots=True)
class Grade(YesOrNo):
    """A unique puzzle has a grade; any other has the `reason` why not.

    The score's whole part is the grade, from 1 for easy to 4 for expert, and its fraction grows
    with the effort. A puzzle that the techniques do not finish is expert, scores 5, and has a
    `reason` too. `techniques` pairs each one used with how often, easiest first.
    """

    status: Literal["unique", "multiple", "unsolvable", "unknown"]
    grade: Difficulty | None = None
    score: float | None = None
    techniques: tuple[tuple[str, int], ...] = ()
    reason: str | None = None

    def to_dict(self) -> Record:
        """The record that `grade --json` prints, without the file's name (`source`)."""
        return asdict(self) | {"techniques": dict(self.techniques)}


def grade(puzzle: Puzzle, *, time_limit: float | None = None, cancel: Event | None = None) -> Grade:
    """Grade by the hardest technique needed: each is used only when all easier ones are stuck."""
    require_puzzle(puzzle)
    budget = Budget(time_limit, cancel)
    try:
        found = portfolio(puzzle, budget).count_to_two()
        if found == 1:
            return grade_unique(puzzle, budget)
        if not found:
            cause = why_unsolvable(puzzle, budget)
            reason = cause.reason if isinstance(cause, Blame) else cause
            return Grade("unsolvable", reason=f"it has no solution: {reason}")
    except TimeLimitError:
        return Grade("unknown", reason=str(budget.error()))
    return Grade("multiple", reason="it has several solutions, so logic cannot finish it")


def grade_unique(puzzle: Puzzle, budget: Budget) -> Grade:
    marks = Marks(puzzle, puzzle.givens)
    uses = Counter(
        "naked-single" if isinstance(step, Placement) else step.technique
        for step in LogicSolver(marks, budget).steps()
    )
    techniques = tuple((name, uses[name]) for name in LADDER if uses[name])
    if left := marks.placed.count(0):
        reason = f"the techniques leave {left} cells to a deeper search"
        return Grade("unique", "expert", _BEYOND_THE_LADDER, techniques, reason)
    difficulty = LADDER[techniques[-1][0]].difficulty if techniques else "easy"
    effort = sum(LADDER[name].effort * count for name, count in techniques)
    fraction = min(round(effort / (effort + _HALF_EFFORT), 2), 0.99)
    return Grade(
        "unique", difficulty, round(DIFFICULTIES.index(difficulty) + 1 + fraction, 2), techniques
    )
