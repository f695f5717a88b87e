"""No file gets content that its suffix contradicts, and no input is overwritten."""

import json
import shutil
import sys

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, ROOT

STARTS = {
    ".pdf": b"%PDF",
    ".png": b"\x89PNG",
    ".svg": b"<?xml",
    ".json": b"{",
    ".url": b"https://",
    ".lp": b"\\ Kakuro",
    ".html": b"<!doctype",
}
NEW = "generate 6x6 --seed 1"


@pytest.mark.parametrize("suffix", [*STARTS, ".csv"])
@pytest.mark.parametrize(
    "command",
    [
        *("solve IN --engine dfs", "solve IN --engine dfs --json", "convert IN --to dzn"),
        *("tighten IN --json", "tighten IN --to contest", "export IN --to mzn"),
        *("render IN --to text", f"{NEW} --json", f"{NEW} --to contest"),
    ],
)
def test_a_file_has_what_its_suffix_says_or_is_refused(command, suffix, tmp_path):
    words = [EXAMPLE if word == "IN" else word for word in command.split()]
    result = cli.run(*words, "-o", path := tmp_path / f"out{suffix}")
    assert (result.exit_code, path.exists()) in [(0, True), (2, False)]
    if path.exists():
        assert path.read_bytes().startswith(STARTS.get(suffix, (b"\\,", b"_,")))
        if "--json" in words and suffix != ".json":
            assert "grid" in json.loads(result.stdout)


def test_a_book_is_written_and_its_records_are_printed(tmp_path):
    result = cli.run(*NEW.split(), "--count", 2, "-o", path := tmp_path / "book.pdf", "--json")
    assert path.read_bytes().startswith(b"%PDF")
    assert len({each["seed"] for each in cli.records(result)}) == 2
    assert kakuro_cp.parse(cli.records(result)[0]["puzzle"]).rows == 6


@pytest.mark.parametrize(
    "command",
    [
        "compare IN --program ./prog --shrink prog",
        "compare IN --program {python}+mine.txt --shrink mine.txt",
        "compare IN --contenders sat:./prog --shrink prog",
        "compare IN --program ./prog --shrink a.svg --plot a.svg",
        "export IN --encoding mine.py -o mine.py",
    ],
)
def test_no_output_overwrites_what_is_read_or_run(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("prog", "mine.txt", "mine.py"):
        shutil.copy(ROOT / "docs/encodings/tuples.py", name)
        (tmp_path / name).chmod(0o755)
    words = command.format(python=sys.executable).split()
    result = cli.run(*(EXAMPLE if word == "IN" else word.replace("+", " ") for word in words))
    assert (result.exit_code, "cannot write" in result.stderr) == (2, True)
    assert len({path.read_bytes() for path in tmp_path.iterdir()}) == 1


@pytest.mark.parametrize("command", ["solve", "hint"])
def test_the_help_shows_a_grid_that_can_be_read(command):
    lines = cli.run(command, "--help").stdout.partition("DOWN\\ACROSS:\n")[2].splitlines()
    assert kakuro_cp.count(kakuro_cp.parse("\n".join(lines[:3]))).count == 1
