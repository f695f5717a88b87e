from statistics import mean

import pytest

import kakuro_cp
from kakuro_cp.puzzle.parts import connected_parts
from tests.support import cli
from tests.support.interpreted import interpreted
from tests.support.paths import INSTANCES, SMALLEST

GRADES = ["easy", "medium", "hard", "expert"]


@pytest.mark.parametrize("difficulty", GRADES)
@pytest.mark.parametrize("size", [(5, 5), (5, 14), (10, 10), (17, 12)], ids=str)
def test_generated_puzzles_keep_every_promise(size, difficulty):
    if not kakuro_cp.dfs.COMPILED and (difficulty == "expert" or size[0] > 10):
        pytest.skip("too slow without the compiled core")
    rows, cols = size
    puzzle = kakuro_cp.generate(rows, cols, difficulty=difficulty, seed=rows * cols)
    assert (puzzle.rows, puzzle.cols) == size
    assert kakuro_cp.count(puzzle, engine="cpsat", encoding="plain", limit=2).count == 1
    assert kakuro_cp.grade(puzzle).grade == difficulty
    assert not any(puzzle.givens)
    assert len(connected_parts(puzzle)) == 1
    assert {(rows + 2 - row, cols + 2 - col) for row, col in puzzle.cells} == set(puzzle.cells)
    assert all(run.clue and 2 <= len(run.cells) <= 9 for run in puzzle.runs)
    if min(size) >= 10:
        assert len(puzzle.cells) >= 0.65 * (rows - 1) * (cols - 1)
        assert sum(len(run.cells) >= 5 for run in puzzle.runs) >= 0.1 * len(puzzle.runs)


@pytest.mark.parametrize("difficulty", GRADES[:3])
def test_a_seed_gives_the_same_puzzle_compiled_and_interpreted(difficulty):
    generators = (kakuro_cp.generate, interpreted("generator.generate").generate)
    assert len({generate(6, 6, difficulty=difficulty, seed=1) for generate in generators}) == 1


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard"])
def test_a_seed_gives_the_graded_set(difficulty):
    stored = kakuro_cp.load(INSTANCES / "graded" / f"8x8-{difficulty}-seed1.txt")
    assert kakuro_cp.generate(8, 8, difficulty=difficulty, seed=1) == stored
    assert kakuro_cp.generate(8, 8, difficulty=difficulty, seed=2) != stored


def test_a_setters_layout_is_kept(tmp_path, example):
    pattern = tmp_path / "pattern.txt"
    pattern.write_text("# my pattern\n######\n##...#\n#.....\n#..#..\n#....#\n##..##\n")
    puzzle = kakuro_cp.parse(cli.run("generate", "--layout", pattern, "--seed", 1).stdout)
    assert puzzle.cells == example.cells
    assert kakuro_cp.grade(puzzle).grade == "medium"
    assert kakuro_cp.generate(layout=example, seed=1) == puzzle


def test_an_impossible_request_ends_at_the_limit():
    one_cell = kakuro_cp.parse("\\,\\\n\\,")
    with pytest.raises(kakuro_cp.TimeLimitError, match="no expert 2x2 puzzle"):
        kakuro_cp.generate(layout=one_cell, difficulty="expert", time_limit=0.05)


@pytest.mark.skipif(not kakuro_cp.dfs.COMPILED, reason="too slow without the compiled core")
def test_puzzles_look_like_published_ones():
    made = {
        g: [kakuro_cp.generate(12, 12, difficulty=g, seed=n) for n in range(20)] for g in GRADES[:3]
    }
    for puzzles in made.values():
        lengths = [[len(run.cells) for run in puzzle.runs] for puzzle in puzzles]
        assert 0.1 <= sum(max(each) >= 8 for each in lengths) / len(puzzles) <= 0.45
        assert 0.035 < mean(length >= 6 for each in lengths for length in each) < 0.1
    easy = (run for puzzle in made["easy"] for run in puzzle.runs)
    assert mean(len(kakuro_cp.combos(run.clue, len(run.cells))) == 1 for run in easy) > 0.48
    scores = sorted(kakuro_cp.grade(puzzle).score for puzzle in made["medium"])
    assert (scores[2] < 2.06, scores[10] < 2.15, scores[-1] > 2.19) == (True, True, True)
    assert all(
        len({each.cells for each in twins}) == 3 for twins in zip(*made.values(), strict=True)
    )


def test_grades_differ_even_on_one_layout_and_its_givens_are_said_to_be_ignored():
    layout = INSTANCES / "givens.csv"
    runs = [
        cli.run("generate", "--layout", layout, "--seed", 1, "--difficulty", g) for g in GRADES[1:3]
    ]
    assert "ignores its givens" in runs[0].stderr
    one, other = (kakuro_cp.solve(kakuro_cp.parse(each.stdout)).solution for each in runs)
    cells = kakuro_cp.load(layout).cells
    assert mean(one[r - 1][c - 1] == other[r - 1][c - 1] for r, c in cells) < 0.5


def test_a_layout_may_be_digits_but_needs_a_frame(tmp_path, example):
    (path := tmp_path / "layout.txt").write_text(SMALLEST)
    assert (
        kakuro_cp.parse(cli.run("generate", "--layout", path, "--seed", 1).stdout).cells
        == example.cells
    )
    path.write_text(". .\n. .\n")
    assert "needs a black top row" in cli.run("generate", "--layout", path).stderr


@pytest.mark.parametrize("seed", range(4))
def test_an_expert_puzzle_is_humane(seed):
    puzzle = kakuro_cp.generate(10, 10, difficulty="expert", seed=seed)
    assert 1 <= dict(kakuro_cp.grade(puzzle).techniques)["what-if"] <= 3
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    assert max(len(step.text.split()) for step in steps) <= 250
    assert sum(len(step.text.split()) > 150 for step in steps) <= 2
