import kakuro_cp
from kakuro_cp.logic.region_sums import region_sums
from kakuro_cp.logic.state import Marks

NEEDS_A_REGION_SUM = r"""
\,\,30\,\,15\,6\,\
\,\1,,3\14,,,18\
\,7\12,,,,3\2,
\6,,,\,\12,,
\14,,,15\,12\,6\4,
\,\33,,,,,
\,\17,,,,\,\
"""


def test_a_region_sum_finds_the_cell_that_joins_two_blocks():
    puzzle = kakuro_cp.parse(
        "\\,9\\,11\\,\\,\\\n\\8,,,17\\,\\\n\\17,,,,9\\\n\\,\\,\\11,,\n\\,\\,\\10,,"
    )
    marks = Marks(puzzle, puzzle.givens)
    assert any(each.reason(0, 0).endswith("r3c4 is 5") for each in region_sums(marks))


def test_the_ladder_climbs_to_region_sums():
    techniques = dict(kakuro_cp.grade(kakuro_cp.parse(NEEDS_A_REGION_SUM)).techniques)
    assert "region-sum" in techniques
    assert "what-if" not in techniques
