"""Why a puzzle has no solution, worked out for each connected part of it that has none.

The stages go in the order that a person cares about: which digits or clues are wrong, what they
should be, and only then why.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kakuro_cp.cells import Run
from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.givens import Blame, blame_givens
from kakuro_cp.checking.pairs import Found, pairs_across, pairs_within, swaps_within
from kakuro_cp.checking.report import Check, Given, Pair, Repair, ranking
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.checking.stages import Stage, run_stages
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, isolate
from kakuro_cp.solving.portfolio import portfolio

SOME_CONFLICT = "the clues conflict"
MORE_REPAIRS = "other changes may help too, but take long to find; --json tries them all"
_MOST_PAIRS = 50
# The text report shows a conflict of at most this many clues. It does not try to minimise one that
# is far larger, nor for long.
READABLE_CLUES = 12
_MOST_CLUES_TO_SHRINK = 3 * READABLE_CLUES
_TURNS_TO_SHRINK = 200
# The text report spends at most this many turns, about a second, on findings that it can do
# without.
_TURNS_TO_WAIT = 800


class _Broken(NamedTuple):
    """An unsolvable part of the puzzle.

    `runs` are its runs, with their places in the whole grid.
    """

    runs: list[Run]
    part: BrokenPart


def with_diagnosis(report: Check, budget: Budget, to_read: bool) -> Check:
    """The report of an unsolvable puzzle, with its causes and repairs added.

    `to_read` asks for the text report, in which slow stages are cut short, and a long conflict is
    left out.
    """
    try:
        diagnosis = _Diagnosis(report.puzzle, budget)
    except TimeLimitError:
        return replace(report, reason=report.reason or SOME_CONFLICT, complete=False)
    if to_read:
        later = (diagnosis.find_drop, diagnosis.pair_up, diagnosis.explain_if_short)
        stages = [diagnosis.mend_briefly, *map(diagnosis.briefly, later)]
    else:
        stages = [diagnosis.mend, diagnosis.find_drop, diagnosis.pair_up, diagnosis.explain]
    complete = run_stages(budget, diagnosis.blame, *stages)
    return diagnosis.added_to(replace(report, complete=complete), to_read)


class _Diagnosis:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._puzzle = puzzle
        self._broken: list[_Broken] = []
        self._rest_is_unique = True
        parts = connected_parts(puzzle)
        for runs in parts:
            part = isolate(puzzle, runs)
            found = portfolio(part, budget).count_to_two() if len(parts) > 1 else 0
            if not found:
                self._broken.append(_Broken(runs, BrokenPart(part)))
                self._broken[-1].part.localise(budget)
            self._rest_is_unique &= found < 2
        self._first = self._broken[0]
        self._is_one_part = len(self._broken) == 1
        self._blamed: Blame | None = None
        self._drop: list[Run] = []
        self._pairs: set[Pair] = set()
        self._is_explained = False
        self._has_all_repairs = False
        self._turns_left: float = _TURNS_TO_WAIT

    def briefly(self, stage: Stage) -> Stage:
        """Wrap a stage so that it stops once the text report's allowance of work is used up."""

        def brief_stage(budget: Budget) -> None:
            allowance = WorkBudget(budget, self._turns_left)
            with suppress(WorkLimitError):
                stage(allowance)
            self._turns_left = allowance.turns

        return brief_stage

    def blame(self, budget: Budget) -> None:
        self._blamed = blame_givens(self._puzzle, budget)

    def mend(self, budget: Budget) -> None:
        if self._is_one_part:
            for found in swaps_within(self._first.part, budget):
                self._add_pair(found)
            self._first.part.find_repairs(budget)
        self._has_all_repairs = True

    def mend_briefly(self, budget: Budget) -> None:
        """Look for single changes within the text report's allowance, with two exceptions.

        If every run is clued, the across and down totals must agree. That leaves each clue only one
        other sum to try, so all are tried. Otherwise the search goes past the allowance until it
        has one repair.
        """
        self.briefly(self.mend)(budget)
        if not self._has_all_repairs and self._first.part.is_fully_clued:
            self.mend(budget)
        turns = _TURNS_TO_WAIT / 4
        while not self._has_all_repairs and not self._repairs():
            with suppress(WorkLimitError):
                self.mend(WorkBudget(budget, turns))
            turns *= 2

    def find_drop(self, budget: Budget) -> None:
        if not self._repairs():
            self._drop = self._fewest_to_drop(budget)

    def pair_up(self, budget: Budget) -> None:
        """Look for two mistyped clues, unless a likely change already gives a unique solution."""
        likely = [each for each in self._repairs() if not slip_rank(each.clue, each.should_be)]
        is_settled = any(each.unique for each in likely) or any(each.unique for each in self._pairs)
        if self._blamed or is_settled or max(len(self._broken), len(self._drop)) > 2:
            return
        first, last = self._first.part, self._broken[-1].part
        pairs = pairs_within(first, budget) if last is first else pairs_across(first, last, budget)
        for found in pairs:
            self._add_pair(found)

    def explain(self, budget: Budget) -> None:
        self._first.part.minimise(budget)
        self._first.part.find_givens_involved(budget)
        self._is_explained = True

    def explain_if_short(self, budget: Budget) -> None:
        names_a_digit = self._blamed is not None and not self._blamed.together
        if not names_a_digit and len(self._first.part.conflict) <= _MOST_CLUES_TO_SHRINK:
            self.explain(WorkBudget(budget, _TURNS_TO_SHRINK))

    def added_to(self, report: Check, to_read: bool) -> Check:
        runs, part = self._first
        cells = [cell for run in runs if run.direction == "across" for cell in run.cells]
        givens = {Given(*cells[i], part.part.givens[i]): mends for i, mends in part.givens.items()}
        conflict, conflict_givens = sorted(runs[index] for index in part.conflict), sorted(givens)
        reason = _conflict_reason(len(conflict), bool(givens))
        if to_read and not (self._is_explained and len(conflict) <= READABLE_CLUES):
            conflict, conflict_givens, reason = [], [], SOME_CONFLICT
        blamed, unlikeliness = self._blamed, ranking(self._puzzle)
        pairs = sorted(self._pairs, key=lambda pair: unlikeliness(pair.changes))
        suspects = [given for given, mends in givens.items() if mends and self._is_one_part]
        is_cut_short = report.complete and not self._has_all_repairs
        return replace(
            report,
            notes=(*report.notes, MORE_REPAIRS) if is_cut_short else report.notes,
            reason=blamed.reason if blamed else report.reason or reason,
            conflict=tuple(conflict),
            conflict_givens=tuple(conflict_givens),
            repairs=tuple(sorted(self._repairs(), key=lambda each: unlikeliness([each]))),
            drop=tuple(self._drop),
            suspect_givens=tuple(sorted(suspects)),
            wrong_givens=blamed.givens if blamed and not blamed.together else (),
            pairs=tuple(pairs[:_MOST_PAIRS]),
        )

    def _repair(self, broken: _Broken, change: Change, unique: bool) -> Repair:
        return Repair.of(broken.runs[change.run], change.total, unique and self._rest_is_unique)

    def _repairs(self) -> list[Repair]:
        found = self._first.part.repairs if self._is_one_part else {}
        return [self._repair(self._first, change, unique) for change, unique in found.items()]

    def _add_pair(self, found: Found) -> None:
        one, other, unique = found
        first = self._repair(self._first, one, unique)
        early, late = sorted([first, self._repair(self._broken[-1], other, unique)])
        self._pairs.add(Pair((early, late), first.unique))

    def _fewest_to_drop(self, budget: Budget) -> list[Run]:
        drop = []
        for runs, part in self._broken:
            if (indices := part.fewest_to_drop(budget)) is None:
                return []
            drop += [runs[index] for index in indices]
        return sorted(drop)


def _conflict_reason(clues: int, with_givens: bool) -> str:
    if clues == 0:
        return "the givens leave no way to keep the digits of each run different"
    subject = "one clue conflicts" if clues == 1 else f"{clues} clues conflict"
    return subject + (" with the givens" if with_givens else "")
