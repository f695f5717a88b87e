"""Players type their digits into the grid, where they become givens."""

from typing import NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.cells import cell_name
from kakuro_cp.checking.report import Given
from kakuro_cp.checking.verify import Verdict, judge_entries
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.puzzle import Puzzle, without_givens
from kakuro_cp.rules import broken_rules, evident_contradiction

_NAMED = 12


class Blame(NamedTuple):
    """Givens that no solution of the clues has: each alone, or else only `together`."""

    givens: tuple[Given, ...]
    together: bool

    @property
    def reason(self) -> str:
        named = [f"the {given.digit} in {cell_name(given[:2])}" for given in self.givens]
        if len(named) > _NAMED:
            named[_NAMED - 1 :] = [f"{len(named) - _NAMED + 1} more"]
        *first, last = named
        listed = f"{', '.join(first)} {'and' if self.together else 'or'} {last}" if first else last
        ending = " together" * self.together
        return f"the clues alone can be solved, but not with {listed}{ending}"


def blame_givens(puzzle: Puzzle, budget: Budget) -> Blame | None:
    """For an unsolvable puzzle. None if its clues have no solution even without the givens."""
    if not any(puzzle.givens) or Adaptive(bare := without_givens(puzzle), budget).first() is None:
        return None
    digits = list(puzzle.givens)
    broken = tuple(broken_rules(bare, digits))
    verdict = judge_entries(bare, digits, Verdict("invalid", 0, broken), budget)
    if not verdict.complete:
        raise TimeLimitError("the time limit was reached")
    held = dict(zip(puzzle.cells, digits, strict=True))
    cells = verdict.wrong or verdict.incompatible
    return Blame(tuple(Given(*cell, held[cell]) for cell in cells), not verdict.wrong)


def why_unsolvable(puzzle: Puzzle, budget: Budget) -> str:
    blame = blame_givens(puzzle, budget)
    return blame.reason if blame else evident_contradiction(puzzle) or "its clues conflict"
