import pytest

from kakuro_cp.dfs import advice


@pytest.mark.parametrize(
    ("has_headers", "has_compiler", "words"),
    [(False, True, "python3-dev"), (True, False, "a C compiler"), (True, True, "--verbose")],
)
def test_the_advice_names_what_is_missing(has_headers, has_compiler, words, tmp_path, monkeypatch):
    if has_headers:
        (tmp_path / "Python.h").touch()
    monkeypatch.setattr(advice.sysconfig, "get_path", lambda _: str(tmp_path))
    monkeypatch.setattr(advice.shutil, "which", lambda name: name if has_compiler else None)
    assert words in advice.how_to_compile()
