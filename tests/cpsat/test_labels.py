import pytest

import kakuro_cp
from kakuro_cp.cpsat.build import ENCODINGS
from kakuro_cp.cpsat.export.readback import Readback
from tests.support import puzzles


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_run_owns_only_constraints_over_its_own_variables(encoding):
    for puzzle in (puzzles.dense(7, 0), puzzles.loose(8, 1, unclued=0.2)):
        model = kakuro_cp.build_model(puzzle, encoding)
        readback = Readback(model)
        names = [each.name for each in readback.variables]
        assert names == [each.name for each in model.proto.variables]
        assert len(set(names)) == len(names)
        of_runs = [c for c in readback.constraints() if isinstance(c.label.owner, kakuro_cp.Run)]
        assert {each.label.owner for each in of_runs} >= {run for run in puzzle.runs if run.clue}
        for constraint in of_runs:
            run = constraint.label.owner
            assert {term.label.owner for term in constraint.terms} <= {run, *run.cells}


def test_a_name_like_ours_does_not_make_a_constraint_ours(example):
    built = kakuro_cp.build_model(example)
    built.model.add(built.cells[2, 3] > 5).with_name("answer: excluded")
    *_, added = Readback(built).constraints()
    assert added.is_added
