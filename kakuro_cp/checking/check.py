"""Is the puzzle unique? If not, where is it ambiguous, or which clue is wrong?"""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from threading import Event

from kakuro_cp.checking.ambiguity import with_ambiguities
from kakuro_cp.checking.colours import wrong_colours
from kakuro_cp.checking.diagnosis import with_diagnosis
from kakuro_cp.checking.givens import note_on_both
from kakuro_cp.checking.report import Check
from kakuro_cp.checking.slips import shape_notes, swap_note
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.puzzle import Puzzle, require_puzzle, without_givens
from kakuro_cp.puzzle.rules import evident_contradiction, verified_grid
from kakuro_cp.solving.portfolio import portfolio


def check(
    puzzle: Puzzle, *, time_limit: float | None = DEFAULT_SECONDS, cancel: Event | None = None
) -> Check:
    """Prove the puzzle unique, or say where it is ambiguous, or why it has no solution."""
    require_puzzle(puzzle)
    return checked(puzzle, Budget(time_limit, cancel), any_conflict=True)


def checked(puzzle: Puzzle, budget: Budget, any_conflict: bool) -> Check:
    """As `check`. Without `any_conflict`, a conflict that is too long to read is not proved."""
    report = _verdict(puzzle, budget, any_conflict)
    return replace(report, notes=(*report.notes, *shape_notes(puzzle)))


def _verdict(puzzle: Puzzle, budget: Budget, any_conflict: bool) -> Check:
    found: list[list[int]] = []
    complete = False
    with suppress(TimeLimitError):
        found.extend(islice(portfolio(puzzle, budget).solutions(), 2))
        complete = True
    grids = [verified_grid(puzzle, digits, "the DFS") for digits in found]
    if len(found) == 2:
        differing = [
            cell for cell, one, other in zip(puzzle.cells, *found, strict=True) if one != other
        ]
        report = Check(puzzle, "multiple", grids[0])
        with suppress(TimeLimitError):
            flips = wrong_colours(puzzle, differing, budget.share(0.2))
            report = replace(report, wrong_colour=tuple(each for each in flips if each.unique))
        return with_ambiguities(report, found, budget)
    if found:
        return Check(puzzle, "unique" if complete else "unknown", grids[0], complete=complete)
    reason = evident_contradiction(puzzle)
    if not complete and not reason:
        return Check(puzzle, "unknown", complete=False)
    swap = swap_note(puzzle, budget.share(0.1), singly=False)
    notes = (swap,) if swap else ()
    report = with_diagnosis(
        Check(puzzle, "unsolvable", reason=reason, notes=notes), budget, any_conflict
    )
    if any(puzzle.givens) and not (report.repairs or report.wrong_givens):
        with suppress(TimeLimitError):
            return _with_both_at_fault(report, budget)
    return report


def _with_both_at_fault(report: Check, budget: Budget) -> Check:
    """Add a note if a clue is wrong, and mending it still leaves a wrong given."""
    bare = without_givens(report.puzzle)
    if portfolio(bare, budget).first() is not None:
        return report
    suggestions = with_diagnosis(
        Check(bare, "unsolvable"), budget.share(0.5), any_conflict=False
    ).suggestions()
    note = note_on_both(report.puzzle, suggestions, budget)
    return replace(report, notes=(*report.notes, note)) if note else report
