import re
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES


def texts(svg):
    return Counter(node.text for node in ElementTree.fromstring(svg).findall(".//{*}text"))


def test_svg_holds_the_clues_and_then_the_digits(example):
    clues = Counter(str(run.clue) for run in example.runs)
    result = kakuro_cp.solve(example)
    digits = Counter(str(digit) for line in result.solution for digit in line if digit)
    assert texts(example._repr_svg_()) == clues
    assert texts(result._repr_svg_()) == clues + digits


def test_a_check_marks_its_findings(example):
    assert "the yellow cells vary" in kakuro_cp.check(example)._repr_svg_()
    typo = example.with_clue(example.runs[2], 18)
    assert texts(kakuro_cp.render(kakuro_cp.check(typo), "svg"))["14?"] == 1


def test_a_title_stays_text(example):
    title = "<b>$x^2$ & \x1b"
    assert "<b>$x^2$ & \\x1b" in texts(kakuro_cp.render(example, "svg", titles=[title]))
    assert "\x1b" not in kakuro_cp.render(example, titles=[title])


def test_the_terminal_grid_splits_clue_cells():
    assert kakuro_cp.render(kakuro_cp.parse("\\,7\\\n\\7,7")).splitlines() == [
        "┌────┬────┐",
        "│▒▒▒▒│░╲░░│",
        "│▒▒▒▒│░7╲░│",
        "├────┼────┤",
        "│░╲░7│    │",
        "│░░╲░│[7] │",
        "└────┴────┘",
    ]


def test_a_wide_grid_is_cut_into_bands(example):
    lines = kakuro_cp.render(example, width=21).splitlines()
    assert max(map(len, lines)) == 21
    assert [line for line in lines if "columns" in line] == ["columns 1 to 4", "columns 5 to 6"]


@pytest.mark.parametrize(("paper", "width"), [("a4", b"595.28"), ("letter", b"612")])
def test_a_booklet_has_its_answers_at_the_back(tmp_path, paper, width):
    small = sorted((INSTANCES / "graded").glob("8x8*"))
    result = cli.run("render", EXAMPLE, *small, "--paper", paper, "-o", tmp_path / "book.pdf")
    assert result.exit_code == 0
    pages = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ", (tmp_path / "book.pdf").read_bytes())
    assert pages == [width] * (5 + 2)


def test_png_by_suffix_and_one_picture_a_file(tmp_path):
    assert cli.run("check", EXAMPLE, "-o", tmp_path / "a.png").exit_code == 1
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert cli.run("render", EXAMPLE, EXAMPLE, "-o", tmp_path / "b.png").exit_code == 2
    assert cli.run("render", EXAMPLE, "-o", tmp_path / "c.jpg").exit_code == 2
    assert [path.name for path in tmp_path.iterdir()] == ["a.png"]


def test_without_matplotlib_the_message_says_what_to_install(example, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    result = cli.run("compare", EXAMPLE, "--plot", tmp_path / "plot.png")
    assert result.exit_code == 2
    assert "pip install matplotlib" in result.stderr
    assert example._repr_svg_() is None
