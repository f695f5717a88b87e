import pytest

from kakuro_cp import TimeLimitError
from kakuro_cp.solving.attempt import Attempt
from kakuro_cp.solving.claims import claim_of, judge

SMALL, MIDDLE, LARGE = [1, 9], [2, 8], [3, 7]


@pytest.mark.parametrize(
    ("goal", "found", "others", "ruling"),
    [
        ("first", [], [], ("confirmed", ())),
        ("first", [], [LARGE], ("refuted", LARGE)),
        ("smallest", [MIDDLE], [LARGE, MIDDLE], ("confirmed", ())),
        ("smallest", [MIDDLE], [LARGE, SMALL], ("refuted", SMALL)),
        ("two", [MIDDLE], [MIDDLE], ("confirmed", ())),
        ("all", [SMALL, MIDDLE], [SMALL, LARGE], ("refuted", LARGE)),
    ],
)
def test_a_claim_is_refuted_by_a_solution_that_it_denies(goal, found, others, ruling):
    claim = claim_of(Attempt("solved" if found else "unsolvable", found), goal)
    assert judge(claim, others) == ruling


def test_only_a_search_that_has_ended_confirms_a_claim():
    def cut_short():
        yield MIDDLE
        raise TimeLimitError

    claim = claim_of(Attempt("solved", [MIDDLE]), "two")
    assert judge(claim, cut_short()).ruling == "unconfirmed"
    assert judge(claim, [MIDDLE], are_all=False).ruling == "unconfirmed"


def test_enough_solutions_and_a_time_out_claim_nothing():
    assert claim_of(Attempt("solved", [SMALL]), "first") is None
    assert claim_of(Attempt("solved", [SMALL, LARGE]), "two") is None
    assert claim_of(Attempt(), "all") is None
