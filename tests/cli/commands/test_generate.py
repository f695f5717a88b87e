import pytest

import kakuro_cp
from tests.support import cli


@pytest.mark.parametrize("size", ["4x9", "9x51", "nine"])
def test_sizes_out_of_range_are_usage_errors(size):
    assert cli.run("generate", size).exit_code == 2


def test_several_go_to_a_folder_whatever_the_jobs(tmp_path):
    for jobs in (1, 2):
        options = ["--count", 3, "--seed", 4, "--jobs", jobs, "--to", "grid"]
        assert cli.run("generate", "7x7", *options, "-o", tmp_path / str(jobs)).exit_code == 0
        for seed in (4, 5, 6):
            made = kakuro_cp.load(tmp_path / str(jobs) / f"7x7-medium-seed{seed}.csv")
            assert made == kakuro_cp.generate(7, 7, seed=seed)


def test_several_sizes_each_get_the_count(tmp_path):
    cli.run("generate", "5x5,6x7", "8", "--count", 2, "--seed", 1, "-o", tmp_path)
    names = {path.name for path in tmp_path.iterdir()}
    assert names == {f"{size}-medium-seed{n}.txt" for size in ("5x5", "6x7", "8x8") for n in (1, 2)}


def test_json_holds_each_puzzle_with_its_answer(tmp_path):
    words = ["generate", "6x6", "--seed", "4", "--count", "3", "--json"]
    records = cli.records(cli.run(*words))
    assert [each["seed"] for each in records] == [4, 5, 6]
    for record in records:
        puzzle = kakuro_cp.parse(record["puzzle"])
        graded = kakuro_cp.grade(puzzle)
        assert (record["grade"], record["score"]) == (graded.grade, graded.score)
        assert kakuro_cp.verify(puzzle, record["grid"]).status == "valid"
    cli.run(*words, "-o", tmp_path / "set.jsonl")
    assert (tmp_path / "set.jsonl").read_text() == cli.run(*words).stdout
    assert cli.run(*words, "--to", "pdf").exit_code == 2


def test_a_layout_with_a_one_cell_run_gets_a_note(tmp_path):
    (tmp_path / "a.txt").write_text("####\n#...\n#..#\n")
    words = ["--layout", tmp_path / "a.txt", "--difficulty", "easy", "--seed", "1"]
    assert "a one-cell run" in cli.run("generate", *words).stderr


def test_a_book_notes_a_repeated_puzzle(tmp_path):
    for seed in "12":
        cli.run("generate", "5x5", "--seed", seed, "--count", "2", "-o", tmp_path / seed)
    result = cli.run("render", tmp_path / "1", tmp_path / "2", "-o", tmp_path / "book.pdf")
    assert "number 3 repeats number 2" in result.stderr
