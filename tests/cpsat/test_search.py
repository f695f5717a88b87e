import pytest
from ortools.sat.python import cp_model

import kakuro_cp
from kakuro_cp.cpsat.encodings import plain
from tests.support import cli, puzzles


def test_the_smallest_of_no_solutions_does_not_abort_the_process():
    text = kakuro_cp.convert(puzzles.faulty_dense("4 2267"), "grid")
    call = f"k.solve(k.parse({text!r}), engine='cpsat', smallest=True)"
    assert cli.python(f"import kakuro_cp as k; print({call}.status)").stdout == "unsolvable\n"


@pytest.mark.parametrize(("values", "end"), [("SELECT_MIN_VALUE", 0), ("SELECT_MAX_VALUE", -1)])
@pytest.mark.parametrize("preset", ["lean", "default"])
def test_a_models_search_strategy_is_followed(values, end, preset):
    def in_order(model, puzzle):
        cells = plain.encode(model, puzzle)
        model.add_decision_strategy(
            cells.values(), cp_model.CHOOSE_FIRST, getattr(cp_model, values)
        )
        return cells

    for puzzle, expected in puzzles.small_cases(lambda count: count > 1)[:60]:
        result = kakuro_cp.solve(puzzle, encoding=in_order, params={"preset": preset})
        assert (result.solution, result.stats.branching) == (expected[end], "FIXED_SEARCH")
    explicit = {"search_branching": "LP_SEARCH"}
    assert (
        kakuro_cp.solve(puzzle, encoding=in_order, params=explicit).stats.branching == "LP_SEARCH"
    )


def test_a_search_that_outlasts_the_calling_thread_gives_the_same_answer(example, monkeypatch):
    usual = kakuro_cp.solve(example, engine="cpsat")
    monkeypatch.setattr("kakuro_cp.cpsat.search._SECONDS_IN_CALLING_THREAD", 0)
    again = kakuro_cp.solve(example, engine="cpsat")
    assert (again.solution, again.stats.branches) == (usual.solution, usual.stats.branches)
