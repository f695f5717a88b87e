import sys

import pytest

import kakuro_cp
from kakuro_cp.cpsat.loading import load_ortools
from tests.support import cli
from tests.support.paths import EXAMPLE, ROOT


def command(*arguments):
    """The last line that the command prints says whether it has imported pandas."""
    return cli.python(
        f"import atexit, sys; sys.argv[1:] = {list(map(str, arguments))};"
        "atexit.register(lambda: print('pandas' in sys.modules));"
        "from kakuro_cp.cli import main; main()"
    )


def test_the_command_defers_pandas_and_the_library_does_not():
    assert command("solve", EXAMPLE, "--engine", "cpsat").stdout.endswith("_\nFalse\n")
    code = (
        f"import kakuro_cp as k; k.solve(k.load({str(EXAMPLE)!r}));"
        "from ortools.sat.python import cp_model; import pandas; print(cp_model.pd is pandas)"
    )
    assert cli.python(code).stdout == "True\n"


def test_an_encoding_may_still_use_pandas_in_the_command(tmp_path):
    (path := tmp_path / "series.py").write_text(
        "import pandas\n"
        "def encode(model, puzzle):\n"
        "    series = model.new_int_var_series('x', pandas.RangeIndex(len(puzzle.cells)), 1, 9)\n"
        "    cells = dict(zip(puzzle.cells, series))\n"
        "    for run in puzzle.runs:\n"
        "        model.add_all_different(cells[cell] for cell in run.cells)\n"
        "        model.add(sum(cells[cell] for cell in run.cells) == run.clue)\n"
        "    return cells\n"
    )
    assert command("count", EXAMPLE, "--encoding", path).stdout == "6\nTrue\n"


def test_only_the_public_layer_of_ortools_is_named():
    sources = (ROOT / "kakuro_cp").rglob("*.py")
    assert [path for path in sources if "cp_model_helper" in path.read_text("utf-8")] == []


@pytest.fixture
def unloaded():
    load_ortools.cache_clear()
    yield
    load_ortools.cache_clear()


@pytest.mark.usefixtures("unloaded")
def test_an_old_version_names_the_one_needed(example, monkeypatch):
    monkeypatch.setattr("ortools.__version__", "9.9.3963")
    with pytest.raises(kakuro_cp.DependencyError, match=r"9\.15 or later is needed, and this is 9"):
        kakuro_cp.solve(example, engine="cpsat")
    assert kakuro_cp.solve(example).engine == "dfs"


@pytest.mark.usefixtures("unloaded")
def test_a_python_without_ortools_says_why(example, monkeypatch):
    monkeypatch.setitem(sys.modules, "kakuro_cp.cpsat.search", None)
    monkeypatch.setattr(sys, "version_info", (3, 15))
    result = kakuro_cp.solve(example)
    assert (result.status, result.engine) == ("solved", "dfs")
    assert "built only for Python 3.14 and earlier" in result.notes[0]
