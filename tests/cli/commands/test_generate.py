from collections import Counter

import pytest

import kakuro_cp
from tests.support import cli


@pytest.mark.parametrize("size", ["4x9", "9x51", "nine"])
def test_sizes_out_of_range_are_usage_errors(size):
    assert cli.run("generate", size).exit_code == 2


def made(*options):
    return cli.records(cli.run("generate", *options, "--json"))


def test_each_puzzle_is_made_alone_by_the_seed_in_its_name_whatever_the_jobs(tmp_path):
    for jobs in (1, 2):
        options = ["--count", 3, "--seed", 4, "--jobs", jobs, "--to", "grid"]
        assert cli.run("generate", "7x7", *options, "-o", tmp_path / str(jobs)).exit_code == 0
    names = {path.name for path in (tmp_path / "1").iterdir()}
    assert len(names) == 3
    assert "7x7-medium-seed4.csv" in names
    for name in names:
        alone = kakuro_cp.generate(7, 7, seed=int(name.removesuffix(".csv").split("seed")[1]))
        assert [kakuro_cp.load(tmp_path / jobs / name) for jobs in "12"] == [alone, alone]


def test_another_seed_makes_another_book():
    def book(seed):
        return made("6x6", "--loose", "--count", 40, "--seed", seed)

    first = book(1)
    for seed in (2, first[1]["seed"]):
        shared = {each["puzzle"] for each in first} & {each["puzzle"] for each in book(seed)}
        assert len(shared) == (0 if seed == 2 else 1)


def test_several_sizes_each_get_the_count():
    puzzles = made("5x5,6x7", "8", "--count", 2, "--seed", 1)
    assert Counter(len(each["grid"][0]) for each in puzzles) == {5: 2, 7: 2, 8: 2}


def test_grades_are_shared_evenly_over_the_whole_book():
    puzzles = made("6x6", "7x7", "--count", 3, "--difficulty", "easy,medium", "--seed", 1)
    assert Counter(each["grade"] for each in puzzles) == {"easy": 3, "medium": 3}


def test_json_holds_each_puzzle_with_its_answer(tmp_path):
    words = ["generate", "6x6", "--seed", "4", "--count", "3", "--json"]
    records = cli.records(cli.run(*words))
    assert (len(records), records[0]["seed"]) == (3, 4)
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
    for folder in "12":
        cli.run("generate", "5x5", "--seed", 1, "--count", "2", "-o", tmp_path / folder)
    result = cli.run("render", tmp_path / "1", tmp_path / "2", "-o", tmp_path / "book.pdf")
    assert "number 3 repeats number 1" in result.stderr
