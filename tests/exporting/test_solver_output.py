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
    "cnf": [(r"(?m)^v (-?)1 ", lambda m: f"v {'' if m[1] else '-'}1 "), (r" 0\n", "\n")],
    "lp": [(r"(r2c\d\s+\*?\s*|j 1 )(\d)", lambda m: f"{m[1]}{int(m[2]) % 9 + 1}")],
    "xcsp3": [
        (r"<values> ?(\d)", lambda m: f"<values> {int(m[1]) % 9 + 1}"),
        (r"</values>", "1</values>"),
    ],
    "mzn": [(r"\b(\d)\b", lambda m: str(int(m[1]) % 9 + 1))],
}
FORMS["python"] = FORMS["mzn"]
TABLE = [(r"(\d)( +Integer +r2c\d\n)", lambda m: f"{int(m[1]) % 9 + 1}{m[2]}")]


def answered(solver, puzzle, folder, **options):
    target = SOLVERS[solver][0]
    path = folder / f"model{TARGETS[target].suffixes[0]}"
    path.write_text(kakuro_cp.export(puzzle, target, **options))
    return answer_of(solver, path)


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
    assert "only if the model excluded it" in wrong.broken[0]
    with pytest.raises(InputError, match="holds no answer"):
        kakuro_cp.parse_answer(text, broken)


def test_every_solution_that_minizinc_lists_is_judged(example, tmp_path):
    text = answered("minizinc", example, tmp_path)
    assert cli.run("verify", EXAMPLE, "-", stdin=text).stdout == "valid: all 6 solutions\n"
    damaged = kakuro_cp.verify(example, text.replace(SMALLEST, SMALLEST.replace("5 8", "8 5")))
    assert re.match(r"solution \d: r1c3 down", damaged.broken[0])
    excluded = cli.run("export", EXAMPLE, "--exclude", "-", "--to", "pbtxt", stdin=text).stdout
    assert excluded.count("excluded") == 6


@pytest.mark.parametrize("text", ["s UNKNOWN\n", "Status:     INTEGER UNDEFINED\n"])
def test_a_solver_that_gave_up_is_no_answer(example, text):
    with pytest.raises(InputError, match="without a verdict"):
        kakuro_cp.verify(example, text)
