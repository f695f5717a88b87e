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
