"""Simulated races, in which the true ratios are known. They read the finding as a person would."""

import math
import random
import re
from collections import Counter

import pytest

from kakuro_cp.comparing.reporting import leads
from kakuro_cp.comparing.reporting.finding import finding
from tests.comparing.reporting.made_up import measured, puzzle

RACES = 300
LIMITS = {"no time-outs": math.inf, "some": 20, "many": 2}
NUMBER = r"(\d+(?:\.\d+)?)"


def race(rng, ratios, limit):
    """`dfs:a` is so many times as fast as `dfs:b` on each puzzle. Three noisy rounds are run."""

    def run(name, seconds):
        spread = [rng.lognormvariate(0, 0.1) * (5 if rng.random() < 0.02 else 1) for _ in range(3)]
        if seconds * max(spread) > limit:
            return measured(name, limit, "unknown")
        return measured(name, seconds, spread=spread)

    times = [rng.lognormvariate(0, 1) for _ in ratios]
    pairs = zip(times, ratios, strict=True)
    return [puzzle(run("dfs:a", time), run("dfs:b", time * ratio)) for time, ratio in pairs]


def stated_bounds(said):
    """The low and the high end of `dfs:a`'s lead, each None if it is not stated."""
    ends = re.search(rf"{NUMBER} to {NUMBER}|at least {NUMBER}|at most {NUMBER}", said)
    if not ends:
        return None, None
    low, high = (each and float(each) for each in (ends[1] or ends[3], ends[2] or ends[4]))
    if re.search(r"dfs:b is|between dfs:b", said):
        return high and 1 / high, low and 1 / low
    return low, high


@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("count", [1, 2, 3, 8, 20])
def test_each_stated_bound_is_true_in_nine_races_of_ten(count, limit):
    rng, stated, true = random.Random(count), Counter(), Counter()
    for _ in range(RACES):
        ratios = [5 * rng.lognormvariate(0, 0.4) for _ in range(count)]
        puzzles = race(rng, ratios, LIMITS[limit])
        said = finding(puzzles)
        # An interval over puzzles is about all such puzzles. Any other is about those it names.
        pairs = zip(ratios, (each.comparison.measurements for each in puzzles), strict=True)
        needs = all if "has no time, or only a bound" in said else any
        named = [ratio for ratio, runs in pairs if needs(each.decided for each in runs)]
        truths = [5] if "ahead on" in said else named
        low, high = stated_bounds(said)
        if low:
            stated["low"] += 1
            true["low"] += low <= min(truths)
        if high:
            stated["high"] += 1
            true["high"] += high >= max(truths)
    assert stated["low"] > RACES / 2
    # An end that is hardly ever stated has no share to speak of.
    assert all(true[end] >= 0.9 * stated[end] for end in stated if stated[end] >= 20), (
        true,
        stated,
    )


@pytest.mark.parametrize("count", [1, 2, 3, 8, 20])
def test_a_tenfold_lead_on_every_puzzle_is_always_stated(count):
    rng = random.Random(count)
    for _ in range(RACES):
        ratios = [10 * 1000 ** (rng.random() ** 4) for _ in range(count)]
        assert finding(race(rng, ratios, math.inf)).startswith("dfs:a is ")
        said = finding(puzzles := race(rng, ratios, LIMITS["some"]))
        if any(each.comparison.measurements[0].decided for each in puzzles):
            assert said.startswith(("dfs:a is", "dfs:a decided")), said


@pytest.mark.parametrize("count", [1, 2, 8])
def test_equal_contenders_seldom_get_a_winner(count):
    rng = random.Random(count)
    findings = [finding(race(rng, [1] * count, math.inf)) for _ in range(RACES)]
    assert sum("no lead" not in each for each in findings) < 0.05 * RACES


@pytest.mark.parametrize(("freedom", "t"), [(4, 2.78), (7, 2.36), (39, 2.02)])
def test_students_quantile(freedom, t):
    assert leads._students_t(freedom) == pytest.approx(t, abs=0.01)
