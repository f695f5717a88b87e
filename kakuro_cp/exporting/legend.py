"""An export's title, and the few sentences that say how to read its model."""

import re
from collections.abc import Sequence

from kakuro_cp.cpsat.model import Model
from kakuro_cp.exporting.statements import Constraint

_NARROWED = "Each cell is an IntVar 1..9, cut to the digits in both its runs' can_mask."
_CELLS = {
    "plain": "Each cell is an IntVar 1..9.",
    "tables": _NARROWED,
    "boolean": f"{_NARROWED} A literal like r2c3_is5 is true if r2c3 holds a 5.",
}
_BY_RULE = {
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

_OWN = "A cell is an integer variable with a name like r2c3, for row 2 and column 3."

# What to say about the redundant constraints on a whole connected part of the grid. Each sentence
# is used if its key is a word in the name of one of those constraints.
_ON_A_PART = {
    "total": (
        "The across and the down clues of this part add up the same cells, but to different "
        "totals. Stating both lets the solver see at once that there is no solution."
    ),
    "balance": (
        "This part is dense, so it gets rules that only add speed. Each cell gives its digit to "
        "one across and one down run, so as many across runs as down runs hold each digit."
    ),
    "flags": (
        "Each run has the literals has1 to has9, which say whether it holds that digit. A table "
        "ties them to the digits that the run lacks."
    ),
}


def title(model: Model) -> str:
    """The heading of an export, with the grid's size and the encoding's name.

    A user chooses that name, so any character in it that could break a format is replaced.
    """
    encoding = re.sub(r"[^A-Za-z0-9.]+", "_", model.encoding.name)
    added = ", with added constraints" if model.is_extended else ""
    return f"Kakuro {model.puzzle.rows}x{model.puzzle.cols}, {encoding} encoding{added}"


def left_out(model: Model, strategies_kept: int = 0) -> list[str]:
    """A sentence on each kind of advice to the search that a format has had to leave out."""
    omitted = {
        "A search strategy": len(model.proto.search_strategy) > strategies_kept,
        "The solution hint": model.proto.has_solution_hint(),
    }
    ending = "is left out, since this format cannot hold it. It changes no solution."
    return [f"{what} {ending}" for what, is_omitted in omitted.items() if is_omitted]


def legend(model: Model, constraints: Sequence[Constraint]) -> list[str]:
    """Sentences that explain what this model has, and nothing that it lacks."""
    sentences = [_CELLS.get(model.encoding.name, _OWN)]
    if model.encoding.name in _CELLS:
        rules = {each.rule for each in constraints}
        sentences += [sentence for rule, sentence in _BY_RULE.items() if rule in rules]
    tabled = {each.subject for each in constraints if each.kind == "table"}
    if model.encoding.name == "tables" and any(run.name not in tabled for run in model.puzzle.runs):
        sentences.append(_NO_TABLE)
    return sentences


def about_a_part(model: Model, constraints: Sequence[Constraint]) -> str:
    """Why our encoding has these constraints on a whole part. Empty for any other constraints."""
    if model.encoding.is_own or not any(
        each.subject.startswith("part at ") for each in constraints
    ):
        return ""
    words = {word for each in constraints for word in each.rule.split()}
    return " ".join(sentence for word, sentence in _ON_A_PART.items() if word in words)
