"""Works back from a placement to the few deductions that a hint needs to explain it.

To place a digit, a hint must give a reason for removing each other candidate of the cell. Those
removals are *owed*. The one that was deduced last is *paid* with its deduction, which in turn needs
some earlier removals, and these are then owed. That repeats until all that is owed follows from the
runs' digit sets alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kakuro_cp.cells import DIGITS, bit
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic import phrases
from kakuro_cp.logic.lookahead import Causes
from kakuro_cp.logic.state import Deduction, Marks

# To choose between two deductions, we estimate the words that each would still need: so many for
# each cell that digit sets narrow, and so many for each round of earlier deductions.
_WORDS_FOR_DIGIT_SETS, _WORDS_A_ROUND = 10, 20


class Claim(NamedTuple):
    """The part of a deduction that a hint uses: that one `cell` has `lost` these digits."""

    deduction: Deduction
    cell: int
    lost: int


class Proof(NamedTuple):
    """The reasoning of one hint.

    `by_digit_sets` maps each cell to the digits that it loses because its runs' digit sets lack
    them. Those removals come first, and the `claims` then follow in order.
    """

    by_digit_sets: dict[int, int]
    claims: list[Claim]


class _Payment(NamedTuple):
    claim: Claim
    owed: dict[int, int]


class Explainer:
    """`shown` has each cell's candidates with only the digits placed in its runs removed."""

    def __init__(self, shown: Marks, causes: Causes, budget: Budget) -> None:
        self._shown = shown
        self._trial = shown.copy()
        self._causes = causes
        self._budget = budget

    def proof(self, goal: int, digit: int, to_the_digit: bool) -> Proof:
        """The reasoning that leaves only `digit` in the cell `goal`.

        With `to_the_digit`, each removed digit is tested on its own, and left out if it is not
        needed. Otherwise the proof may have spare removals, but is quicker to find, and good enough
        for comparing the lengths of hints.
        """
        owed = {goal: self._shown.candidates[goal] & ~bit(digit)}
        claims = []
        while debts := list(self._deduced(owed)):
            self._budget.check()
            _, cell, digit = max(debts)
            cause = self._causes[cell][digit]
            payments = [
                self._pay(deduction, cell, cause.round, owed, to_the_digit)
                for deduction in cause.deductions
            ]
            claim, owed = min(payments, key=self._length) if payments[1:] else payments[0]
            claims.append(claim)
        return Proof({cell: mask for cell, mask in owed.items() if mask}, claims[::-1])

    def _deduced(self, owed: dict[int, int]) -> Iterator[tuple[int, int, int]]:
        """Yield the round, cell and digit of each owed removal that needs more than digit sets."""
        for cell, mask in owed.items():
            for digit, cause in self._causes[cell].items():
                if mask & bit(digit):
                    yield cause.round, cell, digit

    def _length(self, payment: _Payment) -> int:
        deduction, cell, lost = payment.claim
        rounds = {cell: number for number, cell, _ in sorted(self._deduced(payment.owed))}
        cells = sum(map(bool, payment.owed.values()))
        later = _WORDS_A_ROUND * sum(rounds.values()) + _WORDS_FOR_DIGIT_SETS * cells
        return phrases.length(deduction.reason(cell, lost)) + later

    def _pay(
        self, deduction: Deduction, cell: int, number: int, owed: dict[int, int], to_the_digit: bool
    ) -> _Payment:
        """Explain the cell's removal with this deduction, and work out what is owed after that.

        It starts from the candidates that the deduction saw in its round `number`. It then puts
        back each removed candidate without which the deduction still holds. The removals that must
        stay are owed.
        """
        trial, shown = self._trial.candidates, self._shown.candidates
        cells = {*deduction.reads, cell}
        for each in cells:
            trial[each] = self._before(number, each)
        claim = Claim(deduction, cell, deduction.removals[cell] & owed[cell])
        claim = self._with_returned(claim, cell, owed[cell])
        spare = {each: shown[each] & ~owed.get(each, 0) for each in sorted(cells)}
        for each, mask in self._dearest_first(spare):
            claim = self._with_returned(claim, each, mask & spare[each])
        claim = claim._replace(lost=claim.deduction.removals[cell] & owed[cell])
        if to_the_digit:
            for each, mask in spare.items():
                for digit in DIGITS[mask & ~trial[each]]:
                    claim = self._with_returned(claim, each, bit(digit))
        left = owed | {cell: owed[cell] & ~claim.lost}
        for each in cells:
            left[each] = left.get(each, 0) | shown[each] & ~trial[each]
        return _Payment(claim, left)

    def _before(self, number: int, cell: int) -> int:
        """The cell's candidates at the start of this round."""
        causes = self._causes[cell].items()
        gone = sum(bit(digit) for digit, cause in causes if cause.round < number)
        across, down = map(self._shown.allowed_by, self._shown.crossing[cell])
        return across & down & ~gone

    def _dearest_first(self, spare: dict[int, int]) -> Iterator[tuple[int, int]]:
        """Yield masks of removed candidates to try putting back, the longest to explain first."""
        for _, cell, digit in sorted(self._deduced(spare), reverse=True):
            yield cell, bit(digit)
        yield from spare.items()
        for cell in spare:
            if spare[cell] & ~self._trial.candidates[cell]:
                for run in self._shown.crossing[cell]:
                    yield cell, self._shown.allowed_by(run) & ~self._deduced_mask(cell)

    def _deduced_mask(self, cell: int) -> int:
        return sum(map(bit, self._causes[cell]))

    def _with_returned(self, claim: Claim, cell: int, mask: int) -> Claim:
        """Put these candidates back into the cell, unless the claim would then no longer hold."""
        trial = self._trial.candidates
        before = trial[cell]
        if not mask & ~before:
            return claim
        trial[cell] |= mask
        if (again := redone(claim, self._trial)) is not None:
            return claim._replace(deduction=again)
        trial[cell] = before
        return claim


def redone(claim: Claim, marks: Marks) -> Deduction | None:
    """Repeat the claim's deduction on other marks.

    None if it no longer removes the claim's digits.
    """
    # The same technique might also succeed through other cells of the run. That does not count,
    # because the hint has not explained their candidates.
    known = {*claim.deduction.reads, claim.cell}
    for again in claim.deduction.again(marks):
        if not claim.lost & ~again.removals.get(claim.cell, 0) and known.issuperset(again.reads):
            return again
    return None
