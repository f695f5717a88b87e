"""Hints for a player: the next placement and its reasons, or the mistake that comes first."""

from dataclasses import dataclass, field, replace
from itertools import islice
from threading import Event
from typing import Literal

from kakuro_cp.budget import Budget
from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.checking.givens import blame_entries, blame_givens
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Mark, Picture
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.logic.state import Marks
from kakuro_cp.logic.steps import Step, as_nudge
from kakuro_cp.logic.walk import Walk
from kakuro_cp.puzzle import Answer, Puzzle, answer_digits, grid_of, require_puzzle
from kakuro_cp.rules import broken_rules, evident_contradiction
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.truth import WarnsIfNegative
from kakuro_cp.words import listing

_BY_SEARCH = "Mistake, found by checking against the answer and not by deduction"


@dataclass(frozen=True, slots=True)
class Hint(Drawable, WarnsIfNegative):
    """`steps` are deductions. `message` is everything else, and may rest on a search.

    The status is `hint` (there is a step, and more to do after it), `solved` (the steps, if any,
    fill the grid), `mistake` (in the cells `wrong`), `stuck`, `unsolvable` or `unknown`.
    """

    status: Literal["hint", "solved", "mistake", "stuck", "unsolvable", "unknown"]
    steps: tuple[Step, ...] = ()
    message: str | None = None
    wrong: tuple[Cell, ...] = ()
    _before: Picture | None = field(default=None, repr=False, compare=False)

    def _picture(self) -> Picture:
        """The player's grid, with the first step or the mistakes marked."""
        if (before := self._before) is None:
            raise OptionError("only a Hint that `hint` returned can be drawn")
        if not self.steps:
            caption = "The red digits are wrong" if self.wrong else f"No hint: {self.status}"
            return before._replace(marks=dict.fromkeys(self.wrong, "wrong"), caption=caption)
        first = self.steps[0]
        goal = (first.row, first.col)
        marks: dict[Cell, Mark] = {
            cell: "used" for run in first.runs for cell in (run.clue_cell, *run.cells)
        }
        grid = [list(line) for line in before.solution or ()]
        grid[first.row - 1][first.col - 1] = first.digit
        opening = (
            f"{cell_name(goal)} is {first.digit}" if first.digit else f"Look at {cell_name(goal)}"
        )
        return before._replace(
            solution=tuple(map(tuple, grid)),
            marks=marks | {goal: "goal"},
            caption=f"{opening} ({first.technique}), from the shaded runs",
        )


def hint(
    puzzle: Puzzle,
    progress: Answer | None = None,
    *,
    all_steps: bool = False,
    time_limit: float | None = None,
    nudge: bool = False,
    cancel: Event | None = None,
) -> Hint:
    """The easiest next placement after the player's `progress`, or all that remain.

    A `nudge` says only where to look, and with which technique.
    """
    require_puzzle(puzzle)
    digits = list(puzzle.givens) if progress is None else answer_digits(puzzle, progress)
    found = _hint(puzzle, digits, all_steps, Budget(time_limit, cancel))
    steps = tuple(map(as_nudge, found.steps)) if nudge else found.steps
    return replace(found, steps=steps, _before=Picture(puzzle.squares, grid_of(puzzle, digits)))


def _hint(puzzle: Puzzle, digits: list[int], all_steps: bool, budget: Budget) -> Hint:
    steps: list[Step] = []
    try:
        if (obstacle := _obstacle(puzzle, digits, budget)) is not None:
            return obstacle
        options = Walk(Marks(puzzle, digits), budget).options()
        steps.extend(option.step for option in islice(options, None if all_steps else 1))
        if len(steps) == digits.count(0):
            return Hint("solved", tuple(steps), None if steps else "The puzzle is solved.")
        if steps and not all_steps:
            return Hint("hint", tuple(steps))
        several = portfolio(puzzle, budget, givens=dict(enumerate(digits))).count_to_two() == 2
    except TimeLimitError:
        return Hint("unknown", tuple(steps), "The time limit was reached.")
    why = "the puzzle has several solutions" if several else "what is left needs a deeper search"
    return Hint("stuck", tuple(steps), f"No technique makes progress: {why}.")


def _obstacle(puzzle: Puzzle, digits: list[int], budget: Budget) -> Hint | None:
    """The techniques assume a solution, so a search makes sure that there is one."""
    if portfolio(puzzle, budget).first() is None:
        if blame := blame_givens(puzzle, budget, is_exact=False):
            return Hint("mistake", message=f"{_BY_SEARCH}: {blame.reason}.", wrong=blame.cells)
        reason = evident_contradiction(puzzle) or "its clues conflict"
        return Hint("unsolvable", message=f"The puzzle has no solution: {reason}.")
    if tuple(digits) == puzzle.givens or not (
        blame := blame_entries(puzzle, digits, budget, is_exact=False)
    ):
        return None
    claim = f"no solution has {listing(blame.named())}"
    if blame.together:
        claim += " together"
    lines = [f"Mistake: {fault}." for fault in broken_rules(puzzle, digits)]
    lines.append(f"{_BY_SEARCH}: {claim}.")
    return Hint("mistake", message="\n".join(lines), wrong=blame.cells)
