import sys
from types import ModuleType

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE

MINE = """
import common
def encode(model, puzzle):
    from helpers import late
    model.new_bool_var(common.NAME + late.NAME)
    return common.encode(model, puzzle)
"""


def test_each_encoding_imports_its_own_neighbours(example, tmp_path, monkeypatch):
    for name in ("one", "two"):
        (tmp_path / name / "helpers").mkdir(parents=True)
        (tmp_path / name / "helpers" / "late.py").write_text(f"NAME = '_{name}'")
        common = f"from kakuro_cp.cpsat.encodings.plain import encode\nNAME = '{name}'"
        (tmp_path / name / "common.py").write_text(common)
        (tmp_path / name / "mine.py").write_text(MINE)
    monkeypatch.setitem(sys.modules, "common", callers := ModuleType("common"))
    path = list(sys.path)
    for name in ("one", "two", "one"):
        built = kakuro_cp.build_model(example, tmp_path / name / "mine.py")
        assert built.proto.variables[0].name == f"{name}_{name}"
    assert (sys.path, sys.modules["common"], "helpers" in sys.modules) == (path, callers, False)
    options = ["--encoding", tmp_path / "one/mine.py", "-o", tmp_path / "one/common.py"]
    assert "also reads it" in cli.run("export", EXAMPLE, *options).stderr
