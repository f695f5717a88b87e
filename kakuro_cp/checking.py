"""Is the puzzle unique? If not, where is it ambiguous, or which clue is wrong?"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple

from kakuro_cp.budget import Budget
from kakuro_cp.combinations import DIGITS, bit
from kakuro_cp.conflicts import Diagnosis
from kakuro_cp.dfs import Adaptive
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.parts import connected_parts, isolate
from kakuro_cp.puzzle import Cell, Direction, Grid, Puzzle, Run
from kakuro_cp.rules import evident_contradiction, verified_grid

DEFAULT_SECONDS = 30.0
_LOOKALIKE_DIGITS = {
    frozenset(pair) for pair in ("06", "08", "09", "17", "27", "35", "38", "49", "68")
}


class Ambiguity(NamedTuple):
    row: int
    col: int
    digits: tuple[int, ...]


class Given(NamedTuple):
    row: int
    col: int
    digit: int


class Repair(NamedTuple):
    """One changed clue that makes the puzzle solvable."""

    row: int
    col: int
    direction: Direction
    clue: int
    should_be: int
    unique: bool


@dataclass(frozen=True)
class Check:
    """What was proved about a puzzle. Lists may be cut short by time unless it is `complete`.

    With several solutions, `ambiguous` has every cell that varies, and `givens` would leave only
    `solution`. With none, `conflict` is a minimal set of clues that cannot hold along with
    `conflict_givens`, and `drop` has the fewest clues to remove when there are no `repairs`.
    """

    puzzle: Puzzle
    status: Literal["unique", "multiple", "unsolvable", "unknown"]
    solution: Grid | None = None
    ambiguous: tuple[Ambiguity, ...] = ()
    givens: tuple[Given, ...] = ()
    reason: str | None = None
    conflict: tuple[Run, ...] = ()
    conflict_givens: tuple[Given, ...] = ()
    repairs: tuple[Repair, ...] = ()
    drop: tuple[Run, ...] = ()
    complete: bool = True

    def _repr_svg_(self) -> str | None:
        from kakuro_cp.rendering import notebook_svg

        return notebook_svg(self)


class _Stages:
    """Shares the time among the stages of a check, and remembers whether any ran out."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.complete = True

    @contextmanager
    def stage(self, share: float) -> Iterator[Budget]:
        try:
            yield self._budget.share(share)
        except TimeLimitError:
            self.complete = False


def check(puzzle: Puzzle, *, time_limit: float | None = DEFAULT_SECONDS) -> Check:
    """Prove the puzzle unique, or say where it is ambiguous, or why it has no solution."""
    stages = _Stages(Budget(time_limit))
    found: list[list[int]] = []
    with stages.stage(1) as budget:
        found.extend(islice(Adaptive(puzzle, budget).solutions(), 2))
    grids = [verified_grid(puzzle, digits, "the DFS") for digits in found]
    if len(found) == 2:
        return _ambiguities(Check(puzzle, "multiple", grids[0]), found, stages)
    if found:
        status: Literal["unique", "unknown"] = "unique" if stages.complete else "unknown"
        return Check(puzzle, status, grids[0], complete=stages.complete)
    reason = evident_contradiction(puzzle)
    if not stages.complete and not reason:
        return Check(puzzle, "unknown", complete=False)
    return _diagnose(Check(puzzle, "unsolvable", reason=reason), stages)


def _ambiguities(report: Check, found: list[list[int]], stages: _Stages) -> Check:
    puzzle = report.puzzle
    masks = [bit(one) | bit(other) for one, other in zip(*found, strict=True)]
    with stages.stage(0.7) as budget:
        for index, digit in Adaptive(puzzle, budget).possible_digits():
            masks[index] |= bit(digit)
    chosen: list[int] = []
    with stages.stage(1) as budget:
        merit = [mask.bit_count() for mask in masks]
        for cells in Adaptive(puzzle, budget).distinguishing_cells(found[0], merit):
            chosen = cells
    varying = zip(puzzle.cells, masks, strict=True)
    return replace(
        report,
        ambiguous=tuple(Ambiguity(*cell, DIGITS[m]) for cell, m in varying if m.bit_count() > 1),
        givens=tuple(Given(*puzzle.cells[index], found[0][index]) for index in sorted(chosen)),
        complete=stages.complete,
    )


def _diagnose(report: Check, stages: _Stages) -> Check:
    broken: list[tuple[list[Run], Diagnosis]] = []
    rest_is_unique = True
    with stages.stage(0.5) as budget:
        for runs in connected_parts(report.puzzle):
            part = isolate(report.puzzle, runs)
            if not (found := Adaptive(part, budget).count_to_two()):
                broken.append((runs, Diagnosis(part)))
            rest_is_unique &= found < 2
    if not stages.complete or not broken:
        return replace(report, reason=report.reason or "the clues conflict", complete=False)

    runs, diagnosis = broken[0]
    repairs = []
    with stages.stage(0.6) as budget:
        diagnosis.localise(budget)
        for index, total, unique in diagnosis.repairs(budget) if len(broken) == 1 else ():
            run = runs[index]
            clue = run.clue or 0
            repairs.append(Repair(*run[:3], clue, total, unique and rest_is_unique))
    beyond_one_change = stages.complete and not repairs
    givens: list[Given] = []
    with stages.stage(0.5 if beyond_one_change else 1) as budget:
        diagnosis.minimise(budget)
        cells = _original_cells(runs)
        part = diagnosis.part
        givens = [Given(*cells[i], part.givens[i]) for i in diagnosis.givens_involved(budget)]
    drop: list[Run] = []
    if beyond_one_change:
        with stages.stage(1) as budget:
            drop = _fewest_to_drop(broken, budget)
    conflict = sorted(runs[index] for index in diagnosis.conflict)
    return replace(
        report,
        reason=report.reason or _conflict_reason(len(conflict), bool(givens)),
        conflict=tuple(conflict),
        conflict_givens=tuple(sorted(givens)),
        repairs=tuple(sorted(repairs, key=_likelihood)),
        drop=tuple(drop),
        complete=stages.complete,
    )


def _conflict_reason(clues: int, with_givens: bool) -> str:
    if clues == 0:
        return "the givens leave no way to keep the digits of each run different"
    subject = "one clue conflicts" if clues == 1 else f"{clues} clues conflict"
    return subject + (" with the givens" if with_givens else "")


def _original_cells(runs: list[Run]) -> list[Cell]:
    return [cell for run in runs if run.direction == "across" for cell in run.cells]


def _fewest_to_drop(broken: list[tuple[list[Run], Diagnosis]], budget: Budget) -> list[Run]:
    drop = []
    for runs, diagnosis in broken:
        diagnosis.localise(budget)
        diagnosis.minimise(budget)
        if (indices := diagnosis.fewest_to_drop(budget)) is None:
            return []
        drop += [runs[index] for index in indices]
    return sorted(drop)


def _likelihood(repair: Repair) -> tuple[bool, int, int, int]:
    return not repair.unique, slip_rank(repair.clue, repair.should_be), repair.row, repair.col


def slip_rank(typed: int, meant: int) -> int:
    """How unlikely it is to type one number for the other, from 0 to 3."""
    one, other = str(typed), str(meant)
    if len(one) != len(other):
        shorter, longer = sorted((one, other), key=len)
        return 2 if shorter in longer else 3
    changed = [(a, b) for a, b in zip(one, other, strict=True) if a != b]
    if len(changed) > 1:
        return 0 if one == other[::-1] else 3
    wrong, right = changed[0]
    is_near = abs(int(wrong) - int(right)) == 1 or frozenset(changed[0]) in _LOOKALIKE_DIGITS
    return 0 if is_near else 1
