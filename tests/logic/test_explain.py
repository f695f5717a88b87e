import kakuro_cp
from kakuro_cp.cells import mask_of
from kakuro_cp.logic.explain import Claim, redone
from kakuro_cp.logic.run_techniques import pair
from kakuro_cp.logic.state import Marks


def marks_of(candidates):
    cells = candidates.split()
    puzzle = kakuro_cp.Puzzle([[kakuro_cp.Black(), *[0] * len(cells)]])
    marks = Marks(puzzle, puzzle.givens)
    marks.candidates = [mask_of(map(int, cell)) for cell in cells]
    return marks


def test_a_claim_is_redone_only_from_the_cells_that_it_read():
    (deduction,) = pair(marks_of("12 12 3456 3456 17"), 0)
    claim = Claim(deduction, cell=4, lost=mask_of([1]))
    assert redone(claim, marks_of("12 12 345678 345678 17")) is not None
    assert redone(claim, marks_of("2345 2345 16 16 17")) is None
