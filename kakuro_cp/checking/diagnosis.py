"""Why a puzzle has no solution, worked out for each connected part of it that has none.

The stages go in the order that a person cares about: which digits or clues are wrong, what they
should be, and only then why.
"""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from kakuro_cp.cells import Run
from kakuro_cp.checking.colours import wrong_colours
from kakuro_cp.checking.conflicts import BrokenPart, Change
from kakuro_cp.checking.givens import Blame, blame_givens
from kakuro_cp.checking.pairs import Found, pairs_across, pairs_within, swaps_within
from kakuro_cp.checking.report import Check, Given, Pair, Repair, WrongColour, ranking
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.checking.stages import run_stages
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import connected_parts, down_excess, isolate
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.wording.words import listing

_MOST_PAIRS = 50
# A person reads a conflict of at most this many clues. Unless a program asks for it, one that is
# far larger is not minimised, and no other for long.
READABLE_CLUES = 12
_MOST_CLUES_TO_SHRINK = 3 * READABLE_CLUES
_TURNS_TO_SHRINK = 200


class _Broken(NamedTuple):
    """An unsolvable part of the puzzle.

    `runs` are its runs, with their places in the whole grid.
    """

    runs: list[Run]
    part: BrokenPart


def with_diagnosis(report: Check, budget: Budget, any_conflict: bool) -> Check:
    """The report of an unsolvable puzzle, with its causes and repairs added.

    Without `any_conflict`, the conflict is left out unless it is short and quickly found.
    """
    try:
        found = _Diagnosis(report.puzzle, budget)
    except TimeLimitError:
        return replace(report, complete=False)
    explain = found.explain if any_conflict else found.explain_if_short
    stages = found.blame, found.recolour, found.mend, found.find_drop, found.pair_up, explain
    complete = run_stages(budget, *stages)
    return found.added_to(replace(report, complete=complete), any_conflict)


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
        self._colours: list[WrongColour] = []
        self._unclued: list[int] = []

    def blame(self, budget: Budget) -> None:
        self._blamed = blame_givens(self._puzzle, budget)

    def mend(self, budget: Budget) -> None:
        if self._is_one_part:
            for found in swaps_within(self._first.part, budget):
                self._add_pair(found)
            self._first.part.find_repairs(budget)

    def recolour(self, budget: Budget) -> None:
        """A cell's colour adds to no clue, so this cannot help if the totals differ."""
        runs, part = self._first
        if not down_excess(self._puzzle.runs) or not all(run.clue for run in self._puzzle.runs):
            suspects = [cell for index in part.conflict for cell in runs[index].cells]
            found = wrong_colours(self._puzzle, suspects, budget)
            self._colours = sorted(found, key=lambda each: (not each.unique, each))

    def find_drop(self, budget: Budget) -> None:
        if not self._repairs():
            self._drop = self._fewest_to_drop(budget)

    def pair_up(self, budget: Budget) -> None:
        """Look for two mistyped clues, unless a likely change already gives a unique solution."""
        likely = [each for each in self._repairs() if not slip_rank(each.clue, each.should_be)]
        known: list[Repair | Pair | WrongColour] = [*likely, *self._pairs, *self._colours]
        is_settled = any(each.unique for each in known)
        if self._blamed or is_settled or max(len(self._broken), len(self._drop)) > 2:
            return
        first, last = self._first.part, self._broken[-1].part
        pairs = pairs_within(first, budget) if last is first else pairs_across(first, last, budget)
        for found in pairs:
            self._add_pair(found)

    def explain(self, budget: Budget) -> None:
        self._first.part.minimise(budget)
        self._first.part.find_givens_involved(budget)
        self._unclued = self._first.part.unclued_runs_involved(budget)
        self._is_explained = True

    def explain_if_short(self, budget: Budget) -> None:
        names_a_digit = self._blamed is not None and not self._blamed.together
        if not names_a_digit and len(self._first.part.conflict) <= _MOST_CLUES_TO_SHRINK:
            with suppress(WorkLimitError):
                self.explain(WorkBudget(budget, _TURNS_TO_SHRINK))

    def added_to(self, report: Check, any_conflict: bool) -> Check:
        runs, part = self._first
        cells = [cell for run in runs if run.direction == "across" for cell in run.cells]
        givens = {Given(*cells[i], part.part.givens[i]): mends for i, mends in part.givens.items()}
        conflict = sorted(runs[index] for index in (*part.conflict, *self._unclued))
        conflict_givens = sorted(givens)
        reason: str | None = _conflict_reason(len(part.conflict), bool(givens), bool(self._unclued))
        if not any_conflict and not (self._is_explained and len(conflict) <= READABLE_CLUES):
            conflict, conflict_givens, reason = [], [], None
        blamed, unlikeliness = self._blamed, ranking(self._puzzle)
        pairs = sorted(self._pairs, key=lambda pair: unlikeliness(pair.changes))
        suspects = [given for given, mends in givens.items() if mends and self._is_one_part]
        return replace(
            report,
            wrong_colour=tuple(self._colours),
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


def _conflict_reason(clues: int, with_givens: bool, with_unclued: bool) -> str:
    if clues == 0:
        return "the givens leave no way to keep the digits of each run different"
    subject = "one clue conflicts" if clues == 1 else f"{clues} clues conflict"
    others = {"the givens": with_givens, "the rule against repeats in an unclued run": with_unclued}
    named = [words for words, is_needed in others.items() if is_needed]
    return f"{subject} with {listing(named)}" if named else subject
