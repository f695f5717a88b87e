"""MiniZinc's solvers and SAT solvers as contenders, each tested with the real program."""

import shlex
import shutil
import subprocess
import sys
import threading

import pytest

import kakuro_cp
from kakuro_cp.comparing import minizinc, sat
from kakuro_cp.comparing.trial import judge_claim_of_none
from kakuro_cp.limits.budget import Budget
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, ROOT

NAMES = ["minizinc:gecode", "sat:cadical", "sat:cryptominisat5 --verb 0", "sat:minisat"]


def installed(name):
    program = "minizinc" if name.startswith("minizinc") else name.split(":")[1].split()[0]
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return name


@pytest.mark.parametrize("name", NAMES)
def test_its_verdicts_are_right_and_its_time_is_its_own(name, example):
    cases = [
        (example, False, "solved"),
        (example, True, "multiple"),
        (kakuro_cp.load(INSTANCES / "givens.csv"), True, "unique"),
        (kakuro_cp.parse(IMPOSSIBLE), False, "unsolvable"),
    ]
    for puzzle, unique, verdict in cases:
        raced = kakuro_cp.compare(puzzle, [installed(name), "dfs"], repeat=1, unique=unique)
        theirs, _ = raced.measurements
        assert (theirs.verdict, theirs.fault, raced.disagreement) == (verdict, None, None)
        assert 0 < theirs.raced_seconds == theirs.stats.search_seconds < theirs.stats.seconds


def test_a_time_out_before_the_second_sat_run_is_no_proof_of_uniqueness(example, monkeypatch):
    cancel, run_on = threading.Event(), sat.run_on

    def run_and_cancel(*arguments):
        ending = run_on(*arguments)
        cancel.set()
        return ending

    monkeypatch.setattr(sat, "run_on", run_and_cancel)
    contender = sat.Sat(installed("sat:cadical").removeprefix("sat:"))
    contender.warm_up(unique=True)
    assert contender.run(example, Budget(None, cancel), unique=True).status == "unknown"


def test_a_note_says_that_it_gets_no_seed():
    options = ["--contenders", installed("sat:cadical"), "--repeat", 1]
    assert "no seed" in cli.run("compare", EXAMPLE, *options, "--seeds", 2).stderr
    assert "no seed" not in cli.run("compare", EXAMPLE, *options).stderr


def test_gecode_gets_its_own_constraints_and_any_encoding():
    name, puzzle = installed("minizinc:gecode"), puzzles.graded("15x15-hard")
    names = [name, f"{name}:encoding=plain", f"{name}:encoding={ROOT}/docs/encodings/tuples.py"]
    usual, plain, own = kakuro_cp.compare(puzzle, names, repeat=1).measurements
    assert usual.status == plain.status == own.status == "solved"
    assert usual.stats.nodes < 20 < plain.stats.nodes


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
def test_the_limit_stops_minizinc_and_its_solver(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    name = installed("minizinc:gecode:encoding=plain")
    (late,) = kakuro_cp.compare(puzzles.loose(25, 0), [name], time_limit=2).measurements
    assert late.verdict == "time-out"
    assert subprocess.run(["pgrep", "-f", str(tmp_path)], capture_output=True).stdout == b""
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("code", "verdict"),
    [
        ("print('s UNSATISFIABLE'); exit(20)", "wrong"),
        ("print('s SATISFIABLE\\nv 1 0'); exit(10)", "wrong"),
        ("print('hello')", "wrong"),
        ("print('c UNKNOWN')", "gave up"),
        ("exit(3)", "crashed"),
    ],
)
def test_a_sat_solver_is_not_believed(example, code, verdict):
    name = f"sat:{shlex.join([sys.executable, '-c', code])}"
    assert kakuro_cp.compare(example, [name]).measurements[0].verdict == verdict


def test_a_missing_program_says_what_to_install(monkeypatch):
    if shutil.which("minizinc"):
        result = cli.run("compare", EXAMPLE, "--contenders", "minizinc:nothing")
        assert (result.exit_code, "minizinc --solvers" in result.stderr) == (2, True)
    monkeypatch.setenv("PATH", "")
    for name, package in [("minizinc:gecode", "minizinc"), ("sat:cadical -q", "cadical")]:
        result = cli.run("compare", EXAMPLE, "--contenders", f"dfs {name}")
        assert (result.exit_code, f"apt install {package}" in result.stderr) == (2, True)


@pytest.mark.parametrize(("name", "to"), [("sat:cadical", "cnf"), ("minizinc:gecode", "mzn")])
def test_a_program_may_pass_on_a_solvers_output(name, to):
    solver = "cadical" if installed(name) == "sat:cadical" else "minizinc --solver gecode -"
    script = f"{shlex.join(cli.COMMAND)} export --to {to} | {solver}"
    for text, status in [(EXAMPLE.read_text(), "solved"), (IMPOSSIBLE, "unsolvable")]:
        names = [f"program:sh -c {shlex.quote(script)}"]
        (theirs,) = kakuro_cp.compare(kakuro_cp.parse(text), names, repeat=1).measurements
        assert (theirs.status, theirs.fault) == (status, None)


def test_a_solver_that_stops_at_one_solution_has_not_proved_it_unique(example, monkeypatch):
    solve = minizinc.MiniZinc.solve
    monkeypatch.setattr(
        minizinc.MiniZinc, "solve", lambda self, model, _, budget: solve(self, model, [], budget)
    )
    raced = kakuro_cp.compare(example, [installed("minizinc:gecode")], repeat=1, unique=True)
    assert raced.measurements[0].status == "unknown"


def test_a_claim_of_no_solution_that_cannot_be_checked_in_time_is_not_accepted(example):
    assert judge_claim_of_none(example, Budget(), "").status == "wrong"
    assert judge_claim_of_none(example, Budget(0), "").status == "unknown"
