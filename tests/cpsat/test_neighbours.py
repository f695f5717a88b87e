import sys

import kakuro_cp

MINE = """
import common
def encode(model, puzzle):
    from helpers import late
    model.new_bool_var(common.NAME + late.NAME)
    return common.encode(model, puzzle)
"""


def test_each_encoding_imports_its_own_neighbours(example, tmp_path):
    for name in ("one", "two"):
        (tmp_path / name / "helpers").mkdir(parents=True)
        (tmp_path / name / "helpers" / "late.py").write_text(f"NAME = '_{name}'")
        common = f"from kakuro_cp.cpsat.encodings.plain import encode\nNAME = '{name}'"
        (tmp_path / name / "common.py").write_text(common)
        (tmp_path / name / "mine.py").write_text(MINE)
    path = list(sys.path)
    for name in ("one", "two", "one"):
        built = kakuro_cp.build_model(example, tmp_path / name / "mine.py")
        assert built.proto.variables[0].name == f"{name}_{name}"
    assert (sys.path, "common" in sys.modules) == (path, False)
