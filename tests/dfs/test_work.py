"""The DFS's work on fixed grids. It is the same on every machine, so no timing is needed.

If a change makes a figure lower, write the new one here.
"""

from contextlib import suppress

import pytest

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.limits.budget import Budget, WorkBudget, WorkLimitError
from tests.support import puzzles
from tests.support.paths import INSTANCES

MOST_TURNS = 300


def first(search, _):
    return search.first()


def smallest(search, _):
    return search.smallest()


def possible_digits(search, budget):
    solution = search.first()
    search.prober(solution).possible_digits([0] * len(solution), budget)


# A grid, a question, and the turns that it takes.
CASES = {
    "graded": (lambda: puzzles.graded("15x15-expert"), first, 0.18),
    "dense": (lambda: kakuro_cp.load(INSTANCES / "dense/7x7-low-sums.txt"), first, 1.86),
    "loose": (lambda: puzzles.loose(80, 0), first, 103),
    "smallest": (lambda: puzzles.loose(20, 1, 0.2), smallest, 12.1),
    "digits": (lambda: puzzles.loose(15, 2, 0.2), possible_digits, 27.9),
}


def turns(puzzle, question, *off):
    budget = WorkBudget(Budget(), MOST_TURNS)
    with suppress(WorkLimitError):
        question(dfs.Adaptive(puzzle, budget, off=frozenset(off)), budget)
    return MOST_TURNS - budget.turns


@pytest.mark.skipif(not dfs.COMPILED, reason="too slow without the compiled DFS")
@pytest.mark.parametrize("name", CASES)
def test_the_work_has_not_grown(name):
    puzzle, question, usual = CASES[name]
    assert turns(puzzle(), question) == pytest.approx(usual, rel=0.15)


@pytest.mark.parametrize(("length", "total"), [(9, 88), (8, 70)])
def test_the_flow_knows_what_an_unclued_run_can_add_up_to(length, total):
    """The rows' clues together ask for less than two columns of different digits can hold."""
    share, extra = divmod(total, length)
    rows = [f"\\{share + (row < extra)} . ." for row in range(length)]
    search = dfs.Adaptive(kakuro_cp.parse("\n".join(["# # #", *rows])), Budget())
    assert (search.first(), search.counters().nodes) == (None, 0)
