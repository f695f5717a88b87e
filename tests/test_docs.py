import os
import re
import shutil
import subprocess
import sysconfig

import pytest

import kakuro_cp
from kakuro_cp.formats.registry import FORMATS
from kakuro_cp.logic.ladder import LADDER
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, label):
    return re.findall(rf"^```{label}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("page", ["README.md", "docs/model.md", "docs/python.md"])
def test_python_examples_run(page, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for code in blocks(ROOT / page, "python"):
        exec(code, {})
    assert capsys.readouterr().out


def test_the_short_dfs_finds_the_grid_of_the_reading_order(monkeypatch):
    monkeypatch.chdir(ROOT)
    (code,) = blocks(ROOT / "docs/dfs.md", "python")
    exec(code, names := {})
    for puzzle, _ in map(puzzles.small, range(200)):
        grid = kakuro_cp.solve(puzzle, engine="dfs", search="reading").solution
        expected = grid and {(row, col): grid[row - 1][col - 1] for row, col in puzzle.cells}
        assert (names["search"](puzzle, {}) or None) == (expected or None)


def test_the_readmes_own_model_can_be_raced(example, tmp_path):
    (path := tmp_path / "mine.py").write_text(blocks(ROOT / "README.md", "python mine")[0])
    (measurement,) = kakuro_cp.compare(example, [f"cpsat:{path}"], repeat=1).measurements
    assert measurement.status == "solved"


@pytest.mark.parametrize("encoding", ["plain", "tables"])
def test_listings_are_what_export_prints(example, encoding):
    shown = blocks(ROOT / "docs/model.md", f"listing {encoding}")
    assert shown
    assert all(block in kakuro_cp.export(example, encoding=encoding) for block in shown)


def test_the_readme_shows_real_output(monkeypatch):
    def without_figures(text):
        return " ".join(re.sub(r"[\d.]+( [num]?s\b)?", "", text).split())

    monkeypatch.chdir(ROOT)
    _, *runs = blocks(ROOT / "README.md", "console")[0].split("$ kakuro-cp ")
    assert len(runs) == 3
    for command, _, shown in (run.partition("\n") for run in runs):
        printed = without_figures(cli.run(*command.split()).output)
        # On a busy machine, the finding's paragraph has one more sentence.
        pieces = re.split(r"\.\.\.|\n\n", shown)
        assert all(without_figures(piece) in printed for piece in pieces), command


def test_the_readme_shows_the_example():
    assert blocks(ROOT / "README.md", "text example") == [EXAMPLE.read_text()]


def test_each_format_shows_the_same_puzzle():
    page = ROOT / "docs/formats.md"
    (puzzle,) = {kakuro_cp.parse(blocks(page, name)[0], name) for name in FORMATS}
    answer = kakuro_cp.parse_answer(blocks(page, "answer")[0], puzzle)
    assert kakuro_cp.verify(puzzle, answer).status == "valid"


def test_the_api_and_the_ladder_are_documented():
    api, logic = ((ROOT / f"docs/{name}.md").read_text("utf-8") for name in ("python", "logic"))
    assert [name for name in kakuro_cp.__all__ if f"`{name}" not in api] == []
    for name, rung in LADDER.items():
        assert re.search(rf"\| {rung.difficulty} \|[^|]*`{name}`", logic)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]


@pytest.mark.skipif(
    not all(map(shutil.which, ["bash", "minizinc", "cadical"])),
    reason="the studies need bash, minizinc and cadical",
)
def test_the_studies_run_and_print_what_they_show(tmp_path):
    page = ROOT / "docs/studies.md"
    for folder in ("instances", "docs"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = ["bash", "-eo", "pipefail", "-c", "".join(blocks(page, "sh"))]
    done = subprocess.run(
        command, cwd=tmp_path, env=os.environ | {"PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr

    def figures(text):
        """CP-SAT's counters may differ between processors."""
        return {tuple(line.split()[: 2 if "cpsat" in line else 9]) for line in text.splitlines()}

    assert figures("".join(blocks(page, "output"))) - figures(done.stdout) == set()
    assert len(list(tmp_path.glob("*.svg"))) == 5
