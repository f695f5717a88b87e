import pytest

from kakuro_cp.wording import escaping


@pytest.mark.parametrize(
    ("platform", "name", "typed"),
    [
        ("linux", "my puzzle.txt", "'my puzzle.txt'"),
        ("win32", "my puzzle.txt", '"my puzzle.txt"'),
        ("win32", "C:\\in\\a.txt", "C:\\in\\a.txt"),
    ],
)
def test_a_suggested_command_is_quoted_for_its_shell(platform, name, typed, monkeypatch):
    monkeypatch.setattr(escaping.sys, "platform", platform)
    assert escaping.shell_word(name) == typed
