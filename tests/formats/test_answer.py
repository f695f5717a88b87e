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
