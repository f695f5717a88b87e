"""Drives the three pages in Chromium. Any console message or request fails the test."""

import re
import shutil
from xml.etree import ElementTree

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES

HARD = INSTANCES / "graded" / "8x8-hard-seed1.txt"
LONG = INSTANCES / "defeats-reading-order.txt"
EXPERT = INSTANCES / "graded" / "15x15-expert-seed1.txt"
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
    context = browser.new_context(viewport={"width": 390, "height": 720}, has_touch=True)
    path, faults = tmp_path / "page.html", []

    def run_and_open(*command, stdin=None):
        cli.run(*command, path, stdin=stdin)
        page = context.new_page()
        page.on("console", faults.append)
        page.on("pageerror", faults.append)
        page.on("request", lambda each: each.url.startswith(path.as_uri()) or faults.append(each))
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
    page.tap("[data-square='7']", position={"x": 32, "y": 6})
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
    step_until(page, "Go back")
    square, excluded = page.get_attribute(".focus", "data-square"), position(page)
    page.tap(f"[data-square='{square}']")
    assert position(page) != excluded
    assert page.get_attribute(".focus", "data-square") == square
    page.check("#unfold")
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


def go_to(page, index):
    last = int(page.get_attribute("#slider", "max"))
    page.fill("#slider", str(index % (last + 1)))
    return page.inner_text("#text")


def step_until(page, words):
    page.evaluate(
        """words => {
          const text = document.getElementById("text"), slider = document.getElementById("slider");
          while (!text.textContent.includes(words) && slider.value !== slider.max) {
            document.getElementById("step").click();
          }
        }""",
        words,
    )
    assert words in page.inner_text("#text")
    return page.inner_text("#text")


def test_a_refutation_ends_on_its_verdict_and_its_counts_are_the_trees(opened):
    page = opened("solve", UNSOLVABLE, "--trace")
    folded = re.findall(r"(\d+) nodes", " ".join(page.locator("#tree text").all_text_contents()))
    assert f"tree has {sum(map(int, folded))} nodes" in page.inner_text("#summary")
    assert go_to(page, -1).startswith("There is no solution, since every branch failed.")


def test_a_failure_of_the_first_propagation_is_counted_and_explained(opened):
    page = opened("solve", "--trace", stdin="# 4\\ 16\\\n\\3 . .\n\\17 . .")
    assert "0 nodes and 1 failure." in page.inner_text("#summary")
    assert re.search("cannot be filled: .*(against a clue|would)", go_to(page, 1))
    assert page.locator(".failed").count() == 2


def test_a_time_out_has_a_closing_frame(opened):
    page = opened("solve", LONG, "--search", "reading", "--time-limit", "0.02", "--trace")
    assert "ran out of time" in go_to(page, -1)


def test_a_cut_trace_is_unfinished_ends_on_the_solution_and_unfolds_only_nearby(opened):
    page = opened("solve", LONG, "--search", "reading", "--trace")
    assert "--paper" in page.get_attribute("#tree [data-frame='1'] path", "style")
    assert "found this solution" in go_to(page, -1)
    smallest = kakuro_cp.solve(kakuro_cp.load(LONG), engine="dfs", smallest=True).solution
    assert large_digits(page) == "".join(str(digit) for row in smallest for digit in row if digit)
    go_to(page, 10_000)
    page.check("#unfold")
    assert 200 < page.locator("#tree [data-frame]").count() < 400


def test_failures_restarts_and_helpers_are_explained(opened):
    page = opened("solve", UNSOLVABLE, "--trace")
    named = re.findall(r"r\d+c\d+", step_until(page, " would ").split(":")[-1])
    assert page.locator(".failed").count() == len(named) or "total" in page.inner_text("#text")
    assert "keeps what it has proved" in step_until(page, "Restart")
    assert "another search" in step_until(page, "helper")


def test_a_cell_leads_to_its_own_constraints(opened):
    page = opened("export", EXAMPLE, "--encoding", "boolean", "-o")
    page.tap("[data-square='33']")
    assert re.match(r"r6c4 in .*exactly one.*value", page.inner_text("#details"), re.S)
    box = page.locator("#details").bounding_box()
    assert box["y"] < page.locator("nav").bounding_box()["y"] - 100


def test_no_stage_strikes_a_digit_that_had_already_gone(opened):
    page = opened("export", INSTANCES / "graded" / "8x8-easy-seed1.txt", "-o")
    marks = """tags => [...document.querySelectorAll(`#grid :is(${tags})`)]
        .map(mark => mark.parentElement.dataset.square + ":" + mark.textContent)"""
    for stage in range(1, 4):
        before = set(page.evaluate(marks, "span, strong, b"))
        text = go_to(page, stage)
        assert set(page.evaluate(marks, "del")) <= before
        assert ("one pass" in text) == (stage == 1)


WALK_FAULTS = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const holds = (a, b) =>
    Math.max(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) <= 1;
  const fixed = () => JSON.stringify(["#slider", "#back", "#play", "#step", "#scroller"].map(box));
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const first = fixed(), faults = [];
  for (let frame = 0; frame <= document.getElementById("slider").max; frame++) {
    const isInView = holds(box("#panel"), box("#text"))
      && (!box(".focus") || holds(box("#scroller"), box(".focus")))
      && ["#panel", "#scroller", "nav"].every((part) => holds(screen, box(part)));
    if (!isInView || fixed() !== first) faults.push(frame);
    document.getElementById("step").click();
  }
  return faults;
}"""


@pytest.mark.parametrize(("width", "height"), [(390, 720), (720, 390)])
def test_on_a_phone_each_sentence_is_in_view_with_its_cell(opened, width, height):
    page = opened("hint", EXPERT, "--all", "-o")
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate(WALK_FAULTS) == []
    assert position(page) > 200
    assert page.locator("#slider").bounding_box()["width"] > 300


def test_the_address_keeps_the_frame_and_the_keys_keep_working(opened):
    page = opened("hint", EXPERT, "--all", "-o")
    page.click("#step")
    page.wait_for_url("**#2")
    page.reload()
    page.wait_for_selector("#position:text-matches('^2 of')")
    page.click("#back")
    page.keyboard.press("Space")
    assert page.inner_text("#play") == "Pause"
    go_to(page, 0)
    page.evaluate("document.getElementById('scroller').scrollLeft = 0")
    page.press("#scroller", "ArrowRight")
    page.wait_for_timeout(300)
    assert page.evaluate("document.getElementById('scroller').scrollLeft") > 0
    assert position(page) == 0
