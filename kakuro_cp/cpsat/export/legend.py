"""The few lines that say how to read a model, for the listing and the script."""

import textwrap
from collections.abc import Sequence

from kakuro_cp.cpsat.export.statements import Constraint
from kakuro_cp.cpsat.model import Model

_NARROWED = "Each cell is an IntVar 1..9, cut to the digits in both its runs' can_mask."
_CELLS = {
    "plain": "Each cell is an IntVar 1..9.",
    "tables": _NARROWED,
    "boolean": f"{_NARROWED} r2c3_is5 is true if r2c3 holds a 5.",
}
_BY_ROLE = {
    "all different": "A run's cells all differ, and add up to its clue.",
    "tuples": "A table of tuples lists each way to fill a run.",
    "left-out digits": (
        "Where tuples would be too many, the variables out1, out2, ... are the digits that the run "
        "leaves out, in rising order, and their table has a row for each digit set."
    ),
    "one digit set": (
        "A run has exactly one digit set, such as set589. Each digit is then in exactly one of its "
        "cells, unless that set leaves it out."
    ),
}
_NO_TABLE = "A run with no table has one digit set, or no clue, so its domains suffice."

BALANCE = (
    "This part is dense, so it gets rules that only add speed. Each cell gives its digit to one "
    "across and one down run, so as many across runs as down runs hold each digit."
)
FLAGS = (
    "Each of its runs has the literals has1 to has9, as nine more columns of its table, which say "
    "whether it holds that digit."
)
TOTALS = (
    "The across and the down clues of this part add up the same cells, but to different totals. "
    "Stating both lets the solver see at once that there is no solution."
)


def legend(model: Model, constraints: Sequence[Constraint], width: int) -> list[str]:
    """Lines on only what this model has."""
    roles = {each.label.role for each in constraints}
    sentences = [_CELLS[model.encoding]]
    sentences += [sentence for role, sentence in _BY_ROLE.items() if role in roles]
    tabled = {each.label.owner for each in constraints if each.kind == "table"}
    if model.encoding == "tables" and not tabled.issuperset(model.puzzle.runs):
        sentences.append(_NO_TABLE)
    wrapper = textwrap.TextWrapper(width, initial_indent="- ", subsequent_indent="  ")
    return [line for sentence in sentences for line in wrapper.wrap(sentence)]
