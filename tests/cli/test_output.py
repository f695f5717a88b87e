import pytest

from tests.support import cli
from tests.support.paths import EXAMPLE, SMALLEST, TEXT


def test_an_output_file_is_whole_or_untouched_and_never_the_input(folder):
    target = folder / "a.out"
    target.write_text("old")
    assert cli.run("solve", folder / "c.txt", "-o", target).exit_code == 1
    assert target.read_text() == "old"
    assert cli.run("solve", EXAMPLE, "--smallest", "-o", target).stdout == ""
    assert target.read_text() == SMALLEST
    (folder / "link").symlink_to(folder / "a.txt")
    before = set(folder.iterdir())
    for command in ("solve", "convert", "export", "render"):
        for path in (folder / "a.txt", folder / "link", folder / "no" / "such.txt", folder):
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
