"""Real solvers' answers to our exports."""

import re

import pytest

import kakuro_cp
from kakuro_cp import InputError
from kakuro_cp.exporting.targets import TARGETS
from tests.support import cli, puzzles
from tests.support.consumers import SOLVERS, answer_of
from tests.support.paths import EXAMPLE, SMALLEST

UNIQUE = puzzles.graded("8x8-medium")
FORMS = {
    "cnf": [(r"(?m)^(v |)(-?)1 ", lambda m: f"{m[1]}{'' if m[2] else '-'}1 "), (r" 0\n", "\n")],
    "lp": [(r"(r2c\d\s+\*?\s*|j 1 )(\d)", lambda m: f"{m[1]}{int(m[2]) % 9 + 1}")],
    "xcsp3": [
        (r"<values> ?(\d)", lambda m: f"<values> {int(m[1]) % 9 + 1}"),
        (r"</values>", "1</values>"),
    ],
    "mzn": [(r"\b(\d)\b", lambda m: str(int(m[1]) % 9 + 1))],
}
FORMS["python"] = FORMS["mzn"]
TABLE = [(r"(\d)( +Integer +r2c\d\n)", lambda m: f"{int(m[1]) % 9 + 1}{m[2]}")]


def output_of(target, command, puzzle, folder):
    path = folder / f"model{TARGETS[target].suffixes[0]}"
    path.write_text(kakuro_cp.export(puzzle, target))
    return answer_of(command, path)


def answered(solver, puzzle, folder):
    return output_of(*SOLVERS[solver], puzzle, folder)


def is_refused(puzzle, text):
    try:
        return kakuro_cp.verify(puzzle, text).status == "invalid"
    except InputError:
        return True


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_real_answer_is_valid_and_a_damaged_one_is_not(solver, example, tmp_path):
    text = answered(solver, UNIQUE, tmp_path)
    assert kakuro_cp.verify(UNIQUE, text).status == "valid"
    assert kakuro_cp.parse_answer(text, UNIQUE) == kakuro_cp.solve(UNIQUE, engine="dfs").solution
    assert is_refused(example, text)
    for pattern, change in TABLE if solver == "highs table" else FORMS[SOLVERS[solver][0]]:
        damaged = re.sub(pattern, change, text)
        assert (damaged != text, is_refused(UNIQUE, damaged)) == (True, True), pattern


@pytest.mark.parametrize("solver", SOLVERS)
def test_a_claim_of_no_solution_is_judged(solver, example, tmp_path):
    broken = example.with_clue(example.runs[2], 15)
    text = answered(solver, broken, tmp_path)
    right, wrong = kakuro_cp.verify(broken, text), kakuro_cp.verify(UNIQUE, text)
    assert (right.status, right.answers, wrong.status) == ("valid", 0, "invalid")
    assert "name that with --exclude" in wrong.broken[0]
    with pytest.raises(InputError, match="holds no answer"):
        kakuro_cp.parse_answer(text, broken)


def test_every_solution_that_minizinc_lists_is_judged(example, tmp_path):
    text = answered("minizinc", example, tmp_path)
    assert cli.run("verify", EXAMPLE, "-", stdin=text).stdout == "valid: all 6 solutions\n"
    damaged = kakuro_cp.verify(example, text.replace(SMALLEST, SMALLEST.replace("5 8", "8 5")))
    assert re.match(r"solution \d: r1c3 down", damaged.broken[0])
    excluded = cli.run("export", EXAMPLE, "--exclude", "-", "--to", "pbtxt", stdin=text).stdout
    assert excluded.count("excluded") == 6


@pytest.mark.parametrize(
    ("target", "command"),
    [
        ("cnf", "cryptominisat5 --maxsol 9 MODEL"),
        ("cnf", "picosat --all MODEL"),
        ("mzn", "minizinc --solver gecode -a -s MODEL"),
        ("xcsp3", "ace MODEL -s=all -xe"),
    ],
)
def test_a_claim_to_have_listed_all_is_judged(target, command, example, tmp_path):
    verdict = kakuro_cp.verify(example, output_of(target, command, example, tmp_path))
    assert (verdict.status, verdict.answers, verdict.all_solutions) == ("valid", 6, True)


def test_some_solutions_are_not_called_all(example, tmp_path):
    two = output_of("mzn", "minizinc --solver gecode -n 2 MODEL", example, tmp_path)
    assert "and there may be others" in cli.run("verify", EXAMPLE, "-", stdin=two).stdout
    claim = kakuro_cp.verify(example, two + "==========\n")
    assert (claim.status, "2 solutions in all" in claim.broken[0]) == ("invalid", True)
    assert not kakuro_cp.verify(example, two + "==========\n", time_limit=0).complete
    last = kakuro_cp.verify(example, output_of("xcsp3", "ace MODEL -s=all", example, tmp_path))
    assert (last.status, last.answers, last.all_solutions) == ("valid", 1, False)


@pytest.mark.parametrize(
    ("target", "command", "words"),
    [
        ("cnf", "cadical -c 0 MODEL", "without a verdict"),
        ("cnf", "picosat -l 0 MODEL", "without a verdict"),
        ("cnf", "cryptominisat5 --maxconfl 0 MODEL", "without a verdict"),
        ("lp", "cbc MODEL solution answer", "without a verdict"),
        ("lp", "highs MODEL 0 late", "without a verdict"),
        ("lp", "highs MODEL 1 late", "without a verdict"),
        ("lp", "highs MODEL", "--solution_file"),
        ("lp", "cbc MODEL solve", "solution answer"),
        ("lp", "glpsol --lp MODEL", "-o answer"),
        ("cnf", "cadical -n MODEL", "lines that start with v"),
        ("cnf", "minisat MODEL", "minisat model.cnf answer"),
    ],
)
def test_output_without_an_answer_says_what_is_missing(target, command, words, tmp_path):
    puzzle = puzzles.loose(9, 0)
    with pytest.raises(InputError, match=words):
        kakuro_cp.verify(puzzle, output_of(target, command, puzzle, tmp_path))


@pytest.mark.parametrize("command", ["highs MODEL", "cbc MODEL solve", "glpsol --lp MODEL"])
def test_a_log_that_says_infeasible_is_a_claim_of_none(command, example, tmp_path):
    broken = example.with_clue(example.runs[2], 15)
    verdict = kakuro_cp.verify(broken, output_of("lp", command, broken, tmp_path))
    assert (verdict.status, verdict.answers) == ("valid", 0)


def test_an_empty_answer_points_to_standard_error(example):
    with pytest.raises(InputError, match="standard error"):
        kakuro_cp.verify(example, "")


@pytest.mark.parametrize(
    ("solver", "pattern", "change", "words"),
    [
        ("minizinc", r"-{10}\n={10}\n", "", "no line of dashes"),
        ("ace", r"(?s)</values>.*", "", "is the output complete"),
        ("highs", r"(?m)^(r2c3 \d)$", r"\1.5", "no whole number"),
        ("highs", r"(?m)^r2c3 \d$", "r2c3 inf", "expected a number"),
    ],
)
def test_a_cut_or_fractional_answer_is_refused(solver, pattern, change, words, example, tmp_path):
    with pytest.raises(InputError, match=words):
        kakuro_cp.verify(example, re.sub(pattern, change, answered(solver, example, tmp_path)))
