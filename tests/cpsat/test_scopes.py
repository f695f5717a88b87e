import pytest

import kakuro_cp
from kakuro_cp.cells import cell_name
from kakuro_cp.cpsat.encoding import ENCODINGS
from kakuro_cp.cpsat.encodings import tables
from kakuro_cp.cpsat.scopes import scopes
from kakuro_cp.exporting.readback import Readback
from kakuro_cp.limits.budget import Budget
from tests.support import puzzles


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_run_owns_only_constraints_over_its_own_variables(encoding):
    for puzzle in (puzzles.dense(7, 0), puzzles.loose(8, 1, unclued=0.2)):
        model = kakuro_cp.build_model(puzzle, encoding)
        readback = Readback(model)
        names = [each.name for each in readback.variables]
        assert names == [each.name for each in model.proto.variables]
        assert len(set(names)) == len(names)
        runs = {run.name: run for run in puzzle.runs}
        of_runs = [each for each in readback.constraints() if each.subject in runs]
        assert {each.subject for each in of_runs} >= {run.name for run in puzzle.runs if run.clue}
        for constraint in of_runs:
            run = runs[constraint.subject]
            for name in constraint.names:
                assert name.startswith(run.identifier) or name.split("_")[0] in map(
                    cell_name, run.cells
                )


def test_the_cells_of_a_constraint_are_found_through_its_helpers(example):
    model = kakuro_cp.build_model(example, "boolean")
    runs = {run.name: set(run.cells) for run in example.runs}
    for message, scope in zip(model.proto.constraints, scopes(model, Budget()), strict=True):
        subject, rule = message.name.split(": ")
        if rule == "one digit set" and len(message.exactly_one.literals) > 1:
            assert scope == runs[subject]
        elif rule == "one digit":
            assert list(map(cell_name, scope)) == [subject]


def test_what_is_added_to_an_encoding_needs_no_registering(example, monkeypatch):
    usual = tables.encode

    def edited(model, puzzle):
        model.new_int_var(0, 3, "spare")
        cells = usual(model, puzzle)
        is_low = model.new_bool_var("is low")
        model.add(cells[2, 3] <= 5).only_enforce_if(is_low)
        model.add(cells[2, 3] > 5).only_enforce_if(~is_low)
        model.add_bool_or(~is_low)
        model.add(cells[3, 2] + cells[6, 4] <= 17).with_name("far apart")
        return cells

    expected = [grid for grid in kakuro_cp.solutions(example) if grid[1][2] > 5]
    expected = sorted(grid for grid in expected if grid[2][1] + grid[5][3] <= 17)
    monkeypatch.setattr(tables, "encode", edited)
    assert sorted(kakuro_cp.solutions(kakuro_cp.build_model(example))) == expected != []
    model = kakuro_cp.build_model(example)
    names = [each.name for each in model.proto.constraints]
    assert names[-4:] == [*["r2c3: linear"] * 2, "r2c3: bool or", "other constraints: far apart"]
    listing = kakuro_cp.export(example)
    assert "far apart      r3c2 + r6c4 <= 17" in listing
    assert "no constraint uses\n  domains        spare in 0..3" in listing
    for to in ("python", "mzn", "xcsp3"):
        assert "is_low" in kakuro_cp.export(example, to)
    assert "class Player" in kakuro_cp.export(example, "html")


def test_a_name_like_ours_does_not_make_a_constraint_ours(example):
    built = kakuro_cp.build_model(example, "boolean")
    built.model.add(built.cells[2, 3] > 5).with_name("r2c2 across: redundant sum")
    *_, added = Readback(built).constraints()
    assert added.subject == "added constraints"
