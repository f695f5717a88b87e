import pytest

import kakuro_cp
from kakuro_cp import InputError, parse
from tests.formats.texts import PUZZLE
from tests.support.paths import SMALLEST

PACKED = SMALLEST.replace(" ", "").replace("_", "#")


@pytest.mark.parametrize(
    "text",
    [
        SMALLEST,
        "My draft\n# by a setter\n" + SMALLEST.replace("_", "#"),
        SMALLEST.replace("_", "0"),
        SMALLEST.replace(" ", ",").replace("_", "x"),
        PACKED,
        "6 6\n" + SMALLEST,
    ],
)
def test_the_sums_become_the_clues(text):
    assert parse(text, "filled") == PUZZLE


def test_a_missing_frame_is_added():
    puzzle = parse("1 2\n3 4\n", "filled")
    assert kakuro_cp.convert(puzzle, "grid") == "\\,4\\,6\\\n\\3,,\n\\7,,\n"
    assert "frame" in puzzle.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SMALLEST.replace("5 8", "8 8"), "r2c4: 8 is repeated"),
        (PACKED.replace("5", "."), "r2c3: expected a digit"),
        (SMALLEST.replace(" 5", ""), "row 2 has 5 cells"),
    ],
)
def test_slips_are_named(text, message):
    with pytest.raises(InputError, match=message):
        parse(text, "filled")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 5 #\n2 7 9\n3 9 8", 8),
        ("1,2\n2,1", 4),
        ("1,#,#,#\n2,#,1,2\n3,#,3,4", 4),
        ("0 1 2\n1 3 4", 4),
    ],
)
def test_a_first_column_that_counts_up_is_cells_unless_it_cannot_be(text, cells):
    assert len(kakuro_cp.parse(text, "filled").cells) == cells
