"""Hints for a player: the next placement and its reasons, or the mistake that comes first."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from threading import Event
from typing import Literal

from kakuro_cp.cells import CELL_NAMES, Cell, Run, cell_name
from kakuro_cp.checking.givens import Blame, blame_entries, why_unsolvable
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Mark, Picture
from kakuro_cp.errors import OptionError, TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic import phrases
from kakuro_cp.logic.ladder import LADDER
from kakuro_cp.logic.pencil import PencilMarks
from kakuro_cp.logic.steps import Step, as_nudge, needed_for_last
from kakuro_cp.logic.walk import Walk
from kakuro_cp.puzzle import Answer, Puzzle, answer_digits, entered_grid, grid_of, require_puzzle
from kakuro_cp.puzzle.rules import broken_rules
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, cell_records
from kakuro_cp.wording.words import listing

_BY_SEARCH = "Mistake, found by checking against the answer and not by deduction"


@dataclass(frozen=True, slots=True)
class Hint(Drawable, YesOrNo):
    """`steps` are deductions. `message` is everything else, and may rest on a search.

    The status is `hint` (there is a step, and more to do after it), `solved` (the steps, if any,
    fill the grid), `mistake` (in the cells `wrong`), `stuck`, `unsolvable` or `unknown`.
    """

    status: Literal["hint", "solved", "mistake", "stuck", "unsolvable", "unknown"]
    steps: tuple[Step, ...] = ()
    message: str | None = None
    wrong: tuple[Cell, ...] = ()
    _drawn: "partial[Picture] | None" = field(default=None, repr=False, compare=False)

    def to_dict(self) -> Record:
        """The record that `hint --json` prints, without the file's name (`source`)."""
        return {
            "status": self.status,
            "steps": [step.to_dict() for step in self.steps],
            "message": self.message,
            "wrong": cell_records(self.wrong),
        }

    def _picture(self) -> Picture:
        if self._drawn is None:
            raise OptionError("only a Hint that `hint` returned can be drawn")
        return self._drawn()


def hint(
    puzzle: Puzzle,
    progress: Answer | None = None,
    *,
    all_steps: bool = False,
    time_limit: float | None = None,
    nudge: bool = False,
    cancel: Event | None = None,
    at: Cell | None = None,
) -> Hint:
    """The placement that is quickest to explain after the player's `progress`.

    Without that, it starts from any entries that the puzzle's file held.

    `all_steps` asks for every placement that remains. A `nudge` says only where to look, and with
    which technique. `at` asks about one cell, as (row, col). The last step then places that cell,
    and any steps before it are those that it needs first.
    """
    require_puzzle(puzzle)
    progress = entered_grid(puzzle) if progress is None else progress
    digits = list(puzzle.givens) if progress is None else answer_digits(puzzle, progress)
    goal = None if at is None else _asked_cell(puzzle, at, all_steps)
    budget, shaded = Budget(time_limit, cancel), None
    try:
        found = _obstacle(puzzle, digits, budget)
    except TimeLimitError:
        found = Hint("unknown", message=_why_unknown(budget))
    if found is None:
        if goal is not None:
            digits[goal] = 0  # A right entry is explained as if it had not been made.
        found = _walked(puzzle, digits, all_steps, goal, budget)
    if nudge and found.wrong:
        shaded = _run_with_a_mistake(puzzle, digits, found.wrong)
        found = Hint("mistake", message=f"There is a mistake in {phrases.run_name(shaded)}.")
    elif nudge:
        found = replace(found, steps=tuple(map(as_nudge, found.steps)))
    return replace(found, _drawn=partial(_picture, puzzle, digits, found, shaded, goal is not None))


def _asked_cell(puzzle: Puzzle, at: Cell, all_steps: bool) -> int:
    if all_steps:
        raise OptionError("ask about one cell or for all the steps, not both")
    if not isinstance(at, tuple | list) or len(at) != 2:
        raise OptionError(f"at must be (row, col), not {at!r}")
    if (place := (at[0], at[1])) not in puzzle.cells:
        raise OptionError(f"{cell_name(place)} is not a white cell of this puzzle; {CELL_NAMES}")
    cell = puzzle.cells.index(place)
    if puzzle.givens[cell]:
        raise OptionError(f"{cell_name(place)} is given as {puzzle.givens[cell]}")
    return cell


def _walked(
    puzzle: Puzzle, digits: list[int], all_steps: bool, goal: int | None, budget: Budget
) -> Hint:
    steps: list[Step] = []
    try:
        walk = Walk(puzzle, digits, budget)
        steps.extend(islice(walk.steps(goal), None if all_steps or goal is not None else 1))
        is_reached = bool(steps) and not all_steps
        if goal is not None:
            is_reached = bool(walk.shown.placed[goal])
            steps = needed_for_last(puzzle, steps) if is_reached else []
        if len(steps) == digits.count(0):
            return Hint("solved", tuple(steps), None if steps else "The puzzle is solved.")
        if is_reached:
            return Hint("hint", tuple(steps))
        several = portfolio(puzzle, budget, givens=dict(enumerate(digits))).count_to_two() == 2
    except TimeLimitError:
        return Hint("unknown", tuple(steps), _why_unknown(budget))
    why = "the puzzle has several solutions" if several else "what is left needs a deeper search"
    what = "makes progress" if goal is None else f"settles {cell_name(puzzle.cells[goal])}"
    return Hint("stuck", tuple(steps), f"No technique {what}: {why}.")


def _obstacle(puzzle: Puzzle, digits: list[int], budget: Budget) -> Hint | None:
    """A hint that reports an unsolvable puzzle or a wrong digit, or None if there is neither.

    The techniques assume that a solution exists, so this is checked first, by search.
    """
    if portfolio(puzzle, budget).first() is None:
        if isinstance(cause := why_unsolvable(puzzle, budget), Blame):
            return Hint("mistake", message=f"{_BY_SEARCH}: {cause.reason}.", wrong=cause.cells)
        return Hint("unsolvable", message=f"The puzzle has no solution: {cause}.")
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


def _run_with_a_mistake(puzzle: Puzzle, digits: list[int], wrong: tuple[Cell, ...]) -> Run:
    """Of the runs with a wrong digit, the one with most entries, which gives least away."""
    runs = [run for run in puzzle.runs if not set(wrong).isdisjoint(run.cells)]
    return max(runs, key=lambda run: sum(digits[cell] > 0 for cell in run.indices))


def _picture(
    puzzle: Puzzle, digits: list[int], found: Hint, faulty: Run | None, shows_last: bool
) -> Picture:
    """The player's grid, with one step or the mistakes marked."""
    before = Picture(puzzle.squares, grid_of(puzzle, digits))
    if faulty is not None:
        return before._replace(marks=_shaded([faulty]), caption="The shaded run has a mistake")
    if not found.steps:
        caption = "The red digits are wrong" if found.wrong else f"No hint: {found.status}"
        return before._replace(marks=dict.fromkeys(found.wrong, "wrong"), caption=caption)
    steps = found.steps if shows_last else found.steps[:1]
    pencil, step = PencilMarks(puzzle, digits), steps[-1]
    grid = [list(line) for line in before.solution or ()]
    for each in steps:
        grid[each.row - 1][each.col - 1] = each.digit
    for each in steps[:-1]:
        pencil.place(each)
    goal = (step.row, step.col)
    opening = f"{cell_name(goal)} is {step.digit}" if step.digit else f"Look at {cell_name(goal)}"
    return before._replace(
        solution=tuple(map(tuple, grid)),
        marks=_shaded(step.runs) | {goal: "goal"},
        pencil=pencil.of_step(step),
        caption=f"{opening}, by {LADDER[step.technique].idea}, from the shaded runs",
    )


def _shaded(runs: Iterable[Run]) -> dict[Cell, Mark]:
    return {cell: "used" for run in runs for cell in (run.clue_cell, *run.cells)}


def _why_unknown(budget: Budget) -> str:
    return f"{str(budget.error()).capitalize()}."
