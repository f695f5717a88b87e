import random

import pytest

import kakuro_cp
from kakuro_cp.generator.loose import loose_layout, random_fill
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import with_sums
from kakuro_cp.puzzle.rules import sum_range, verified_grid
from tests.support import brute_force, cli


@pytest.mark.parametrize("black_share", [0, 0.1, 0.5])
def test_any_layout_gets_a_valid_fill(black_share):
    for seed in range(40):
        rng = random.Random(seed)
        layout = loose_layout(rng.randint(2, 25), rng.randint(2, 25), black_share, rng)
        fill = random_fill(layout, rng, Budget())
        assert verified_grid(with_sums(layout, fill), fill, "the fill")


def test_loose_puzzles_are_solvable_and_repeatable():
    for seed in range(30):
        assert brute_force.is_solvable(
            kakuro_cp.generate(2 + seed % 3, 2 + seed % 4, seed=seed, loose=True)
        )
    assert all(kakuro_cp.generate(2, 2, seed=seed, loose=True).cells for seed in range(30))
    printed = cli.run("generate", "60x60", "--loose", "--seed", 4).stdout
    assert kakuro_cp.parse(printed) == kakuro_cp.generate(60, 60, seed=4, loose=True)
    for size in ("1x5", "501x2"):
        assert "from 2 to 500" in cli.run("generate", size, "--loose").stderr


def test_a_share_of_the_seeds_reach_the_ends_of_the_sums():
    at_the_ends = set()
    for seed in range(40):
        for run in kakuro_cp.generate(6, 6, loose=True, seed=seed).runs:
            sums = sum_range(len(run.cells))
            if run.clue in (sums[0], sums[-1]):
                at_the_ends.add((len(run.cells), run.clue))
    assert at_the_ends >= {(2, 3), (2, 17), (3, 6), (3, 24), (4, 10), (4, 30), (5, 15), (5, 35)}
