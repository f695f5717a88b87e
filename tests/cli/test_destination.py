import os
import sys
from pathlib import PureWindowsPath

import pytest

import kakuro_cp
from kakuro_cp.cli.destination import below_shared_folder
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, SMALLEST, TEXT


def test_an_output_file_is_whole_or_untouched_and_never_the_input(folder):
    target = folder / "a.out"
    target.write_text("old")
    assert cli.run("solve", folder / "c.txt", "-o", target).exit_code == 1
    assert target.read_text() == "old"
    assert cli.run("solve", EXAMPLE, "--smallest", "-o", target).stdout == ""
    assert target.read_text() == SMALLEST
    (folder / "link").hardlink_to(folder / "a.txt")
    before = set(folder.iterdir())
    for command in ("solve", "convert", "export", "render"):
        for path in (folder / "a.txt", folder / "link", folder / "no" / "such.txt", folder):
            if (command, path) == ("solve", folder):
                continue
            result = cli.run(command, folder / "a.txt", "-o", path)
            assert (result.exit_code, result.stderr[:19]) == (2, "error: cannot write")
    assert (folder / "a.txt").read_text() == TEXT
    assert set(folder.iterdir()) == before


@pytest.mark.parametrize(
    ("command", "suffix", "start"),
    [
        ("export", ".mzn", "% Kakuro"),
        ("export", ".pbtxt", "name:"),
        ("export", ".txt", "Kakuro 6x6"),
        ("convert", ".csv", "\\,\\,28\\"),
        ("convert", ".dzn", "h = 6"),
    ],
)
def test_the_suffix_picks_the_format(tmp_path, command, suffix, start):
    cli.run(command, EXAMPLE, "-o", tmp_path / f"out{suffix}")
    assert (tmp_path / f"out{suffix}").read_text().startswith(start)


def test_a_folder_gets_an_answer_for_each_puzzle(tmp_path):
    puzzles, answers = tmp_path / "in", tmp_path / "out"
    (puzzles / "sub").mkdir(parents=True)
    for name in ("a.txt", "sub/b.txt", "sub/b.csv"):
        (puzzles / name).write_text(TEXT)
    assert cli.run("solve", puzzles, "--smallest", "-o", f"{answers}/").exit_code == 0
    written = {str(p.relative_to(answers)): p.read_text() for p in answers.rglob("*.out")}
    assert written == dict.fromkeys(
        map(os.path.normpath, ["a.out", "sub/b.txt.out", "sub/b.csv.out"]), SMALLEST
    )
    (puzzles / "a.txt").write_text(IMPOSSIBLE)
    for target in (answers, answers / "a.out"):
        assert "a.out still holds what" in cli.run("solve", puzzles / "a.txt", "-o", target).stderr


def test_a_folder_of_answers_never_overwrites_a_puzzle(tmp_path, example):
    (tmp_path / "a.json").write_text(text := kakuro_cp.convert(example, "pycsp3"))
    assert cli.run("solve", tmp_path, "--json", "-o", tmp_path).exit_code == 0
    assert (tmp_path / "a.json").read_text() == text
    assert '"solved"' in (tmp_path / "a.json.json").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes")
def test_a_replaced_file_keeps_its_mode(tmp_path):
    (target := tmp_path / "a.out").write_text("old")
    target.chmod(0o640)
    cli.run("solve", EXAMPLE, "--smallest", "-o", target)
    assert (target.read_text(), target.stat().st_mode & 0o777) == (SMALLEST, 0o640)


def test_paths_on_several_drives_keep_apart():
    paths = [PureWindowsPath(name) for name in ("C:/in/a.txt", "D:/in/a.txt", "C:/in/sub/b.txt")]
    assert [each.as_posix() for each in below_shared_folder(paths[:2])] == [
        "C/in/a.txt",
        "D/in/a.txt",
    ]
    assert [each.as_posix() for each in below_shared_folder(paths[::2])] == ["a.txt", "sub/b.txt"]
