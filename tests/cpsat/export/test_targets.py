import shutil
import subprocess

import pytest
from google.protobuf import text_format
from ortools.sat import cp_model_pb2
from ortools.sat.python import cp_model

import kakuro_cp
from kakuro_cp.cpsat.build import ENCODINGS
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import grid_of
from tests.support import brute_force
from tests.support.paths import EXAMPLE

PUZZLES = {
    "example": EXAMPLE.read_text(),
    "givens and an unclued run": "\\,\\,12\\\n\\9,,\n\\,4,",
    "nine cells": "\\" + ",\\" * 9 + "\n\\45,1,2,3,4,5,6,,,",
    "left-out digits": "\\" + ",\\" * 5 + "\n\\25,1,5,9,,",
    "impossible clue": "\\,\\,\\\n\\18,,",
    "dense": "\\,15\\,15\\,15\\,15\\,16\\\n\\15,1,2,3,4,5\n\\15,2,3,4,5,1\n"
    "\\15,3,4,5,,\n\\15,,,,,\n\\16,,,,,",
    "unequal totals": "\\,4\\,6\\\n\\3,,\n\\8,,",
}
CASES = pytest.mark.parametrize("name", PUZZLES)


class Collector(cp_model.CpSolverSolutionCallback):
    def __init__(self, variables):
        super().__init__()
        self.variables, self.found = variables, []

    def on_solution_callback(self):
        self.found.append([self.value(variable) for variable in self.variables])


@CASES
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("to", ["pbtxt", "pb"])
def test_ortools_finds_exactly_the_solutions(name, encoding, to):
    puzzle = kakuro_cp.parse(PUZZLES[name])
    exported = kakuro_cp.export(puzzle, to, encoding=encoding)
    if to == "pb":
        exported = text_format.MessageToString(cp_model_pb2.CpModelProto.FromString(exported))
    model = cp_model.CpModel()
    assert model.proto.parse_text_format(exported)
    index = {variable.name: n for n, variable in enumerate(model.proto.variables)}
    cells = [model.get_int_var_from_proto_index(index[f"r{r}c{c}"]) for r, c in puzzle.cells]
    solver, collector = cp_model.CpSolver(), Collector(cells)
    solver.parameters.enumerate_all_solutions = True
    solver.parameters.num_workers = 1
    assert solver.solve(model, collector).name in ("OPTIMAL", "INFEASIBLE")
    assert sorted(grid_of(puzzle, each) for each in collector.found) == brute_force.solutions(
        puzzle
    )
    assert all(constraint.name for constraint in model.proto.constraints)


@CASES
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.skipif(not shutil.which("minizinc"), reason="MiniZinc is not installed")
def test_minizinc_finds_exactly_the_solutions(name, encoding, tmp_path):
    puzzle = kakuro_cp.parse(PUZZLES[name])
    path = tmp_path / "model.mzn"
    path.write_text(kakuro_cp.export(puzzle, "mzn", encoding=encoding))
    command = ["minizinc", "--solver", "gecode", "--all-solutions", "--non-unique", path]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    *found, ending = printed.split("\n----------\n")
    assert ending.strip() == ("==========" if found else "=====UNSATISFIABLE=====")
    assert sorted(found) == [answer_text(grid) for grid in brute_force.solutions(puzzle)]


@CASES
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_listing_describes_the_solved_model(name, encoding):
    puzzle = kakuro_cp.parse(PUZZLES[name])
    listing = kakuro_cp.export(puzzle, encoding=encoding)
    stats = kakuro_cp.solve(puzzle, engine="cpsat", encoding=encoding).stats
    assert f"variables      {stats.variables}," in listing
    assert f"constraints    {stats.constraints}:" in listing
    assert all(f"\n{run.name}: " in listing for run in puzzle.runs)
    assert max(map(len, listing.splitlines())) <= 80


def test_long_tables_are_abridged():
    listing = kakuro_cp.export(kakuro_cp.parse("\\,\\,\\,\\\n\\15,,,"))
    assert "48 rows" in listing
    assert "... and 40 more" in listing
