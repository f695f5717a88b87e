import io
import re
import shutil
import subprocess
import sys
from collections import Counter
from xml.etree import ElementTree

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES, SMALLEST, UNIQUE


def texts(svg):
    return Counter(node.text for node in ElementTree.fromstring(svg).findall(".//{*}text"))


def test_svg_holds_the_clues_and_then_the_digits(example):
    clues = Counter(str(run.clue) for run in example.runs)
    result = kakuro_cp.solve(example)
    digits = Counter(str(digit) for line in result.solution for digit in line if digit)
    assert texts(example._repr_svg_()) == clues
    assert texts(result._repr_svg_()) == clues + digits + Counter(["One of several solutions"])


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


@pytest.mark.parametrize(
    ("paper", "width"), [("a4", b"595.28"), ("letter", b"612"), ("a5", b"419.53")]
)
def test_a_booklet_has_its_answers_at_the_back(tmp_path, paper, width):
    small = sorted((INSTANCES / "graded").glob("8x8*"))
    result = cli.run("render", EXAMPLE, *small, "--paper", paper, "-o", tmp_path / "book.pdf")
    assert result.exit_code == 0
    pages = re.findall(rb"/MediaBox \[ 0 0 ([\d.]+) ", (tmp_path / "book.pdf").read_bytes())
    assert pages == [width] * (5 + 1)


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


def pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    printed = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True)
    return printed.stdout.decode().split("\f")[:-1]


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
def test_a_book_in_one_command_rises_by_score(tmp_path, per_page, count):
    options = ["--difficulty", "hard,easy", "--count", 7, "--seed", 1, "--per-page", per_page]
    title = "Für $x^2$ (100%)"
    cli.run("generate", "7x7", *options, "--title", title, "-o", tmp_path / "b.pdf")
    cover, *inside = pages(tmp_path / "b.pdf")
    assert (title in cover, "No digit appears twice" in cover) == (True, True)
    headings = re.findall(r"(\d)\. (\w+)", "".join(inside[:count]))
    assert headings == list(zip("1234567", ["Easy"] * 3 + ["Hard"] * 4, strict=True))
    assert ["Answer" in page for page in inside] == [False] * count + [True] * 2


def test_a_pdf_has_every_clue_as_text_and_a_folder_sorts_by_grade(tmp_path, example):
    cli.run("render", EXAMPLE, "-o", tmp_path / "a.pdf")
    assert Counter(pages(tmp_path / "a.pdf")[0].split()) == Counter(
        str(r.clue) for r in example.runs
    )
    cli.run(
        "render", INSTANCES / "graded", "--sort", "grade", "--no-answers", "-o", tmp_path / "b.pdf"
    )
    grades = [page.split()[1] for page in pages(tmp_path / "b.pdf")]
    assert grades == [each for each in ("Easy", "Medium", "Hard", "Expert") for _ in "12"]


def test_the_title_pages_example_is_a_sound_puzzle():
    from kakuro_cp.drawing import cover

    assert list(kakuro_cp.solutions(kakuro_cp.Puzzle(cover._EXAMPLE))) == [cover._ANSWER]


def test_answers_in_a_book_are_black(example, monkeypatch):
    from kakuro_cp.drawing.canvas import Canvas

    inks = set()
    monkeypatch.setattr(Canvas, "write", lambda _, *arguments: inks.update(arguments[3:4]))
    kakuro_cp.render(example, "pdf", answers=[kakuro_cp.solve(example)])
    assert inks == {"black"}


def test_an_answer_that_is_not_the_only_one_gets_a_warning():
    assert "not the only one" in cli.run("render", EXAMPLE, "--solved").stderr
    assert cli.run("render", UNIQUE, "--solved").stderr == ""


def test_labels_and_progress(example, tmp_path):
    numbered = texts(kakuro_cp.render(example, "svg", labels=True))
    assert numbered - texts(example._repr_svg_()) == Counter("112233445566")
    progress = SMALLEST.replace("8 9 _", ". . _")
    lines = cli.run("render", EXAMPLE, "--labels", "--progress", "-", stdin=progress).stdout.split(
        "\n"
    )
    assert lines[0].split() == list("123456")
    assert lines[6] == "2 │▒▒▒▒│22╲░│ 5  │    │    │10╲░│"


def test_a_png_has_ink_where_its_digits_are(example):
    from matplotlib.image import imread

    plain, solved = (
        imread(io.BytesIO(kakuro_cp.render(each, "png")))[:, :, :3]
        for each in (example, kakuro_cp.solve(example))
    )
    # The solution has a caption below its grid.
    rows, cols = (abs(plain - solved[: len(plain)]).sum(axis=2) > 0.5).nonzero()
    edge, cell = 6 * 200 / 72, 32 * 200 / 72
    inked = {
        (1 + (r - edge) // cell, 1 + (c - edge) // cell) for r, c in zip(rows, cols, strict=True)
    }
    assert inked == set(example.cells)


def test_what_cannot_be_drawn_is_refused_before_the_work(tmp_path, monkeypatch):
    (path := tmp_path / "big.csv").write_text(("\\," * 299 + "\\\n") * 299 + "\\1," + ",\\" * 298)
    monkeypatch.setattr(kakuro_cp, "check", None)
    for command in ("render", "check"):
        result = cli.run(command, path, "-o", tmp_path / "a.png")
        assert (result.exit_code, "too large for a picture" in result.stderr) == (2, True)
    result = cli.run("generate", "7x7", "--title", "\U00016fe4\U0001b132", "-o", tmp_path / "a.pdf")
    assert (result.exit_code, "no installed font" in result.stderr) == (2, True)


def test_a_book_may_omit_its_answers_and_notes_tiny_cells(tmp_path):
    options = ["--count", 2, "--seed", 1, "--per-page", 6, "--paper", "a5", "--no-answers"]
    result = cli.run("generate", "15x15", *options, "-o", tmp_path / "b.pdf")
    assert ("3 mm wide" in result.stderr, len(pages(tmp_path / "b.pdf"))) == (True, 1)
