from kakuro_cp import Black, Puzzle
from kakuro_cp.cells import ALL_DIGITS
from kakuro_cp.cpsat.census import census
from kakuro_cp.cpsat.parameters import parameters
from kakuro_cp.cpsat.search import CpSatSearch
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import starting_masks
from tests.support import puzzles


def is_refuted(puzzle, candidates):
    model = census(puzzle, candidates)
    return CpSatSearch(model, Budget(), parameters("lean", None, 0, {})).first() is None


def test_it_never_refutes_a_puzzle_that_has_a_solution():
    for puzzle, _ in puzzles.small_cases(lambda count: count > 0)[:80]:
        assert not is_refuted(puzzle, starting_masks(puzzle))


def test_it_refutes_sums_that_agree_when_their_digits_cannot():
    # Across must be {1, 2} and {8, 9}. Down, 4 needs a 3 and 16 a 7.
    top = [Black(), Black(down=4), Black(down=16)]
    puzzle = Puzzle([top, [Black(across=3), 0, 0], [Black(across=17), 0, 0]])
    assert is_refuted(puzzle, [ALL_DIGITS] * 4)
