import pytest

from kakuro_cp import parse
from kakuro_cp.puzzle.rules import first_fault

ONE_RUN = parse("\\,\\,\\\n\\10,,")


@pytest.mark.parametrize(
    ("digits", "fault"),
    [
        ([10], "1 digits for 2 white cells"),
        ([1, 9, 0], "3 digits for 2 white cells"),
        ([0, 10], "r2c2 is 0"),
        ([11, -1], "r2c2 is 11"),
        ([5, 5], "r2c1 across"),
    ],
)
def test_numbers_that_only_add_up_are_no_solution(digits, fault):
    assert first_fault(ONE_RUN, [1, 9]) is None
    assert fault in first_fault(ONE_RUN, digits)
