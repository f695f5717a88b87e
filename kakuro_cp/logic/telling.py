"""Puts a proof in words. Each line uses only the digits on the grid and the lines before it.

A *claim* is one step of the proof: that a cell loses some candidates by one technique.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from kakuro_cp.cells import ALL_DIGITS, DIGITS
from kakuro_cp.logic import phrases
from kakuro_cp.logic.explain import Claim, Proof, redone
from kakuro_cp.logic.ladder import LADDER, RANK
from kakuro_cp.logic.state import Marks
from kakuro_cp.logic.steps import Elimination, Step
from kakuro_cp.wording.words import listing

# The sentences of these techniques list the removed digits, so they mention only those that the
# hint needs.
_BY_THE_DIGIT = ("arrangements", "what-if")


class _Said(NamedTuple):
    """One statement of a hint: a `cell` has `lost` some of the candidates it had `before`."""

    technique: str
    runs: Sequence[int]
    reads: Sequence[int]
    reason: str
    cell: int
    lost: int
    before: int
    is_placement: bool = False

    @property
    def outcome(self) -> str:
        return phrases.outcome(self.before, self.lost)


def naked_single_reason(shown: Marks, cell: int) -> tuple[str, list[int]]:
    """Why the cell's two runs leave it one digit, in words, and which of the runs that mentions."""
    ways = []
    both = shown.crossing[cell]
    for run, other in (both, both[::-1]):
        rest, allowed = shown.rest(run), shown.allowed_by(run)
        reason = phrases.what_is_left(shown.runs[run], rest)
        if allowed.bit_count() == 1:
            ways.append((reason, [run]))
        elif (allowed & shown.candidates[cell]).bit_count() == 1:
            taken = phrases.digits(allowed & ~shown.candidates[cell], "and")
            crossing = f"{phrases.clue_name(shown.runs[other])} already has {taken}"
            ways.append((f"{reason}, and {crossing}", [run, other]))
    if not ways:
        reasons = (phrases.what_is_left(shown.runs[run], shown.rest(run)) for run in both)
        return ", and ".join(reasons), list(both)
    return min(ways, key=lambda way: phrases.length(way[0]))


def naked_single(shown: Marks, cell: int, digit: int) -> Step:
    reason, runs = naked_single_reason(shown, cell)
    place, used = shown.puzzle.cells[cell], tuple(shown.runs[run] for run in runs)
    others = tuple(other for other in DIGITS[ALL_DIGITS] if other != digit)
    claim = f"{shown.name(cell)} is {digit}"
    text = _sentence(f"{reason}, so {claim}")
    elimination = Elimination("digit-sets", ((place, others),), text, used)
    return Step(*place, digit, "naked-single", f"{claim}: {reason}.", (elimination,), used)


def told(shown: Marks, goal: int, digit: int, proof: Proof) -> Step:
    marks = shown.copy()
    said = _said_in_order(marks, proof)
    hardest = max((each.technique for each in said), key=RANK.__getitem__)
    lines = [f"{shown.name(goal)} is {digit}, by {LADDER[hardest].idea}:"]
    eliminations, met = [], set[int]()
    for is_digit_sets, neighbours in groupby(said, lambda each: each.technique == "digit-sets"):
        alike = list(neighbours)
        groups = _by_reason(alike) if is_digit_sets else _neighbours_by_reason(alike)
        clauses = [_clause(shown, group) for group in groups]
        sentences = [_joined(clauses)] if is_digit_sets else clauses
        lines += [f"  {_sentence(each)}" for each in sentences]
        for group, clause in zip(groups, clauses, strict=True):
            eliminations.append(_elimination(shown, group, _sentence(clause), met))
    # The runs of the hardest deductions are where to look first.
    by_interest = [each for each in said if each.technique == hardest] + said[::-1]
    runs = dict.fromkeys(shown.runs[run] for each in by_interest for run in each.runs)
    place = shown.puzzle.cells[goal]
    return Step(*place, digit, hardest, "\n".join(lines), tuple(eliminations), tuple(runs))


def _said_in_order(marks: Marks, proof: Proof) -> list[_Said]:
    """The proof's statements, in the order in which they are told.

    A cell may lose a candidate because no set of digits that completes its run has that digit. Such
    a loss is stated just before the first claim that needs it.
    """
    unsaid, said = dict(proof.by_digit_sets), []
    for claim in proof.claims:
        for cell in sorted({*claim.deduction.reads, claim.cell}.intersection(unsaid)):
            said.append(_by_digit_sets(marks, cell, unsaid.pop(cell)))
        if lost := claim.lost & marks.candidates[claim.cell]:
            said.append(_by_deduction(marks, claim._replace(lost=lost)))
    return said


def _by_digit_sets(marks: Marks, cell: int, used: int) -> _Said:
    both = marks.crossing[cell]
    enough = [[run] for run in both if not used & marks.allowed_by(run)] or [list(both)]
    ways = []
    for runs in enough:
        reason = ", ".join(phrases.still_to_make(marks.runs[run], marks.rest(run)) for run in runs)
        lost = marks.candidates[cell] & ~(marks.allowed_by(runs[0]) & marks.allowed_by(runs[-1]))
        ways += [(runs, reason, lost), (runs, reason, used)]
    before = marks.candidates[cell]
    said = (
        _Said("digit-sets", runs, (), reason, cell, lost, before) for runs, reason, lost in ways
    )
    return _shortest(marks, said)


def _by_deduction(marks: Marks, claim: Claim) -> _Said:
    """Word one claim.

    Earlier lines of the hint may have removed more candidates than the claim needs. So its
    deduction is repeated on the current marks, to make the wording fit what the reader has seen.
    """
    deduction, cell, used = claim
    deduction = redone(claim, marks) or deduction
    before = marks.candidates[cell]
    ways = (
        [used]
        if deduction.technique in _BY_THE_DIGIT
        else [deduction.removals[cell] & before, used]
    )
    technique, runs, reads = deduction.technique, deduction.runs, deduction.reads
    said = (
        _Said(
            technique,
            runs,
            reads,
            deduction.reason(cell, lost),
            cell,
            lost,
            before,
            deduction.is_placement,
        )
        for lost in ways
    )
    return _shortest(marks, said)


def _shortest(marks: Marks, ways: Iterable[_Said]) -> _Said:
    """Choose the wording with the fewest words, and remove its candidates from the marks."""
    chosen = min(ways, key=lambda way: phrases.length(way.reason) + phrases.length(way.outcome))
    marks.candidates[chosen.cell] &= ~chosen.lost
    return chosen


def _by_reason(said: Iterable[_Said]) -> list[list[_Said]]:
    groups: dict[object, list[_Said]] = {}
    for each in said:
        groups.setdefault((each.reason, *each.runs), []).append(each)
    return list(groups.values())


def _neighbours_by_reason(said: Iterable[_Said]) -> list[list[_Said]]:
    """Group consecutive statements that share a reason, and merge those about the same cell."""
    groups = []
    for _, neighbours in groupby(said, lambda each: (each.reason, *each.runs)):
        by_cell: dict[int, _Said] = {}
        for each in neighbours:
            earlier = by_cell.get(each.cell, each)
            by_cell[each.cell] = earlier._replace(lost=earlier.lost | each.lost)
        groups.append(list(by_cell.values()))
    return groups


def _clause(marks: Marks, group: list[_Said]) -> str:
    """One clause for several cells that lose candidates for the same reason."""
    alike: dict[str, list[int]] = {}
    for each in group:
        alike.setdefault(each.outcome, []).append(each.cell)
    outcomes = " and ".join(
        f"{phrases.cells(marks, cells)} {'are' if len(cells) > 1 else 'is'} {outcome}"
        for outcome, cells in alike.items()
    )
    technique, reason = group[0].technique, group[0].reason
    if technique == "digit-sets":
        return f"{outcomes} ({reason})"
    reason = reason.removesuffix(f", leaving {group[0].outcome}")
    # These reasons already end with their conclusion, so it is not said again.
    if group[0].is_placement or reason.endswith(f"that means {outcomes}"):
        return reason
    return (
        f"{reason}. So {outcomes}" if ";" in reason or "?" in reason else f"{reason}, so {outcomes}"
    )


def _joined(clauses: list[str]) -> str:
    return "; ".join(clauses) if len(clauses) > 2 else listing(clauses)


def _sentence(clause: str) -> str:
    """Add a capital and a full stop. A cell's name, such as r2c3, keeps its small letter."""
    is_cell = clause[1].isdigit()
    return f"{clause if is_cell else clause[0].upper() + clause[1:]}."


def _elimination(shown: Marks, group: list[_Said], text: str, met: set[int]) -> Elimination:
    """The record of one group of statements.

    `met` has the cells that the step has already mentioned, and is updated. A cell's first
    elimination also lists the digits that are placed in its runs.
    """
    places, removed = shown.puzzle.cells, []
    for each in group:
        placed_nearby = 0 if each.cell in met else ALL_DIGITS & ~shown.candidates[each.cell]
        removed.append((places[each.cell], DIGITS[each.lost | placed_nearby]))
        met.add(each.cell)
    runs = tuple(shown.runs[run] for run in group[0].runs)
    reads = tuple(sorted({places[cell] for each in group for cell in each.reads}))
    return Elimination(group[0].technique, tuple(removed), text, runs, reads)
