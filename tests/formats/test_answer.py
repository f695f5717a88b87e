import json

import pytest

import kakuro_cp
from kakuro_cp import InputError, convert
from tests.formats.texts import PUZZLE
from tests.support.paths import SMALLEST


def test_answers_in_every_form():
    solution = kakuro_cp.solve(PUZZLE, smallest=True).solution
    forms = [
        SMALLEST,
        "My answer\n6 6\n" + SMALLEST.replace("_", "-"),
        SMALLEST.replace(" ", ""),
        SMALLEST.replace(" ", ",").replace("_", ""),
        SMALLEST.replace(" ", "\t").replace("_", ""),
        ",,,,,,,\n"
        + "".join(f",{row},\n" for row in SMALLEST.replace(" ", ",").replace("_", "").split()),
        SMALLEST + "----------\n==========\n",
        ",,,,,\nMy answer,,,,,\n,,,,,\n" + SMALLEST.replace(" ", ",").replace("_", ""),
        ",,,,,\nMy answer,,,,,\n,,,,,\n" + SMALLEST.replace(" ", ","),
        json.dumps({"source": "a\\1", "grid": solution}),
        convert(PUZZLE, "grid", solution=solution),
        convert(PUZZLE, "pzprv3", solution=solution),
    ]
    assert [kakuro_cp.parse_answer(form, PUZZLE) for form in forms] == [solution] * len(forms)
    assert kakuro_cp.parse_answer(SMALLEST.replace("5", "."), PUZZLE)[1][2] == 0
    with pytest.raises(InputError, match="row 1 has 7 cells"):
        kakuro_cp.parse_answer(SMALLEST.replace("\n", " note\n"), PUZZLE)
    with pytest.raises(InputError, match="several places"):
        kakuro_cp.parse_answer(",,,,,\n" * 2 + ",,5,,,\n" + ",,,,,\n" * 4, PUZZLE)
    with pytest.raises(InputError, match="line 2, cell r2c3: expected a digit"):
        kakuro_cp.parse_answer(SMALLEST.replace("5", "15"), PUZZLE)


def test_an_answer_may_be_filled_into_kak_or_lists_or_lack_the_frame():
    small = kakuro_cp.parse("\\,4\\,6\\\n\\3,,\n\\7,,")
    for text in [
        "3,3\n*,C4,C6\nF3,1,2\nF7,3,4",
        "[[(0, 0), (4, 0), (6, 0)],\n[(0, 3), 1, 2],\n[(0, 7), 3, 4]]",
        "1 2\n3 4",
        "12\n34",
        "[[1, 2],\n[3, 4]]",
    ]:
        assert kakuro_cp.parse_answer(text, small) == kakuro_cp.solve(small).solution
    inside = "".join(line[2:] for line in SMALLEST.splitlines(keepends=True)[1:])
    assert kakuro_cp.verify(PUZZLE, inside).status == "valid"
    with pytest.raises(InputError, match="line 1, cell r2c3"):
        kakuro_cp.parse_answer(inside.replace("5", "o"), PUZZLE)
    with pytest.raises(InputError, match="has 5 rows"):
        kakuro_cp.parse_answer(SMALLEST.split("\n", 1)[1], PUZZLE)


def test_an_answer_with_other_white_cells_is_refused():
    other = convert(PUZZLE, "grid").replace("16\\13", "")
    with pytest.raises(InputError, match=r"cell r4c4.*other white cells"):
        kakuro_cp.parse_answer(other, PUZZLE)
