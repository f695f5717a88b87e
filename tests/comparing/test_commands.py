import os
import sys
from pathlib import Path

import pytest

from kakuro_cp import OptionError
from kakuro_cp.comparing import commands
from tests.support.platforms import IS_WINDOWS


@pytest.mark.parametrize(
    ("platform", "command", "words"),
    [
        ("win32", r"'C:\my files\a.exe' -x", [r"C:\my files\a.exe", "-x"]),
        ("win32", r'"C:\my files\a.exe" -x', [r"C:\my files\a.exe", "-x"]),
        ("win32", r"py .\new\mine.py", ["py", r".\new\mine.py"]),
        ("linux", r"./my\ a.out #1", ["./my a.out", "#1"]),
    ],
)
def test_a_backslash_means_what_it_does_on_that_system(platform, command, words, monkeypatch):
    monkeypatch.setattr(commands, "executable", lambda name: None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = commands.words_of(command)
    assert found == words


@pytest.mark.parametrize("command", ["", " ", "'open", "a\0"])
def test_what_names_no_program_is_refused(command):
    with pytest.raises(OptionError):
        commands.words_of(command)


def test_a_program_is_found_as_people_name_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    os.mkdir("my files")
    (path := Path("my files", "a.exe" if IS_WINDOWS else "a")).touch(0o755)
    for command in ("./my files/a", "'./my files/a' -x", str(path), f'"{path.absolute()}"'):
        assert Path(commands.executable(commands.words_of(command)[0])).samefile(path)
    assert commands.executable("./my files/b") is None
