import pytest

from tests.support.paths import ROOT


def test_mypy_rejects_a_mistyped_engine(monkeypatch):
    api = pytest.importorskip("mypy.api")
    monkeypatch.chdir(ROOT)
    call = "k.solve(k.load('a'), engine={!r})"
    code = "\n".join(["import kakuro_cp as k", call.format("dfs"), call.format("dsf")])
    report, _, _ = api.run(["--config-file", "", "--follow-imports", "silent", "-c", code])
    assert [line.split(": ")[0] for line in report.splitlines() if "error:" in line] == [
        "<string>:3"
    ]
