"""Is the puzzle unique? If not, where is it ambiguous, or which clue is wrong?"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Literal

from kakuro_cp.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.cells import DIGITS, Cell, bit
from kakuro_cp.checking.conflicts import Diagnosis
from kakuro_cp.checking.report import Ambiguity, Check, Given, Repair
from kakuro_cp.checking.slips import slip_rank, swap_note
from kakuro_cp.dfs import Adaptive
from kakuro_cp.dfs.thinning import Thinner
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.parts import connected_parts, isolate
from kakuro_cp.puzzle import Puzzle, Run, require_puzzle
from kakuro_cp.rules import evident_contradiction, verified_grid

_LEAST_SECONDS = 0.01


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

    def share(self, *jobs: Callable[[Budget], None]) -> None:
        """Run jobs that can carry on where they were cut short, until all are done or time is up."""
        waiting = list(jobs)
        while waiting:
            job = waiting.pop(0)
            try:
                job(self._budget.share(0.6 if waiting else 1))
            except TimeLimitError:
                if self._budget.remaining < _LEAST_SECONDS:
                    self.complete = False
                else:
                    waiting.append(job)


def check(puzzle: Puzzle, *, time_limit: float | None = DEFAULT_SECONDS) -> Check:
    """Prove the puzzle unique, or say where it is ambiguous, or why it has no solution."""
    require_puzzle(puzzle)
    whole = Budget(time_limit)
    stages = _Stages(whole)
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
    swap = swap_note(puzzle, whole.remaining / 10)
    notes = (swap,) if swap else ()
    return _diagnose(Check(puzzle, "unsolvable", reason=reason, notes=notes), stages)


def _ambiguities(report: Check, found: list[list[int]], stages: _Stages) -> Check:
    puzzle = report.puzzle
    masks = [bit(one) | bit(other) for one, other in zip(*found, strict=True)]
    prober, other = (Adaptive(puzzle, Budget()).prober(found[0]) for _ in range(2))
    thinner = Thinner(other, masks)
    stages.share(partial(prober.possible_digits, masks), thinner.thin_out)
    chosen = thinner.givens
    exactly_two = False
    # The first tests are cheap, and spare a loose grid the search.
    if len(chosen) == 1 and all(mask.bit_count() <= 2 for mask in masks):
        with stages.stage(1) as budget:
            exactly_two = len(list(islice(Adaptive(puzzle, budget).solutions(), 3))) == 2
    varying = zip(puzzle.cells, masks, strict=True)
    return replace(
        report,
        ambiguous=tuple(Ambiguity(*cell, DIGITS[m]) for cell, m in varying if m.bit_count() > 1),
        givens=tuple(Given(*puzzle.cells[index], found[0][index]) for index in sorted(chosen)),
        exactly_two=exactly_two,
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
    suspects: list[Given] = []
    with stages.stage(0.5 if beyond_one_change else 1) as budget:
        diagnosis.minimise(budget)
        cells = _original_cells(runs)
        part = diagnosis.part
        involved = {i: Given(*cells[i], part.givens[i]) for i in diagnosis.givens_involved(budget)}
        givens = list(involved.values())
        # A given without which there is a solution is in every conflict, so in this one.
        for index, given in involved.items() if len(broken) == 1 else ():
            if Adaptive(part, budget, givens={index: 0}).first() is not None:
                suspects.append(given)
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
        suspect_givens=tuple(sorted(suspects)),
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
