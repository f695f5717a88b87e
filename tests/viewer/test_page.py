"""What the pages hold, read back without a browser."""

import os
import re

import pytest

import kakuro_cp
from tests.support import cli, puzzles
from tests.support.pages import shown
from tests.support.paths import EXAMPLE, INSTANCES
from tests.support.platforms import needs_a_terminal

COMMANDS = [["export", "-o"], ["solve", "--trace"], ["hint", "--all", "-o"]]


def test_each_stage_keeps_every_solution():
    for puzzle, grids in puzzles.small_cases(lambda count: count > 0)[:12]:
        frames = shown(kakuro_cp.export(puzzle, "html"))["frames"]
        for frame in frames[:-1]:
            count = sum(len(marks.strip("=")) for marks in frame["contents"].values())
            assert f" {count} candidate" in frame["chapter"]
            for square, marks in frame["contents"].items():
                row, col = divmod(int(square), puzzle.cols)
                assert {str(grid[row][col]) for grid in grids} <= set(marks)


def test_the_stages_of_the_example_narrow_it():
    frames = shown(kakuro_cp.export(kakuro_cp.load(EXAMPLE), "html"))["frames"]
    start, cut, presolved, propagated, solved = (int(f["chapter"].split()[-2]) for f in frames)
    assert (start, cut, propagated, solved) == (162, 78, 62, 18)
    assert solved < presolved < cut


@pytest.mark.parametrize("encoding", ["tables", "plain"])
def test_the_struck_digits_of_each_stage_add_up_to_its_counts(example, encoding):
    for frame in shown(kakuro_cp.export(example, "html", encoding=encoding))["frames"][1:-1]:
        before, after = map(int, re.search(r"(\d+) to (\d+)", frame["chapter"]).groups())
        assert sum(map(len, frame["struck"].values())) == before - after > 0


def test_a_legend_lists_only_what_its_page_draws(tmp_path):
    def legend(*command):
        cli.run(*command, tmp_path / "a.html")
        return re.search("<dialog.*</dialog>", (tmp_path / "a.html").read_text("utf-8"), re.S)[0]

    unique, refuted = INSTANCES / "graded/8x8-easy-seed1.txt", INSTANCES / "dense/7x7-low-sums.txt"
    words = ("hatching", "failure", "solved", "failed subtree", "italics")
    for command, drawn in [
        (["export", EXAMPLE, "-o"], []),
        (["solve", EXAMPLE, "--trace"], ["solved"]),
        (["solve", refuted, "--trace"], ["hatching", "failure", "failed subtree"]),
        (["hint", unique, "--all", "-o"], []),
        (["hint", EXAMPLE, "--progress", "r3c2=1", "-o"], ["hatching", "italics"]),
    ]:
        text = legend(*command).partition("</p>")[2].lower()
        assert [each for each in words if each in text] == drawn, command


def test_the_page_is_of_the_model_that_is_exported():
    puzzle = puzzles.graded("8x8-easy")
    html = kakuro_cp.export(puzzle, "html", exclude=kakuro_cp.solve(puzzle).solution)
    assert shown(html)["frames"][-1]["chapter"] == "Search: no solution"


def test_a_long_search_is_cut_and_says_so(tmp_path):
    path = INSTANCES / "defeats-reading-order.txt"
    cli.run("solve", path, "--search", "reading", "--trace", tmp_path / "a.html")
    html = (tmp_path / "a.html").read_text("utf-8")
    assert "its first 20,000 events" in html
    assert len(shown(html)["frames"]) == 20_002
    assert len(html) < 2_000_000


@pytest.mark.parametrize("command", COMMANDS)
def test_a_large_grid_is_refused(tmp_path, command):
    text = kakuro_cp.convert(kakuro_cp.generate(3, 61, loose=True, seed=1))
    result = cli.run(*command, tmp_path / "a.html", stdin=text)
    assert (result.exit_code, "the limit is 60x60" in result.stderr) == (2, True)
    assert not (tmp_path / "a.html").exists()


@needs_a_terminal
def test_a_terminal_is_not_shown_the_hints_of_a_page(tmp_path):
    command = [
        "hint",
        INSTANCES / "graded" / "8x8-easy-seed1.txt",
        "--all",
        "-o",
        tmp_path / "a.html",
    ]
    screen, terminal = os.openpty()
    assert cli.spawn(*command, stdout=terminal).wait(timeout=60) == 0
    said = os.read(screen, 4096).decode()
    os.close(screen)
    os.close(terminal)
    assert said.splitlines() == [f"Wrote {command[-1]}. Open it to step through the hints."]
    assert cli.run(*command).stdout == cli.run(*command[:3]).stdout
