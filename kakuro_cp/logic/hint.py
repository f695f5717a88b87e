"""Hints for a player: the next placement and its reasons, or the mistake that comes first."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from kakuro_cp.budget import Budget
from kakuro_cp.cells import ALL_DIGITS, DIGITS, Cell, cell_name
from kakuro_cp.checking.verify import Verdict, judge_entries
from kakuro_cp.combinations import can_mask
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.logic import phrases
from kakuro_cp.logic.explain import Explained, explained_placements
from kakuro_cp.logic.ladder import RANK
from kakuro_cp.logic.state import Deduction, Marks
from kakuro_cp.puzzle import Answer, Puzzle, answer_digits, require_puzzle
from kakuro_cp.rules import broken_rules, evident_contradiction


@dataclass(frozen=True, slots=True)
class Elimination:
    """Candidates that one technique removes: pairs of a cell and its lost digits."""

    technique: str
    removed: tuple[tuple[Cell, tuple[int, ...]], ...]
    text: str


@dataclass(frozen=True, slots=True)
class Step:
    """A placement. `technique` is the hardest among the eliminations that it needs."""

    row: int
    col: int
    digit: int
    technique: str
    text: str
    eliminations: tuple[Elimination, ...]


@dataclass(frozen=True, slots=True)
class Hint:
    """`steps` are deductions. `message` is everything else, and may rest on a search.

    The status is `hint` (there is a step, and more to do after it), `solved` (the steps, if any,
    fill the grid), `mistake` (in the cells `wrong`), `stuck`, `unsolvable` or `unknown`.
    """

    status: Literal["hint", "solved", "mistake", "stuck", "unsolvable", "unknown"]
    steps: tuple[Step, ...] = ()
    message: str | None = None
    wrong: tuple[Cell, ...] = ()


def hint(
    puzzle: Puzzle,
    progress: Answer | None = None,
    *,
    all_steps: bool = False,
    time_limit: float | None = None,
) -> Hint:
    """The easiest next placement after the player's `progress`, or all that remain."""
    require_puzzle(puzzle)
    budget = Budget(time_limit)
    digits = list(puzzle.givens) if progress is None else answer_digits(puzzle, progress)
    steps: list[Step] = []
    try:
        if obstacle := _obstacle(puzzle, digits, budget):
            return obstacle
        marks = Marks(puzzle, digits)
        steps.extend(islice(_steps(marks, budget), None if all_steps else 1))
        if len(steps) == digits.count(0):
            return Hint("solved", tuple(steps), None if steps else "The puzzle is solved.")
        if steps and not all_steps:
            return Hint("hint", tuple(steps))
        several = Adaptive(puzzle, budget, givens=dict(enumerate(digits))).count_to_two() == 2
    except TimeLimitError:
        return Hint("unknown", tuple(steps), "The time limit was reached.")
    why = "the puzzle has several solutions" if several else "what is left needs a deeper search"
    return Hint("stuck", tuple(steps), f"No technique makes progress: {why}.")


def _obstacle(puzzle: Puzzle, digits: list[int], budget: Budget) -> Hint | None:
    """The techniques assume a solution, so a search makes sure that there is one."""
    if Adaptive(puzzle, budget).first() is None:
        reason = evident_contradiction(puzzle) or "its clues conflict"
        return Hint("unsolvable", message=f"The puzzle has no solution: {reason}.")
    if tuple(digits) == puzzle.givens:
        return None
    broken = tuple(broken_rules(puzzle, digits))
    verdict = judge_entries(puzzle, digits, Verdict("invalid", 0, broken), budget)
    if verdict.status == "incomplete":
        return None
    if not verdict.complete:
        raise TimeLimitError("the time limit was reached")
    cells = verdict.wrong or verdict.incompatible
    entered = dict(zip(puzzle.cells, digits, strict=True))
    entries = phrases.listing(f"the {entered[cell]} in {cell_name(cell)}" for cell in cells)
    claim = f"no solution has {entries}" + (" together" if verdict.incompatible else "")
    lines = [f"Mistake: {fault}." for fault in broken]
    lines.append(f"Mistake, found by checking against the answer and not by deduction: {claim}.")
    return Hint("mistake", message="\n".join(lines), wrong=cells)


def _steps(marks: Marks, budget: Budget) -> Iterator[Step]:
    told = marks.copy()
    for explained in explained_placements(marks, budget):
        yield _step(told, explained)
        cell, digit = explained.placement
        told.placed[cell] = digit


def _step(marks: Marks, explained: Explained) -> Step:
    (cell, digit), deductions = explained
    eliminations = tuple(_elimination(marks, each) for each in deductions)
    hardest = max(["naked-single", *(each.technique for each in deductions)], key=RANK.__getitem__)
    text = f"{marks.name(cell)} is {digit}"
    if hardest == "naked-single":
        text += f": {_from_digit_sets(marks, cell, [each.runs[0] for each in deductions])}."
    else:
        text += f" ({hardest.replace('what-if', 'what-if chain')}):"
        text += "".join(f"\n  {each.text}" for each in eliminations)
    return Step(*marks.puzzle.cells[cell], digit, hardest, text, eliminations)


def _from_digit_sets(marks: Marks, cell: int, needed: list[int]) -> str:
    """Explain by the cell's own clues, without earlier pencil marks where they suffice."""

    def leaves_one(runs: list[int]) -> bool:
        mask = ALL_DIGITS
        for run in runs:
            rest = marks.rest(run)
            mask &= can_mask(len(rest.cells), rest.used, marks.runs[run].clue)
        return mask.bit_count() == 1

    across, down = marks.crossing[cell]
    enough = next(filter(leaves_one, ([across], [down], [across, down])), None)
    reasons = [
        phrases.what_is_left(marks.runs[run], marks.rest(run), located=False)
        for run in enough or needed
    ]
    if not enough:
        reasons.append("its other digits were ruled out earlier")
    return ", and ".join(reasons)


def _elimination(marks: Marks, deduction: Deduction) -> Elimination:
    outcomes = []
    for cell, mask in deduction.removals.items():
        marks.candidates[cell] &= ~mask
        if marks.candidates[cell].bit_count() <= mask.bit_count():
            outcomes.append(f"{marks.name(cell)} is {phrases.digits(marks.candidates[cell])}")
        else:
            outcomes.append(f"{marks.name(cell)} is not {phrases.digits(mask)}")
    reason = deduction.reason()
    opening = reason[0].upper() + reason[1:]
    removed = tuple((marks.puzzle.cells[c], DIGITS[m]) for c, m in deduction.removals.items())
    return Elimination(deduction.technique, removed, f"{opening}. So {'; '.join(outcomes)}.")
