"""The techniques that look at one run. Each yields only deductions that remove something."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from itertools import combinations
from operator import and_, or_

from kakuro_cp.arrangements import supported
from kakuro_cp.cells import ALL_DIGITS, DIGITS, bit
from kakuro_cp.combinations import can_mask
from kakuro_cp.logic import phrases
from kakuro_cp.logic.state import Deduction, Marks, Rest
from kakuro_cp.words import listing

Technique = Callable[[Marks, int], Iterator[Deduction]]


def _deduction(
    name: str,
    technique: Technique,
    run: int,
    reads: Sequence[int],
    removals: dict[int, int],
    reason: Callable[[], str],
) -> Deduction:
    return Deduction(name, (run,), reads, removals, reason, lambda marks: technique(marks, run))


def digit_sets(marks: Marks, run: int) -> Iterator[Deduction]:
    """A cell holds a digit of some set that completes its run."""
    rest = marks.rest(run)
    allowed = can_mask(len(rest.cells), rest.used, marks.runs[run].clue)
    if removals := marks.outside(rest.cells, allowed):
        reason = partial(phrases.what_is_left, marks.runs[run], rest)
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

    def reason(digit: int) -> str:
        return f"{phrases.what_is_left(marks.runs[run], rest)}, and the {digit} has one place left"

    for digit, removals in _only_places(marks, rest, allowed):
        because = partial(reason, digit)
        yield _deduction("hidden-single", hidden_single, run, rest.cells, removals, because)


def must_hold(marks: Marks, run: int) -> Iterator[Deduction]:
    """Every digit set of the run holds a digit, which has one place."""
    rest = marks.rest(run)

    def reason(digit: int) -> str:
        left = phrases.what_is_left(marks.runs[run], rest)
        return f"{left}, always with the {digit}, which has one place left"

    for digit, removals in _only_places(marks, rest, reduce(and_, rest.sets(), ALL_DIGITS)):
        yield _deduction("must-hold", must_hold, run, rest.cells, removals, partial(reason, digit))


def sum_pair(marks: Marks, run: int) -> Iterator[Deduction]:
    """Two cells are left, so each digit needs its complement in the other."""
    rest = marks.rest(run)
    if len(rest.cells) != 2 or rest.total is None:
        return

    def reason(other: int, mask: int) -> str:
        needs = f"{phrases.run_name(marks.runs[run])} needs {rest.total} from two cells"
        return f"{needs}, and {marks.name(other)} is {phrases.digits(mask)}"

    for cell, other in (rest.cells, rest.cells[::-1]):
        mask = marks.candidates[other]
        partners = [rest.total - digit for digit in DIGITS[mask] if 0 < rest.total - digit < 10]
        if removals := marks.outside([cell], sum(map(bit, partners))):
            yield _deduction(
                "sum-pair", sum_pair, run, [other], removals, partial(reason, other, mask)
            )


def _subsets(name: str, size: int) -> Technique:
    def technique(marks: Marks, run: int) -> Iterator[Deduction]:
        """Naked: some cells share as many digits. Hidden: needed digits share as many cells."""
        rest = marks.rest(run)
        if len(rest.cells) <= size:
            return

        def naked(cells: Sequence[int], mask: int) -> str:
            held = f"{phrases.cells(marks, cells)} take {phrases.digits(mask, 'and')} between them"
            return f"in {phrases.run_name(marks.runs[run])}, {held}"

        def hidden(cells: Sequence[int], mask: int) -> str:
            needs = f"{phrases.run_name(marks.runs[run])} must hold {phrases.digits(mask, 'and')}"
            return f"{needs}, which fit only {phrases.cells(marks, cells)}"

        few = [cell for cell in rest.cells if marks.candidates[cell].bit_count() <= size]
        for cells in combinations(few, size):
            mask = reduce(or_, [marks.candidates[cell] for cell in cells])
            others = [cell for cell in rest.cells if cell not in cells]
            if mask.bit_count() == size and (removals := marks.outside(others, ~mask)):
                yield _deduction(name, technique, run, cells, removals, partial(naked, cells, mask))
        for digits in combinations(DIGITS[reduce(and_, rest.sets(), ALL_DIGITS)], size):
            mask = sum(map(bit, digits))
            places = [cell for cell in rest.cells if marks.candidates[cell] & mask]
            if len(places) == size and (removals := marks.outside(places, mask)):
                reason = partial(hidden, places, mask)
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
    sets = rest.sets()
    viable = [each for each in sets if not each & ~present and all(each & mask for mask in masks)]

    def reason(digit: int = 0) -> str:
        causes: dict[str, None] = {}
        for each in sets:
            if missing := each & ~present:
                causes[f"no cell can take {DIGITS[missing][0]}"] = None
            elif each not in viable:
                cell, mask = next(p for p in zip(rest.cells, masks, strict=True) if not each & p[1])
                causes[f"{marks.name(cell)} is {phrases.digits(mask)}"] = None
        text = (
            f"{phrases.run_name(marks.runs[run])} can only be finished with {phrases.sums(viable)}"
        )
        text += f", since {listing(causes)}" if causes else ""
        return text + (f", and the {digit} has one place left" if digit else "")

    name = "crossed-out-sets"
    if removals := marks.outside(rest.cells, reduce(or_, viable, 0)):
        yield _deduction(name, crossed_out_sets, run, rest.cells, removals, reason)
    for digit, removals in _only_places(marks, rest, reduce(and_, viable, ALL_DIGITS)):
        yield _deduction(name, crossed_out_sets, run, rest.cells, removals, partial(reason, digit))


def arrangements(marks: Marks, run: int) -> Iterator[Deduction]:
    """A digit is out if the other cells' candidates cannot complete the run around it."""
    cells = marks.runs[run].indices
    masks = tuple([marks.candidates[cell] for cell in cells])
    kept = supported(marks.runs[run].clue, masks)
    if kept == masks:
        return

    def reason() -> str:
        state = " ".join(map(phrases.pencil_marks, masks))
        name, clue = phrases.run_name(marks.runs[run]), marks.runs[run].clue
        if clue is None:
            return f"{name} must be arranged from {state}"
        sets = [
            each
            for each in Rest(list(cells), 0, clue).sets()
            if supported(clue, tuple([mask & each for mask in masks]))[0]
        ]
        return f"{name} must be arranged from {state}, as {phrases.sums(sets)}"

    changes = zip(cells, masks, kept, strict=True)
    removals = {cell: mask & ~left for cell, mask, left in changes if mask != left}
    yield _deduction("arrangements", arrangements, run, cells, removals, reason)
