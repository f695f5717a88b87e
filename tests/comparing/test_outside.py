"""MiniZinc's solvers and SAT solvers as contenders, each tested with the real program."""

import re
import shlex
import shutil
import subprocess
import sys
import threading

import pytest

import kakuro_cp
from kakuro_cp.comparing import minizinc, sat
from kakuro_cp.comparing.judging import judge_claim
from kakuro_cp.limits.budget import Budget
from kakuro_cp.solving.attempt import Attempt
from tests.limits.test_budget import SetAfter
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, ROOT
from tests.support.programs import python

NAMES = ["minizinc:gecode", "sat:cadical", "sat:cryptominisat5 --verb 0", "sat:minisat"]


# No single clue is impossible, so MiniZinc cannot refute this while it flattens the model.
UNBALANCED = "\\,9\\,9\\\n\\9,,\n\\10,,"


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
        (kakuro_cp.parse(UNBALANCED), False, "unsolvable"),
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
    contender.warm_up("two")
    assert contender.run(example, Budget(None, cancel), goal="two").status == "unknown"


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


@pytest.fixture
def minizinc_calls():
    """What is known of each solver is cached, and must not outlive a stand-in for MiniZinc."""
    installed("minizinc:gecode")
    minizinc._can_list.cache_clear()
    yield
    minizinc._can_list.cache_clear()


@pytest.mark.usefixtures("minizinc_calls")
def test_a_solver_that_cannot_list_solutions_is_run_twice(example, monkeypatch):
    run = minizinc.run_minizinc

    def refusing(solver, model, options, budget):
        return run(
            solver, model, ["--no-such-option"] if "--num-solutions" in options else [], budget
        )

    monkeypatch.setattr(minizinc, "run_minizinc", refusing)
    for puzzle, verdict in [(example, "multiple"), (puzzles.graded("8x8-easy"), "unique")]:
        raced = kakuro_cp.compare(puzzle, ["minizinc:gecode"], repeat=1, unique=True)
        assert raced.measurements[0].verdict == verdict


@pytest.mark.parametrize(("init", "solve", "total"), [("2.5", "1e-1", 2.6), ("0.000", "0.000", 0)])
def test_a_minizinc_solver_is_charged_for_its_set_up(example, monkeypatch, init, solve, total):
    run = minizinc.run_minizinc

    def reporting(*arguments):
        ending = run(*arguments)
        assert b"initTime=" in ending.output
        output = re.sub(rb"initTime=.*", f"initTime={init}".encode(), ending.output)
        return ending._replace(
            output=re.sub(rb"solveTime=.*", f"solveTime={solve}".encode(), output)
        )

    name = installed("minizinc:gecode")
    monkeypatch.setattr(minizinc, "run_minizinc", reporting)
    record = kakuro_cp.compare(example, [name], repeat=1).measurements[0].to_dict()
    assert (record["raced_seconds"], record["time_kind"]) == (total, "solve only")


@pytest.mark.parametrize("name", ["minizinc:gecode", "sat:cadical"])
def test_the_limit_reaches_every_stage_of_the_export(example, name):
    looks, verdicts = 0, set()
    while "solved" not in verdicts:
        raced = kakuro_cp.compare(example, [installed(name)], repeat=1, cancel=SetAfter(looks))
        (measured,) = raced.measurements
        verdicts.add(measured.verdict)
        if measured.verdict == "in export":
            assert measured.raced_seconds == measured.stats.seconds
        looks = 2 * looks + 50
    assert ("in export" in verdicts, looks > 300) == (True, True)


@pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")
def test_minizinc_ends_its_solver_where_we_cannot_find_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("kakuro_cp.comparing.process.Path", lambda _: tmp_path / "no proc")
    name = installed("minizinc:gecode:encoding=plain")
    assert not kakuro_cp.compare(puzzles.loose(25, 0), [name], time_limit=2).measurements[0].decided
    assert subprocess.run(["pgrep", "-f", str(tmp_path)], capture_output=True).stdout == b""


def test_cryptominisat_may_give_up():
    name = installed("sat:cryptominisat5 --verb 0 --maxconfl 0")
    assert kakuro_cp.compare(puzzles.loose(12, 0), [name]).measurements[0].verdict == "gave up"


def test_a_result_file_may_be_bare_literals_as_glucose_writes_it(example, tmp_path):
    installed("sat:minisat")
    (glucose := tmp_path / "glucose").write_text(
        '#!/bin/sh\nminisat "$1" "$2"; status=$?; sed -i "/^SAT$/d" "$2"; exit $status\n'
    )
    glucose.chmod(0o755)
    for puzzle, verdict in [(example, "solved"), (kakuro_cp.parse(IMPOSSIBLE), "unsolvable")]:
        assert kakuro_cp.compare(puzzle, [f"sat:{glucose}"]).measurements[0].verdict == verdict


def test_a_right_answer_may_be_longer_than_a_programs(example, monkeypatch):
    monkeypatch.setattr("kakuro_cp.comparing.outside.MAX_OUTPUT", 0)
    assert kakuro_cp.compare(example, [installed("sat:cadical -q")])


def test_a_sat_solver_takes_no_encoding(example):
    with pytest.raises(kakuro_cp.OptionError, match="no setting such as encoding"):
        kakuro_cp.compare(example, ["sat:cadical:encoding=plain"])


def test_a_claim_of_no_solution_that_cannot_be_checked_in_time_is_not_accepted(example):
    assert judge_claim(Attempt("unsolvable"), example, Budget(), "first").status == "wrong"
    assert judge_claim(Attempt("unsolvable"), example, Budget(0), "first").status == "unknown"


def test_a_solver_that_never_ran_has_no_time():
    options = ["--contenders", f"{installed('minizinc:gecode')},dfs", "--repeat", 1]
    theirs, _ = cli.records(result := cli.run("compare", *options, "--json", stdin=IMPOSSIBLE))
    assert (theirs["status"], theirs["raced_seconds"]) == ("unsolvable", None)
    assert ("never ran" in result.stderr, "as fast" in result.stderr) == (True, False)


def test_a_sat_solver_is_on_the_wall_clock(example):
    name = f"sat:{python('import time; time.sleep(0.3)')}"
    assert kakuro_cp.compare(example, [name]).measurements[0].raced_seconds >= 0.3
