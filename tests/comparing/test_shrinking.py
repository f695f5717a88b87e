import shlex
import sys

import pytest

import kakuro_cp
from kakuro_cp.comparing.program import Program
from kakuro_cp.comparing.shrinking import Shrinker
from kakuro_cp.limits.budget import Budget
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, ROOT

BUGS = {
    "no nines in pairs": "wrong",
    "crash on long runs": "crashed",
    "rows ending in a digit are swapped": "wrong",
}


def buggy(bug):
    return shlex.join([sys.executable, "-S", str(ROOT / "tests/support/buggy.py"), bug])


@pytest.mark.parametrize("bug", BUGS)
def test_a_failure_on_a_15x15_shrinks_to_a_few_cells(bug, tmp_path):
    options = ["--program", buggy(bug), "--contenders", "dfs", "--repeat", 1]
    large = INSTANCES / "graded/15x15-easy-seed1.txt"
    result = cli.run("compare", large, *options, "--shrink", path := tmp_path / "small.txt")
    small = kakuro_cp.load(path)
    assert len(small.cells) <= 8
    assert Program(buggy(bug)).run(small, Budget(30)).status == BUGS[bug]
    assert Program(buggy("none")).run(small, Budget(30)).status == "solved"
    assert result.exit_code == (4 if BUGS[bug] == "wrong" else 3)
    assert f"to {len(small.cells)} white cell" in result.stderr


def test_a_puzzle_with_no_solution_shrinks_too():
    code = "print(*['1' if t == '.....' else '_' for t in open(0).read().split()[2:]])"
    program, puzzle = (
        Program(shlex.join([sys.executable, "-S", "-c", code])),
        kakuro_cp.parse(IMPOSSIBLE),
    )
    shrinker = Shrinker(program.run, puzzle, program.run(puzzle, Budget(30)).fault, 30)
    shrinker.shrink()
    assert (len(shrinker.puzzle.cells), shrinker.fault.symptom) == (2, "repeated digit")


def test_without_a_failure_nothing_is_written(tmp_path):
    options = ["--program", buggy("none"), "--contenders", "dfs", "--shrink", tmp_path / "s.txt"]
    result = cli.run("compare", EXAMPLE, *options)
    assert (result.exit_code, "nothing to shrink" in result.stderr) == (0, True)
    assert not list(tmp_path.iterdir())
