"""Finds which of a player's digits are wrong. Digits that are typed into a grid are its givens."""

from collections.abc import Sequence
from typing import NamedTuple

from kakuro_cp.cells import Cell, cell_name
from kakuro_cp.checking.report import Given, Repair
from kakuro_cp.checking.verify import Verdict, judge_entries
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, with_clues, without_givens
from kakuro_cp.puzzle.rules import broken_rules, evident_contradiction
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.wording.words import at_most, listing

_NAMED, _SUGGESTIONS_TRIED = 12, 20
_TURNS_TO_BLAME, _CELLS_PER_EXTRA_TURN = 400, 4


class Blame(NamedTuple):
    """A player's wrong digits.

    If `together`, no solution has all of them at once. Otherwise none of them is in any solution.
    """

    givens: tuple[Given, ...]
    together: bool

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(given.cell for given in self.givens)

    def named(self) -> list[str]:
        return [f"the {given.digit} in {cell_name(given.cell)}" for given in self.givens]

    @property
    def reason(self) -> str:
        named = at_most(_NAMED, self.named())
        listed = f"{listing(named)} together" if self.together else listing(named, "or")
        return f"the clues alone can be solved, but not with {listed}"


def blame_givens(puzzle: Puzzle, budget: Budget) -> Blame | None:
    """The givens that make this puzzle unsolvable, or None if its clues have no solution alone."""
    if not _is_solvable_without_givens(puzzle, budget):
        return None
    return _blame_all(puzzle, budget, is_exact=True)


def _is_solvable_without_givens(unsolvable: Puzzle, budget: Budget) -> bool:
    if not any(unsolvable.givens):
        return False
    return portfolio(without_givens(unsolvable), budget).first() is not None


def _blame_all(puzzle: Puzzle, budget: Budget, is_exact: bool) -> Blame | None:
    digits = list(puzzle.givens)
    return blame_entries(without_givens(puzzle), digits, budget, is_exact, is_disproved=True)


def blame_entries(
    puzzle: Puzzle,
    digits: list[int],
    budget: Budget,
    is_exact: bool = True,
    is_disproved: bool = False,
) -> Blame | None:
    """Which of these digits are wrong in a solvable puzzle, or None if a solution has them all.

    `is_disproved` says that the caller already knows that no solution has them all. Unless
    `is_exact`, long searches are skipped, so a wrong digit may be missed.
    """
    broken = tuple(broken_rules(puzzle, digits))
    if is_disproved:
        broken += ("they leave no solution",)
    verdict = judge_entries(puzzle, digits, Verdict("invalid", 0, broken), budget, is_exact)
    if verdict.status == "incomplete":
        return None
    if not verdict.complete:
        raise budget.error()
    held = dict(zip(puzzle.cells, digits, strict=True))
    cells = verdict.wrong or verdict.incompatible
    return Blame(tuple(Given(*cell, held[cell]) for cell in cells), not verdict.wrong)


def why_unsolvable(puzzle: Puzzle, budget: Budget) -> Blame | str:
    """The wrong givens of an unsolvable puzzle, or else the cause in words.

    It searches only briefly, because `check` is the command that explains in full.
    """
    turns = WorkBudget(budget, _TURNS_TO_BLAME + len(puzzle.cells) // _CELLS_PER_EXTRA_TURN)
    try:
        are_clues_sound = _is_solvable_without_givens(puzzle, turns)
    except WorkLimitError:
        return evident_contradiction(puzzle) or "its clues and givens cannot all hold"
    if are_clues_sound and (blame := _blame_all(puzzle, budget, is_exact=False)):
        return blame
    return evident_contradiction(puzzle) or "its clues conflict"


def note_on_both(
    typed: Puzzle, suggestions: Sequence[Sequence[Repair]], budget: Budget
) -> str | None:
    """A note for a puzzle that has both a wrong clue and wrong givens, or None.

    `suggestions` are the changes that would mend the clues alone. The note names the one that
    leaves the fewest givens wrong.
    """
    runs, options = {run.place: run for run in typed.runs}, []
    for place, changes in enumerate(suggestions[:_SUGGESTIONS_TRIED]):
        mended = with_clues(typed, {runs[each.place]: each.should_be for each in changes})
        if portfolio(mended, budget).first() is None and (blame := blame_givens(mended, budget)):
            options.append((len(blame.givens), place, blame))
    if not options:
        return None
    _, place, blame = min(options)
    slips = " and ".join(
        f"{runs[each.place].name} is {each.should_be}, not {each.clue}"
        for each in suggestions[place]
    )
    return f"a clue and the digits may both be wrong: if {slips}, {blame.reason}"
