"""Why a technique on one run removes digits from a cell, in a player's words.

Each method takes the `cell` and the digits `lost` as its last arguments, so that a hint can word
only the part of a deduction that it uses.
"""

from collections.abc import Mapping, Sequence

from kakuro_cp.cells import DIGITS, Run
from kakuro_cp.logic import phrases
from kakuro_cp.logic.state import Marks, Rest
from kakuro_cp.propagation.can_mask import DIGIT_SUM
from kakuro_cp.wording.words import listing


class RunReasons:
    """The sentences about one run, as it stands."""

    def __init__(self, marks: Marks, run: int, rest: Rest) -> None:
        self._marks = marks
        self._run: Run = marks.runs[run]
        self._rest = rest

    def digit_sets(self, cell: int, lost: int) -> str:
        return phrases.still_to_make(self._run, self._rest)

    def only_place(self, digit: int, cell: int, lost: int) -> str:
        return f"{self._with_sets()} {self._needs(digit, cell)}"

    def sum_pair(self, cell: int, lost: int) -> str:
        both = phrases.cells(self._marks, self._rest.cells)
        return f"{both} make {phrases.rest_of(self._run, self._rest)}"

    def bound(self, extreme: str, digit_set: int, cell: int, lost: int) -> str:
        made = f"at {extreme} {DIGIT_SUM[digit_set]} ({phrases.sums([digit_set])})"
        whole = phrases.rest_of(self._run, self._rest)
        left = (self._rest.total or 0) - DIGIT_SUM[digit_set]
        bound = f"at {'most' if extreme == 'least' else 'least'} {left}"
        return f"of {whole}, {self._others(cell)} make {made}, leaving {bound}"

    def naked(self, cells: Sequence[int], mask: int, cell: int, lost: int) -> str:
        held = f"{phrases.cells(self._marks, cells)} take {phrases.digits(mask, 'and')}"
        return f"{held} between them"

    def hidden(self, cells: Sequence[int], mask: int, cell: int, lost: int) -> str:
        needs = f"{self._with_sets()} needs {phrases.digits(mask, 'and')}"
        return f"{needs}, which fit only {phrases.cells(self._marks, cells)}"

    def sets_left(
        self, masks: Sequence[int], viable: Sequence[int], digit: int, cell: int, lost: int
    ) -> str:
        """Say that only the `viable` digit sets fit the cells' candidates `masks`.

        If `digit` is not 0, also say that all of them hold it, and that only the cell can take it.
        """
        sets = self._rest.sets()
        # The sets that would spoil the conclusion: those without the digit, or with a lost one.
        spoilers = [each for each in sets if (digit not in DIGITS[each] if digit else each & lost)]
        whole = phrases.rest_of(self._run, self._rest)
        if not spoilers:
            text = f"{whole} is {phrases.sums(viable)}"
        elif len(viable) <= len(spoilers):
            crossed_out = [each for each in sets if each not in viable]
            text = f"as {self._causes(crossed_out, masks)}, {whole} is {phrases.sums(viable)}"
        else:
            text = f"as {self._causes(spoilers, masks)}, {whole} is not {phrases.sums(spoilers)}"
        if digit:
            text += f"; it {self._needs(digit, cell)}"
        return text

    def no_arrangement(self, held: Mapping[int, int], cell: int, lost: int) -> str:
        supposed = f"if {self._marks.name(cell)} were {phrases.digits(lost)}"
        others, total, run = self._others(cell), self._rest.total, phrases.clue_name(self._run)
        if total is None:
            return f"{supposed}, {others} of {run} could not all differ"
        missing = listing((total - digit for digit in DIGITS[lost]), "or")
        text = f"{supposed}, {others} could not add the missing {missing} to {run}"
        if lost.bit_count() > 1:
            return text
        cells = [other for other in self._rest.cells if other != cell]
        rest = Rest(cells, self._rest.used | lost, total - DIGIT_SUM[lost])
        masks = tuple(held[other] & ~lost for other in cells)
        return f"{text} ({phrases.why_not_filled(rest, masks)})"

    def _needs(self, digit: int, cell: int) -> str:
        return f"needs {phrases.a_digit(digit)}, and only {self._marks.name(cell)} can take it"

    def _with_sets(self) -> str:
        """The run, with its digit sets if there are few enough to be worth reading."""
        text = phrases.rest_of(self._run, self._rest)
        sets = self._rest.sets()
        if len(sets) <= phrases.SETS_SPELT_OUT:
            return f"{text} ({phrases.sums(sets)})"
        return f"{text}, in {phrases.cell_count(len(self._rest.cells))}, always"

    def _others(self, cell: int) -> str:
        others = [other for other in self._rest.cells if other != cell]
        if len(others) <= 2:
            return phrases.cells(self._marks, others)
        return f"the other {phrases.cell_count(len(others))}"

    def _causes(self, sets: Sequence[int], masks: Sequence[int]) -> str:
        return listing(dict.fromkeys(self._why_not(each, masks) for each in sets))

    def _why_not(self, digit_set: int, masks: Sequence[int]) -> str:
        for digit in DIGITS[digit_set]:
            if not any(digit in DIGITS[mask] for mask in masks):
                return f"no cell can take {digit}"
        held = zip(self._rest.cells, masks, strict=True)
        cell, mask = next((cell, mask) for cell, mask in held if not digit_set & mask)
        return f"{self._marks.name(cell)} is {phrases.digits(mask)}"
