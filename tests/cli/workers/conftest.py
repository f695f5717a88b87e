import pytest

from tests.support.paths import ROOT


@pytest.fixture(autouse=True)
def importable_jobs(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
