from dataclasses import replace

import pytest

import kakuro_cp
from kakuro_cp.logic.ladder import DIFFICULTIES, LADDER
from tests.support import cli, puzzles
from tests.support.hint_reader import confirm
from tests.support.paths import INSTANCES, UNIQUE
from tests.support.puzzles import graded


def assert_sound(puzzle, steps, grids):
    for step in steps:
        assert {grid[step.row - 1][step.col - 1] for grid in grids} == {step.digit}
        for elimination in step.eliminations:
            for (row, col), digits in elimination.removed:
                assert not any(grid[row - 1][col - 1] in digits for grid in grids)


def test_no_step_loses_any_solution_of_an_ambiguous_puzzle():
    for puzzle, grids in map(puzzles.small, range(150)):
        walk = kakuro_cp.hint(puzzle, all_steps=True)
        expected = {0: ("unsolvable", "mistake"), 1: ("solved",)}.get(len(grids), ("stuck",))
        assert walk.status in expected
        assert_sound(puzzle, walk.steps, grids)
        confirm(puzzle, walk.steps)


@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "expert"])
def test_the_graded_set_is_walked_to_the_end(difficulty):
    puzzle = graded(f"15x15-{difficulty}")
    walk = kakuro_cp.hint(puzzle, all_steps=True)
    assert (walk.status, len(walk.steps)) == ("solved", len(puzzle.cells))
    assert_sound(puzzle, walk.steps, [kakuro_cp.solve(puzzle).solution])
    confirm(puzzle, walk.steps)
    used = {LADDER[step.technique].difficulty for step in walk.steps}
    assert used <= set(DIFFICULTIES[: DIFFICULTIES.index(difficulty) + 1])
    assert kakuro_cp.grade(puzzle).grade == difficulty


def test_a_hint_is_in_a_players_words():
    puzzle = kakuro_cp.parse("\\,\\,23\\\n\\16,,\n\\,\\,\n\\,\\,")
    (step,) = kakuro_cp.hint(puzzle).steps
    assert (
        step.text
        == "r2c3 is 9: 16 across in two cells is 7+9, and 23 down in three cells is 6+8+9."
    )


def test_a_wrong_entry_comes_first_and_is_not_called_a_deduction():
    puzzle = graded("8x8-easy")
    solution = kakuro_cp.solve(puzzle).solution
    row, col = puzzle.cells[0]
    progress = [[None] * puzzle.cols for _ in solution]
    progress[row - 1][col - 1] = solution[row - 1][col - 1] % 9 + 1
    found = kakuro_cp.hint(puzzle, progress)
    assert (found.status, found.steps, found.wrong) == ("mistake", (), ((row, col),))
    assert "not by deduction" in found.message
    progress[row - 1][col - 1] = solution[row - 1][col - 1]
    assert len(kakuro_cp.hint(puzzle, progress, all_steps=True).steps) == len(puzzle.cells) - 1
    assert kakuro_cp.hint(puzzle, solution).status == "solved"


def test_a_nudge_gives_no_digit_away(tmp_path):
    path = INSTANCES / "graded" / "8x8-hard-seed1.txt"
    (full,) = kakuro_cp.hint(kakuro_cp.load(path)).steps
    result = cli.run("hint", path, "--nudge", "--json", "-o", tmp_path / "a.svg")
    (nudge,) = cli.records(result)[0]["steps"]
    assert (nudge["row"], nudge["col"], nudge["technique"]) == (full.row, full.col, full.technique)
    assert (nudge["digit"], nudge["eliminations"], len(nudge["runs"])) == (None, [], len(full.runs))
    assert nudge["text"].startswith(f"Look at r{full.row}c{full.col}, with ")
    cli.run("hint", path, "-o", tmp_path / "b.svg")
    hidden, told = ((tmp_path / name).read_text() for name in ("a.svg", "b.svg"))
    assert told.count("<text") > hidden.count("<text")
    assert "#d03020" in told
    assert "#d03020" not in hidden
    assert all(colour in hidden for colour in ("#ffd54d", "#dcebfb"))


@pytest.mark.parametrize("seed", [110, 228])
def test_hints_stand_alone_among_givens_and_unclued_runs(seed):
    puzzle = puzzles.loose(10, seed, 0.1, unclued=0.1, givens=0.35)
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    assert len(steps) > 20
    confirm(puzzle, steps)


def test_the_reader_of_hints_catches_a_missing_line():
    puzzle = graded("8x8-hard")
    steps = kakuro_cp.hint(puzzle, all_steps=True).steps
    index, step = next((i, each) for i, each in enumerate(steps) if len(each.eliminations) > 1)
    with pytest.raises(AssertionError):
        confirm(puzzle, [*steps[:index], replace(step, eliminations=step.eliminations[1:])])


def test_a_corner_sum_beats_a_long_chain(shared):
    (step,) = kakuro_cp.hint(kakuro_cp.load(shared / "cases/hints/corner.csv")).steps
    assert (step.row, step.col, step.digit, step.technique) == (10, 3, 9, "region-sum")
    assert len(step.text.split()) < 50


def test_looking_at_more_placements_gives_shorter_hints(monkeypatch):
    cases = [graded(f"{size}-{grade}") for size in ("8x8", "15x15") for grade in ("medium", "hard")]

    def lengths():
        walks = (kakuro_cp.hint(each, all_steps=True) for each in cases)
        return [len(step.text.split()) for walk in walks for step in walk.steps]

    chosen = lengths()
    monkeypatch.setattr("kakuro_cp.logic.walk._WORDED_LATER", 1)
    assert sum(chosen) < sum(lengths())


def test_any_cell_can_be_asked_about():
    puzzle, counts = graded("8x8-hard"), []
    solution = kakuro_cp.solve(puzzle, engine="dfs").solution
    for row, col in puzzle.cells:
        steps = kakuro_cp.hint(puzzle, at=(row, col)).steps
        assert (steps[-1].row, steps[-1].col) == (row, col)
        confirm(puzzle, steps)
        counts.append(len(steps))
    assert min(counts) == 1 < max(counts)
    (again,) = kakuro_cp.hint(puzzle, solution, at=(row, col)).steps
    assert again.digit == solution[row - 1][col - 1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--at", "r1c1"], "r1c1 is not a white cell"),
        (["--at", "3,4"], "a cell like r3c4"),
        (["--at", "r2c2", "--all"], "not both"),
        (["--progress", "r1c1=4"], "not a white cell"),
        (["--progress", "r2c2=10"], "a digit from 1 to 9, not '10'"),
        (["--progress", "r2c2=1,r2c2=2"], "both 1 and 2"),
        (["--progress", "r2c2=1,oops"], "an entry like r2c7=9"),
    ],
)
def test_a_bad_cell_or_entry_is_named(options, cause):
    result = cli.run("hint", UNIQUE, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)


def test_entries_inline_and_pencil_marks():
    puzzle = kakuro_cp.load(UNIQUE)
    first, second = kakuro_cp.hint(puzzle, all_steps=True).steps[:2]
    inline = f"R{first.row}c{first.col} = {first.digit}; r{second.row}c{second.col}=89"
    rows = [["." if isinstance(s, int) else "_" for s in line] for line in puzzle.squares]
    sheet = [line.split(",") for line in kakuro_cp.convert(puzzle, "grid").splitlines()]
    for table in (rows, sheet):
        table[first.row - 1][first.col - 1] = str(first.digit)
        table[second.row - 1][second.col - 1] = "89"
    expected = cli.run("hint", UNIQUE, "--all", "--progress", inline).stdout
    assert expected.count("\nr") + 1 == puzzle.givens.count(0) - 1
    for table in (rows, sheet):
        typed = "\n".join(map(",".join, table))
        assert cli.run("hint", UNIQUE, "--all", "--progress", "-", stdin=typed).stdout == expected
        assert cli.run("verify", UNIQUE, "-", stdin=typed).exit_code == 2


def test_a_nudge_names_the_run_of_a_mistake_and_not_its_cell():
    puzzle = graded("8x8-easy")
    progress = [list(line) for line in kakuro_cp.solve(puzzle, engine="dfs").solution]
    row, col = puzzle.cells[5]
    progress[row - 1][col - 1] = progress[row - 1][col - 1] % 9 + 1
    found = kakuro_cp.hint(puzzle, progress, nudge=True)
    runs = [run for run in puzzle.runs if (row, col) in run.cells]
    assert found.message in [
        f"There is a mistake in {run.clue} {run.direction} at r{run.row}c{run.col}." for run in runs
    ]
    assert (found.status, found.wrong) == ("mistake", ())
    assert "#ffb3ab" not in kakuro_cp.render(found, "svg")
