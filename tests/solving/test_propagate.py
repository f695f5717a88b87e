import random
from itertools import pairwise, product

import pytest

import kakuro_cp
from kakuro_cp.cells import DIGITS
from kakuro_cp.propagation.arrangements import supported
from kakuro_cp.solving.propagate import STRENGTHS
from tests.support import puzzles


def masks(result):
    return [set(result.candidates[r - 1][c - 1]) for r, c in result.puzzle.cells]


def fillings(clue, options):
    return [f for f in product(*options) if len(set(f)) == len(f) and clue in (None, sum(f))]


@pytest.mark.parametrize("strength", STRENGTHS)
def test_no_strength_removes_a_digit_of_any_solution(strength):
    statuses = set()
    for puzzle, solutions in map(puzzles.small, range(400)):
        result = kakuro_cp.propagate(puzzle, strength)
        statuses.add(result.status)
        for grid, (r, c) in product(solutions, puzzle.cells):
            assert grid[r - 1][c - 1] in result.candidates[r - 1][c - 1]
        assert result.status != "solved" or len(solutions) == 1
    assert statuses == {"solved", "open", "unsolvable"}


def test_arc_keeps_exactly_the_digits_that_some_filling_uses():
    rng = random.Random(0)
    for _ in range(1500):
        held = tuple(
            rng.randrange(512) & rng.randrange(512) | 1 << rng.randrange(9)
            for _ in "x" * rng.randint(1, 6)
        )
        clue = rng.choice([None, 99, *[sum(rng.choice(DIGITS[mask]) for mask in held)] * 6])
        found = fillings(clue, [DIGITS[mask] for mask in held])
        expected = [{each[place] for each in found} for place in range(len(held))]
        kept = supported(clue, held)
        assert [set(DIGITS[mask]) for mask in kept] == expected


def test_arc_ends_at_a_fixpoint_and_the_strengths_rise():
    for seed in range(30):
        puzzle = puzzles.loose(6, seed, 0.25, givens=0.1)
        left = {name: masks(kakuro_cp.propagate(puzzle, name)) for name in STRENGTHS}
        for run in puzzle.runs:
            options = [left["arc"][index] for index in run.indices]
            assert list(map(set, zip(*fillings(run.clue, options), strict=True))) == options
        for weak, strong in [("bounds", "arc"), *pairwise(STRENGTHS[1:])]:
            assert all(map(set.issuperset, left[weak], left[strong]))


def test_each_rule_is_the_one_described():
    def pair(strength):
        return kakuro_cp.propagate(kakuro_cp.parse("\\,\\,\\\n\\16,,"), strength).candidates[1]

    assert pair("bounds") == (None, (7, 8, 9), (7, 8, 9))
    assert pair("can-mask") == (None, (7, 9), (7, 9))
    # The 3 down leaves 1 or 2, which the classic rule does not pass on to the rest of the 10.
    crossed = kakuro_cp.parse("\\,3\\,\\\n\\10,,\n\\,,\\")
    assert kakuro_cp.propagate(crossed, "can-mask").candidates[1][2] == (1, 2, 3, 4, 6, 7, 8, 9)
    assert kakuro_cp.propagate(crossed, "sets").candidates[1][2] == (8, 9)


def test_shaving_finishes_what_arc_leaves():
    expert = puzzles.graded("8x8-expert")
    assert [kakuro_cp.propagate(expert, s).status for s in ("arc", "shave")] == ["open", "solved"]


def test_a_time_out_keeps_no_assumption(example, monkeypatch):
    whole = masks(kakuro_cp.propagate(example, "shave"))
    for checks in range(0, 150, 7):
        clock = iter([0] * (checks + 1))
        monkeypatch.setattr(
            kakuro_cp.limits.budget, "monotonic", lambda clock=clock: next(clock, 99)
        )
        result = kakuro_cp.propagate(example, "shave")
        assert result.status == "unknown"
        assert all(map(set.issuperset, masks(result), whole))
