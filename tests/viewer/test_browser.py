"""Drives the three pages in Chromium. Any console message or request fails the test."""

import shutil
from xml.etree import ElementTree

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES

HARD = INSTANCES / "graded" / "8x8-hard-seed1.txt"
UNSOLVABLE = INSTANCES / "dense" / "7x7-low-sums.txt"


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is not installed")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    context = browser.new_context(viewport={"width": 375, "height": 740}, has_touch=True)
    path, faults = tmp_path / "page.html", []

    def run_and_open(*command):
        cli.run(*command, path)
        page = context.new_page()
        page.on("console", faults.append)
        page.on("pageerror", faults.append)
        page.on("request", lambda each: each.url == path.as_uri() or faults.append(each))
        page.goto(path.as_uri())
        page.wait_for_selector(".square")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        return page

    yield run_and_open
    context.close()
    assert not faults


def position(page):
    return int(page.input_value("#slider"))


def large_digits(page):
    return "".join(page.locator(".square b").all_inner_texts())


def solution_digits(path):
    grid = kakuro_cp.solve(kakuro_cp.load(path), engine="dfs").solution
    return "".join(str(digit) for line in grid for digit in line if digit)


@pytest.mark.parametrize(
    "command",
    [("export", HARD, "-o"), ("solve", EXAMPLE, "--trace"), ("hint", HARD, "--all", "-o")],
)
def test_stepping_both_ways_the_slider_and_playing(opened, command):
    page = opened(*command)
    first = page.inner_html("#grid")
    page.tap("#step")
    page.keyboard.press("ArrowRight")
    assert position(page) == 2
    assert page.inner_html("#grid") != first
    page.tap("#back")
    page.keyboard.press("ArrowLeft")
    assert (position(page), page.inner_html("#grid")) == (0, first)
    page.fill("#slider", page.get_attribute("#slider", "max"))
    assert large_digits(page) == solution_digits(command[1])
    page.tap("#play")
    page.wait_for_selector("#position:text-matches('^2 of')")
    assert page.inner_text("#play") == "Pause"


def test_choosing_a_run_or_a_cell_shows_its_constraints(opened):
    page = opened("export", EXAMPLE, "-o")
    page.tap("[data-square='7']", position={"x": 42, "y": 8})
    assert "r2c3 + r2c4 + r2c5 = 22" in page.inner_text("#details")
    assert "(9,8,5)" in page.inner_text("#details")
    assert page.locator(".used").count() == 4
    page.select_option("#topic", label="cell r2c4")
    assert page.inner_text("#details").startswith("r2c4 in 8..9")
    assert "r1c4 down" in page.inner_text("#details")


def test_the_tree_and_the_grid_drive_each_other(opened, tmp_path):
    page = opened("solve", UNSOLVABLE, "--trace")
    folded = page.locator("#tree [data-frame]").count()
    page.tap("#tree [data-frame='1']")
    assert (position(page), page.inner_text("#text")[:4]) == (1, "Try ")
    assert page.locator("#tree [data-frame]").count() > folded
    square = page.get_attribute(".focus", "data-square")
    page.press("#canopy", "ArrowUp")
    assert position(page) == 0
    page.tap(f"[data-square='{square}']")
    assert position(page) == 1
    page.tap(f"[data-square='{square}']")
    assert (position(page) > 1, page.get_attribute(".focus", "data-square")) == (True, square)
    page.uncheck("#fold")
    assert page.locator("#tree [data-frame]").count() > 10 * folded
    with page.expect_download() as saving:
        page.tap("#save")
    saving.value.save_as(tmp_path / "tree.svg")
    assert "start" in ElementTree.parse(tmp_path / "tree.svg").getroot().itertext()


def test_a_classic_step_shows_both_can_masks(opened):
    page = opened("solve", EXAMPLE, "--search", "reading", "--trace")
    page.tap("#step")
    rows = page.locator("#table tr").all_inner_texts()
    digits = ["".join(filter(str.isdigit, row.split("\t", 1)[1])) for row in rows]
    assert digits == ["56789", "123456789", "56789"]


def test_a_walk_shows_nothing_ahead(opened):
    page = opened("hint", HARD, "--all", "-o")
    (step,) = kakuro_cp.hint(kakuro_cp.load(HARD)).steps
    for elimination in step.eliminations:
        assert elimination.text not in page.inner_text("body")
        page.tap("#step")
        assert (page.inner_text("#text"), large_digits(page)) == (elimination.text, "")
        assert page.locator("#grid del").count() > 0
    page.tap("#step")
    assert large_digits(page) == str(step.digit)


def test_a_file_name_stays_text(opened, tmp_path):
    name = "<img src=x onerror=alert(1)> & $script.txt"
    shutil.copy(EXAMPLE, tmp_path / name)
    page = opened("export", tmp_path / name, "-o")
    assert page.title() == page.inner_text("h1") == f"The model of {name}"
