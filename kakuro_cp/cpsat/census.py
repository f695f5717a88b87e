"""The census: a relaxation that picks a digit set for each run, and ignores where its digits go.

The chosen sets must meet the *digit balance*: as many across runs as down runs hold each digit. If
no choice does, the puzzle has no solution. A full model has to find that out among all the
arrangements of the sets, which can take it many seconds.
"""

from ortools.sat.python.cp_model import CpModel

from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.cpsat.encodings.balance import add_digit_balance
from kakuro_cp.cpsat.encodings.literals import add_set_literals, holding_of
from kakuro_cp.cpsat.model import Model
from kakuro_cp.propagation.arrangements import holdable_sets
from kakuro_cp.puzzle import Puzzle


def census(puzzle: Puzzle, candidates: list[int]) -> Model:
    """Build the relaxed model, in which each run takes a digit set that its candidates allow.

    The model has no variables for cells. So if it has no solution, neither has the puzzle, but a
    solution of it proves nothing.
    """
    model = CpModel()
    holding = {}
    for run in puzzle.runs:
        sets = holdable_sets(run.clue, tuple(candidates[cell] for cell in run.indices))
        holding[run] = holding_of(add_set_literals(model, run, sets))
    add_digit_balance(model, holding)
    return Model(puzzle, Encoding("census"), model, cells={}, encoded=(0, 0))
