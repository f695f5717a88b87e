"""A player's words for runs, digits and cells."""

from collections.abc import Iterable
from functools import reduce
from itertools import groupby
from operator import or_

from kakuro_cp.cells import ALL_DIGITS, DIGITS, Run
from kakuro_cp.logic.state import Marks, Rest
from kakuro_cp.words import listing

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_SETS_SPELT_OUT = 4


def digits(mask: int, word: str = "or") -> str:
    """Four or more digits in a row are a range, as in '1 to 6 or 9'."""
    items: list[object] = []
    for _, group in groupby(enumerate(DIGITS[mask]), lambda pair: pair[1] - pair[0]):
        row = [digit for _, digit in group]
        items += [f"{row[0]} to {row[-1]}"] if len(row) >= 4 else row
    return listing(items, word)


def pencil_marks(mask: int) -> str:
    return f"[{'any' if mask == ALL_DIGITS else ''.join(map(str, DIGITS[mask]))}]"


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


def what_is_left(run: Run, rest: Rest, located: bool = True) -> str:
    """As in '16 across in two cells is 7+9'."""
    if run.clue is None:
        name = run_name(run) if located else f"its {run.direction} run"
        facts = []
        if len(run.cells) == 9:
            facts.append("holds all nine digits")
        if rest.used:
            facts.append(f"already has {digits(rest.used, 'and')}")
        return f"{name} {listing(facts or ['can take any digit'])}"
    name = run_name(run) if located else f"{run.clue} {run.direction}"
    size, link = cell_count(len(rest.cells)), ""
    if not rest.used:
        name += f" in {size}"
    elif len(rest.cells) == 1:
        return f"{name} has {digits(rest.used, 'and')}, leaving {rest.total}"
    else:
        name += f" has {digits(rest.used, 'and')}, leaving {rest.total} in {size}"
        link = ", which"
    sets = rest.sets()
    if len(sets) <= _SETS_SPELT_OUT:
        return f"{name}{link} is {sums(sets)}"
    absent = ALL_DIGITS & ~reduce(or_, sets, rest.used)
    return f"{name}{link} never uses {digits(absent)}" if absent else name
