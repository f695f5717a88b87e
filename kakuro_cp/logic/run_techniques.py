"""The techniques that look at one run. Each yields only deductions that remove something."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import and_, or_

from kakuro_cp.cells import ALL_DIGITS, DIGITS, bit
from kakuro_cp.logic.run_reasons import RunReasons
from kakuro_cp.logic.state import Deduction, Marks, Rest
from kakuro_cp.propagation.arrangements import extreme_sets, supported
from kakuro_cp.propagation.can_mask import DIGIT_SUM, can_mask

Technique = Callable[[Marks, int], Iterator[Deduction]]


def _deduction(
    name: str,
    technique: Technique,
    run: int,
    reads: Sequence[int],
    removals: dict[int, int],
    reason: Callable[[int, int], str],
    is_placement: bool = False,
) -> Deduction:
    return Deduction(
        name, (run,), reads, removals, reason, lambda marks: technique(marks, run), is_placement
    )


def digit_sets(marks: Marks, run: int) -> Iterator[Deduction]:
    """A cell holds a digit of some set that completes its run."""
    rest = marks.rest(run)
    allowed = can_mask(len(rest.cells), rest.used, marks.runs[run].clue)
    if removals := marks.outside(rest.cells, allowed):
        reason = RunReasons(marks, run, rest).digit_sets
        yield _deduction("digit-sets", digit_sets, run, (), removals, reason)


def _only_places(marks: Marks, rest: Rest, required: int) -> Iterator[tuple[int, dict[int, int]]]:
    """Each required digit that just one cell can take, with that cell's other candidates."""
    for digit in DIGITS[required]:
        places = [cell for cell in rest.cells if marks.candidates[cell] & bit(digit)]
        if len(places) == 1 and (removals := marks.outside(places, bit(digit))):
            yield digit, removals


def hidden_single(marks: Marks, run: int) -> Iterator[Deduction]:
    """The run has one digit set, and one of its digits has one place."""
    rest = marks.rest(run)
    allowed = can_mask(len(rest.cells), rest.used, marks.runs[run].clue)
    if allowed.bit_count() != len(rest.cells):
        return
    for digit, removals in _only_places(marks, rest, allowed):
        reason = partial(RunReasons(marks, run, rest).only_place, digit)
        yield _deduction(
            "hidden-single", hidden_single, run, rest.cells, removals, reason, is_placement=True
        )


def must_hold(marks: Marks, run: int) -> Iterator[Deduction]:
    """Some digit is in every digit set of the run, and only one cell can take it."""
    rest = marks.rest(run)
    for digit, removals in _only_places(marks, rest, reduce(and_, rest.sets(), ALL_DIGITS)):
        reason = partial(RunReasons(marks, run, rest).only_place, digit)
        yield _deduction(
            "must-hold", must_hold, run, rest.cells, removals, reason, is_placement=True
        )


def sum_pair(marks: Marks, run: int) -> Iterator[Deduction]:
    """Two cells are left, so each digit needs its complement in the other."""
    rest = marks.rest(run)
    if len(rest.cells) != 2 or rest.total is None:
        return
    for cell, other in (rest.cells, rest.cells[::-1]):
        mask = marks.candidates[other]
        partners = [rest.total - digit for digit in DIGITS[mask] if 0 < rest.total - digit < 10]
        if removals := marks.outside([cell], sum(map(bit, partners))):
            reason = RunReasons(marks, run, rest).sum_pair
            yield _deduction("sum-pair", sum_pair, run, [other], removals, reason)


def high_low(marks: Marks, run: int) -> Iterator[Deduction]:
    """Bound a cell by the least and the most that the run's other cells can add up to."""
    rest = marks.rest(run)
    if len(rest.cells) < 3 or rest.total is None:
        return
    for cell in rest.cells:
        others = [other for other in rest.cells if other != cell]
        lowest, highest = extreme_sets(tuple([marks.candidates[other] for other in others]))
        digits = DIGITS[marks.candidates[cell]]
        too_high = [digit for digit in digits if digit + DIGIT_SUM[lowest] > rest.total]
        too_low = [digit for digit in digits if digit + DIGIT_SUM[highest] < rest.total]
        for lost, extreme, digit_set in ((too_high, "least", lowest), (too_low, "most", highest)):
            if lost:
                removals = {cell: sum(map(bit, lost))}
                reason = partial(RunReasons(marks, run, rest).bound, extreme, digit_set)
                yield _deduction("high-low", high_low, run, others, removals, reason)


def _subsets(name: str, size: int) -> Technique:
    def technique(marks: Marks, run: int) -> Iterator[Deduction]:
        """Naked and hidden subsets of `size` cells, which are Hall sets of the run's AllDifferent.

        Naked: n cells have only n digits between them, so the other cells lose those digits.
        Hidden: n digits that the run needs fit only n cells, so those cells lose all other digits.
        """
        rest = marks.rest(run)
        if len(rest.cells) <= size:
            return
        few = [cell for cell in rest.cells if marks.candidates[cell].bit_count() <= size]
        for cells in combinations(few, size):
            mask = reduce(or_, [marks.candidates[cell] for cell in cells])
            others = [cell for cell in rest.cells if cell not in cells]
            if mask.bit_count() == size and (removals := marks.outside(others, ~mask)):
                reason = partial(RunReasons(marks, run, rest).naked, cells, mask)
                yield _deduction(name, technique, run, cells, removals, reason)
        for digits in combinations(DIGITS[reduce(and_, rest.sets(), ALL_DIGITS)], size):
            mask = sum(map(bit, digits))
            places = [cell for cell in rest.cells if marks.candidates[cell] & mask]
            if len(places) == size and (removals := marks.outside(places, mask)):
                reason = partial(RunReasons(marks, run, rest).hidden, places, mask)
                yield _deduction(name, technique, run, rest.cells, removals, reason)

    return technique


pair = _subsets("pair", 2)
triple = _subsets("triple", 3)


def crossed_out_sets(marks: Marks, run: int) -> Iterator[Deduction]:
    """A digit set is out if it has nothing for some cell, or a digit that no cell can take."""
    rest = marks.rest(run)
    if rest.total is None or not rest.cells:
        return
    masks = [marks.candidates[cell] for cell in rest.cells]
    present = reduce(or_, masks)
    viable = [
        each for each in rest.sets() if not each & ~present and all(each & mask for mask in masks)
    ]
    name, sets_left = "crossed-out-sets", RunReasons(marks, run, rest).sets_left
    if removals := marks.outside(rest.cells, reduce(or_, viable, 0)):
        reason = partial(sets_left, masks, viable, 0)
        yield _deduction(name, crossed_out_sets, run, rest.cells, removals, reason)
    for digit, removals in _only_places(marks, rest, reduce(and_, viable, ALL_DIGITS)):
        reason = partial(sets_left, masks, viable, digit)
        yield _deduction(
            name, crossed_out_sets, run, rest.cells, removals, reason, is_placement=True
        )


def arrangements(marks: Marks, run: int) -> Iterator[Deduction]:
    """A digit is out if the other cells' candidates cannot complete the run around it."""
    cells = marks.runs[run].indices
    masks = tuple([marks.candidates[cell] for cell in cells])
    kept = supported(marks.runs[run].clue, masks)
    if kept == masks:
        return
    changes = zip(cells, masks, kept, strict=True)
    removals = {cell: mask & ~left for cell, mask, left in changes if mask != left}
    rest = marks.rest(run)
    held = dict(zip(cells, masks, strict=True))
    reason = partial(RunReasons(marks, run, rest).no_arrangement, held)
    yield _deduction("arrangements", arrangements, run, rest.cells, removals, reason)
