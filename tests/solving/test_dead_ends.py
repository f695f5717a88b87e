import random
import re
from itertools import product

import pytest

import kakuro_cp
from kakuro_cp.solving.dead_ends import dead_end, imbalance


def run_of(clue, candidates):
    top = "# " * (len(candidates) + 1)
    run = kakuro_cp.parse(f"{top}\n\\{clue}" + " ." * len(candidates), "grid").runs[0]
    return run, dict(zip(run.cells, candidates, strict=True))


@pytest.mark.parametrize(
    ("clue", "candidates", "reason", "marked"),
    [
        (12, [{5}, {1, 2}, {5}], "r2c2 and r2c4 would both be 5", 2),
        (12, [{1, 2}] * 3 + [{7}], "r2c2, r2c3 and r2c4 would have to share 1 and 2", 3),
        (29, [{6, 7, 8, 9}] * 4, "its total would be 30, against a clue of 29", 4),
        (9, [{4, 5}, {6, 7}], "its least total is 10, against a clue of 9", 2),
        (13, [{4, 5}, {6, 7}], "its greatest total is 12, against a clue of 13", 2),
        (8, [{1, 3}, {4, 6}], "its nearest totals are 7 and 9, against a clue of 8", 2),
    ],
)
def test_the_reason(clue, candidates, reason, marked):
    found = dead_end(*run_of(clue, candidates))
    assert (found.reason, len(found.cells)) == (reason, marked)


def test_what_is_said_agrees_with_brute_force():
    rng = random.Random(0)
    for _ in range(300):
        candidates = [rng.sample(range(1, 7), rng.randint(1, 3)) for _ in range(rng.randint(2, 5))]
        totals = {sum(fill) for fill in product(*candidates) if len(set(fill)) == len(fill)}
        run, by_cell = run_of(rng.choice(sorted(set(range(3, 25)) - totals)), candidates)
        reason, cells = dead_end(run, by_cell)
        if totals:
            assert set(map(int, re.findall(r"\d+", reason)[:-1])) <= totals
        else:
            assert len({digit for cell in cells for digit in by_cell[cell]}) < len(cells)


def test_an_unclued_run_counts_at_its_greatest_total():
    puzzle = kakuro_cp.parse("# # #\n\\17 . .\n\\18 . .", "grid")
    found = imbalance(puzzle.runs, {cell: range(1, 10) for cell in puzzle.cells})
    assert "at least 35 across (35, less at most 0 elsewhere), but at most 34 down" in found.reason
