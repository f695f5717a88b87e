"""A relaxation that only counts digits: which set does each run hold, wherever its digits go?

Each cell lies in one run of each direction, so as many across runs as down runs hold any digit.
If no choice of sets does that, there is no solution. Any full model has to find that among all the
arrangements of the sets, which on a dense grid can take it many seconds.
"""

from kakuro_cp.arrangements import holdable_sets
from kakuro_cp.budget import Budget
from kakuro_cp.cells import DIGITS
from kakuro_cp.cpsat.labels import Label, Part
from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.writer import ModelWriter
from kakuro_cp.puzzle import Puzzle


def census(puzzle: Puzzle, budget: Budget, candidates: list[int]) -> Model:
    """Its cells are free, so only "no solution" says anything about the puzzle."""
    writer = ModelWriter(puzzle, "census", budget)
    writer.cell_variables(candidates)
    # By digit, each literal that holds it: 1 for an across run, and -1 for a down run.
    signs: dict[int, dict[int, int]] = {}
    for run in puzzle.runs:
        sets = holdable_sets(run.clue, tuple(candidates[cell] for cell in run.indices))
        literals = [writer.literal(Label("run has set", run, held)) for held in sets]
        writer.exactly_one(Label("one digit set", run), literals)
        for held, literal in zip(sets, literals, strict=True):
            for digit in DIGITS[held]:
                signs.setdefault(digit, {})[literal] = 1 if run.direction == "across" else -1
    for digit, weights in signs.items():
        label = Label("balance", Part(puzzle.cells[0]), digit)
        writer.sum_equals(label, list(weights), 0, list(weights.values()))
    return writer.finish()
