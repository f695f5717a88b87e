import random
import re

import pytest

import kakuro_cp
from tests.support import brute_force, cli, puzzles
from tests.support.paths import EXAMPLE, SMALLEST, UNIQUE


def test_verify_accepts_every_solution_and_names_broken_runs(example):
    grids = brute_force.solutions(example)
    assert [kakuro_cp.verify(example, grid).status for grid in grids] == ["valid"] * 6
    wrong = [list(line) for line in grids[0]]
    wrong[1][2] = 8
    assert kakuro_cp.verify(example, wrong).broken == (
        "r2c2 across: 8 is repeated, and 8+8+9 makes 25, not 22",
        "r1c3 down: 8 is repeated, and 8+6+8+2+7 makes 31, not 28",
    )
    with pytest.raises(kakuro_cp.InputError, match="r1c1"):
        kakuro_cp.verify(example, [[5, *line[1:]] for line in wrong])


def test_verify_finds_the_entries_that_no_solution_has():
    rng = random.Random(0)
    statuses = set()
    for puzzle, grids in puzzles.small_cases(lambda count: count > 0):
        free = [cell for cell, given in zip(puzzle.cells, puzzle.givens, strict=True) if not given]
        entries = {
            (r, c): rng.choice(grids)[r - 1][c - 1] if rng.random() < 0.9 else rng.randint(1, 9)
            for r, c in free[1:]
        }
        if not entries:
            continue

        def fit(cells, grids=grids, entries=entries):
            return any(all(g[r - 1][c - 1] == entries[r, c] for r, c in cells) for g in grids)

        cols = range(1, puzzle.cols + 1)
        answer = [[entries.get((r, c)) for c in cols] for r in range(1, puzzle.rows + 1)]
        verdict = kakuro_cp.verify(puzzle, answer)
        assert verdict.status == ("incomplete" if fit(entries) else "invalid")
        assert list(verdict.wrong) == [cell for cell in entries if not fit([cell])]
        if verdict.status == "invalid" and not verdict.wrong:
            assert not fit(verdict.incompatible)
            assert all(fit(set(verdict.incompatible) - {cell}) for cell in verdict.incompatible)
        statuses.add((verdict.status, bool(verdict.wrong)))
    assert len(statuses) == 3


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("", "but there are 0"),
        (SMALLEST + "0", "but there are more"),
        (SMALLEST.replace("_", "X"), "cell r1c1: expected _, not 'X'"),
        (SMALLEST.replace("5", "."), "cell r2c3"),
        (SMALLEST.replace("5", "05"), "not '05'"),
        (SMALLEST.replace("5 8", "56"), "not '56'"),
        (SMALLEST.replace(" ", ","), "cell r1c1"),
        ("6 6\n" + SMALLEST, "not '6'"),
        (SMALLEST.replace("5 8", "8 5"), "r1c3 down"),
        (b"\xff\x00\x1b", "\\x1b"),
        pytest.param(SMALLEST + " " * 2**24 + "1", "but there are more", id="huge"),
    ],
)
def test_strictly_any_fault_is_a_no(answer, words, tmp_path):
    path = tmp_path / "answer"
    path.write_bytes(answer if isinstance(answer, bytes) else answer.encode())
    result = cli.run("verify", EXAMPLE, path, "--strict")
    assert (result.exit_code, words in result.stdout) == (1, True)


def test_strictly_white_space_is_free(example):
    for answer in (SMALLEST, SMALLEST.replace("\n", " \r\n"), SMALLEST.replace("\n", "\t")):
        assert kakuro_cp.verify(example, answer, strict=True).status == "valid"
    assert kakuro_cp.verify(example, SMALLEST.replace(" ", ",")).status == "valid"


def test_a_partial_answer_to_an_unsolvable_puzzle_is_not_blamed(example):
    broken = example.with_clue(example.runs[2], 15)
    verdict = kakuro_cp.verify(broken, re.sub(r"\d", ".", SMALLEST))
    assert (verdict.status, verdict.wrong) == ("invalid", ())
    assert "no solution" in verdict.broken[-1]


def test_a_proof_of_uniqueness_is_valid_with_the_solution_that_was_excluded(example, tmp_path):
    unique, none = kakuro_cp.load(UNIQUE), "s UNSATISFIABLE\n"
    (path := tmp_path / "one.txt").write_text(cli.run("solve", UNIQUE).stdout)
    said = cli.run("verify", UNIQUE, "-", "--exclude", path, stdin=none).stdout
    assert said == "valid: the solver is right that there is no other solution\n"
    assert "--exclude" in kakuro_cp.verify(unique, none).broken[0]
    first, *others = brute_force.solutions(example)
    assert not kakuro_cp.verify(example, none, exclude=others)
    assert kakuro_cp.verify(example, none, exclude=[first, *others])
    listed = f"{SMALLEST}----------\n==========\n"
    assert kakuro_cp.verify(example, listed, exclude=others).all_solutions
    assert not kakuro_cp.verify(example, listed, exclude=others[1:])
    assert "was excluded" in kakuro_cp.verify(example, SMALLEST, exclude=first).broken[0]


def test_a_grid_with_a_players_digits_is_judged_alone(example):
    def judged(digits):
        return cli.run("verify", "-", stdin=kakuro_cp.convert(example.with_givens(digits), "grid"))

    assert judged({(2, 3): 5}).stdout.startswith("incomplete: 17 empty cells")
    assert "r3c2 = 1 cannot be part of any solution" in judged({(2, 3): 5, (3, 2): 1}).stdout
    assert (judged({}).exit_code, "no digits" in judged({}).stderr) == (2, True)
