"""A player's words for runs, digits and cells."""

from collections.abc import Iterable
from functools import cache, reduce
from itertools import groupby
from operator import or_

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run
from kakuro_cp.logic.state import Marks, Rest
from kakuro_cp.propagation.arrangements import extreme_sets
from kakuro_cp.propagation.can_mask import DIGIT_SUM
from kakuro_cp.wording.words import listing

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SETS_SPELT_OUT = 4


@cache
def digits(mask: int, word: str = "or") -> str:
    """The mask's digits in words, as in '1 to 6 or 9'. Four or more in a row become a range."""
    items: list[object] = []
    for _, group in groupby(enumerate(DIGITS[mask]), lambda pair: pair[1] - pair[0]):
        row = [digit for _, digit in group]
        items += [f"{row[0]} to {row[-1]}"] if len(row) >= 4 else row
    return listing(items, word)


def outcome(before: int, lost: int) -> str:
    """The shortest way to say what a cell is, once it has lost these candidates."""
    left = before & ~lost
    ways = [digits(left)]
    if DIGITS[lost][0] > DIGITS[left][-1]:
        ways.append(f"at most {DIGITS[left][-1]}")
    if DIGITS[lost][-1] < DIGITS[left][0]:
        ways.append(f"at least {DIGITS[left][0]}")
    ways.append(f"not {digits(lost)}")
    return min(ways, key=length)


def length(text: str) -> int:
    return len(text.split())


def a_digit(digit: int) -> str:
    return f"an {digit}" if digit == 8 else f"a {digit}"


def cells(marks: Marks, indices: Iterable[int]) -> str:
    return listing(map(marks.name, indices))


def run_name(run: Run) -> str:
    if run.clue is None:
        return f"the unclued {run.direction} run at r{run.cells[0][0]}c{run.cells[0][1]}"
    return f"{run.clue} {run.direction} at r{run.row}c{run.col}"


def sums(sets: Iterable[int]) -> str:
    return listing(("+".join(map(str, DIGITS[each])) for each in sets), "or")


def cell_count(count: int) -> str:
    return f"{NUMBERS[count]} cell{'s' if count > 1 else ''}"


def clue_name(run: Run) -> str:
    """A short name such as `16 across`, for a sentence that also names a cell of the run."""
    return f"the unclued {run.direction} run" if run.clue is None else f"{run.clue} {run.direction}"


def still_to_make(run: Run, rest: Rest) -> str:
    """As in '16 across in two cells', or '33 down leaves 9 in two cells'."""
    if rest.used and run.clue is not None:
        return f"{clue_name(run)} leaves {rest.total} in {cell_count(len(rest.cells))}"
    return f"{clue_name(run)} in {cell_count(len(run.cells))}"


def rest_of(run: Run, rest: Rest) -> str:
    """As in '16 across', or 'the last 9 of 33 down'."""
    if rest.used and run.clue is not None:
        return f"the last {rest.total} of {clue_name(run)}"
    return clue_name(run)


def why_not_filled(rest: Rest, masks: tuple[int, ...]) -> str:
    """Why the empty cells, with these candidates, cannot finish their run."""
    lowest, highest = extreme_sets(masks)
    if not lowest or rest.total is None:
        return "a digit would repeat"
    if DIGIT_SUM[lowest] > rest.total:
        return f"the least is {sums([lowest])}"
    if DIGIT_SUM[highest] < rest.total:
        return f"the most is {sums([highest])}"
    present = reduce(or_, masks)
    sets = [each for each in rest.sets() if not each & ~present]
    if not sets:
        return f"no set of {digits(present, 'and')} makes it"
    return f"{sums(sets)} will not fit" if len(sets) <= SETS_SPELT_OUT else "no set fits"


def what_is_left(run: Run, rest: Rest) -> str:
    """As in '16 across in two cells is 7+9'."""
    name = clue_name(run)
    if run.clue is None:
        return f"{name} has {digits(rest.used, 'and') if rest.used else 'no digit yet'}"
    size, link = cell_count(len(rest.cells)), ""
    if not rest.used:
        name += f" in {size}"
    elif len(rest.cells) == 1:
        return f"{name} has {digits(rest.used, 'and')}, leaving {rest.total}"
    else:
        name += f" has {digits(rest.used, 'and')}, leaving {rest.total} in {size}"
        link = ", which"
    sets = rest.sets()
    if len(sets) <= SETS_SPELT_OUT:
        return f"{name}{link} is {sums(sets)}"
    absent = ALL_DIGITS & ~reduce(or_, sets, rest.used)
    return f"{name}{link} never uses {digits(absent)}" if absent else name
