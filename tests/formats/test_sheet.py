"""The one rule: a line that could be a row is read or refused, never skipped."""

import pytest

from kakuro_cp import InputError, parse
from tests.formats.texts import CONTEST, DIALECTS, PUZZLE, TEXTS

GRIDS = DIALECTS | {name: TEXTS[name] for name in ("kak", "twogrid", "lists", "puzzlekit")}
GRIDS |= {"contest": CONTEST, "contest without a size": CONTEST[4:]}
GRIDS |= {"puzzlekit without a size": TEXTS["puzzlekit"][4:]}


def damaged(line):
    """With a note or a comment at either end, a character mistyped, or a separator lost."""
    for separator in (" ", ",", "\t", " | "):
        for note in ("check this row", "# the last row", "// hm", "?!"):
            yield line + separator + note
        yield "note" + separator + line
    for place, char in enumerate(line):
        for typo in ("o", "oops", *[""] * (char in " ,\t|")):
            yield line[:place] + typo + line[place + 1 :]


@pytest.mark.parametrize("name", GRIDS)
def test_one_damaged_line_never_gives_another_shape(name):
    lines = GRIDS[name].splitlines()
    refused = 0
    for number, line in enumerate(lines):
        for changed in damaged(line):
            try:
                puzzle = parse("\n".join([*lines[:number], changed, *lines[number + 1 :]]))
            except InputError:
                refused += 1
            else:
                assert puzzle == PUZZLE, changed
    assert refused > 100


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize("comment", ["# a comment", "# 17\\23 is a clue here", "// x", "-----+---"])
def test_a_comment_between_any_two_rows_changes_nothing(name, comment):
    lines = DIALECTS[name].splitlines()
    for number in range(len(lines) + 1):
        assert parse("\n".join([*lines[:number], comment, *lines[number:]])) == PUZZLE


@pytest.mark.parametrize("black", ["#", "--", "%", "x", "==="])
def test_a_row_of_black_cells_is_a_row_wherever_it_stands(black):
    rows = [f"{black} 4\\ 6\\", "\\3 . .", "\\7 . ."]
    for number in (0, 3):
        assert parse("\n".join([*rows[:number], f"{black} " * 3, *rows[number:]])).rows == 4


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("#,4\\,7\\,#\n\\3,0,0,3\\\n\\8,0,0,0\n#,#,O,O\n", "line 4, cell r4c3"),
        ("# 4\\ 7\\ #\n\\3 . . 3\\\n\\8 . . .\n# # ..\n", "line 4"),
        ("# 4\\ 7\\ #\n\\3 . . 3\\\n\\8 . . .\n##..\n", "line 4"),
        ("# 4\\ 7\\\n\\3 . .\n\\8 . .\n# o o\n", "line 4"),
        ("# 4\\ 7\\\n\\3 . .\n8 . .\n", "cell r3c1: a digit in the frame"),
        ("[[0,[4,0],[7,0]],[[0,3],0,0],[[0,8],0,0]]", "leaves no cell white"),
    ],
)
def test_a_row_that_looks_like_something_else_is_refused_for_what_it_is(text, words):
    with pytest.raises(InputError, match=words):
        parse(text)
