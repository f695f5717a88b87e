import threading

import pytest

from kakuro_cp.cli import console


@pytest.mark.parametrize(
    ("compiled", "uses_dfs", "notes"), [(False, True, 1), (False, False, 0), (True, True, 0)]
)
def test_an_interpreted_dfs_says_so_once(compiled, uses_dfs, notes, monkeypatch, capsys):
    monkeypatch.setattr(console.dfs, "COMPILED", compiled)
    monkeypatch.setattr(console, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(console.Activity, "has_noted_slowness", False)
    for _ in range(2):
        with console.Activity("Solving", uses_dfs=uses_dfs):
            for timer in threading.enumerate():
                if isinstance(timer, threading.Timer):
                    timer.join()
    assert capsys.readouterr().err.count("running interpreted") == notes
