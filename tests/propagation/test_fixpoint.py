from kakuro_cp.propagation.arrangements import supported
from kakuro_cp.propagation.fixpoint import Propagator
from kakuro_cp.puzzle import starting_masks
from kakuro_cp.puzzle.parts import crossing_runs
from tests.support import puzzles


def test_it_ends_where_no_run_can_remove_more():
    for puzzle, _ in puzzles.small_cases(lambda count: count > 0):
        start = starting_masks(puzzle)
        masks = start.copy()
        propagator = Propagator(puzzle.runs, crossing_runs(puzzle), supported)
        for _, narrowed in propagator.revisions(start, range(len(puzzle.runs))):
            for cell, mask in narrowed.items():
                masks[cell] = mask
        assert start == starting_masks(puzzle)
        for run in puzzle.runs:
            held = tuple(masks[cell] for cell in run.indices)
            assert supported(run.clue, held) == held
