"""Drives the three pages in Chromium. Any console message or request fails the test."""

import re
import shutil
import subprocess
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
        path.unlink(missing_ok=True)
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
    go_to(page, -1)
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
    if page.locator("#skip:not([hidden])").count():
        page.tap("#explain")
        page.tap("#skip")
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
    assert go_to(page, -1).startswith("There is no solution, since the sets helper")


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
    assert "hollow" in page.get_attribute("#tree [data-frame='1'] path", "class")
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
    for stage, start in [(1, 0), (2, 1), (3, 1)]:
        go_to(page, start)
        before = set(page.evaluate(marks, "span, strong, b"))
        text = go_to(page, stage)
        assert set(page.evaluate(marks, "del")) <= before
        assert ("one pass" in text) == (stage == 1)


WALK_FAULTS = """() => {
  const box = (selector) => document.querySelector(selector)?.getBoundingClientRect();
  const holds = (a, b) =>
    Math.max(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) <= 1;
  const fixed = () => JSON.stringify(["#slider", "#back", "#play", "#step"].map(box));
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const first = fixed(), faults = [];
  const count = Number(document.getElementById("position").textContent.split(" of ")[1]);
  for (let frame = 0; frame < count; frame++) {
    const isInView = holds(box("#panel"), box("#text"))
      && (!box(".focus") || holds(box("#scroller"), box(".focus")))
      && ["#panel", "#scroller", "nav"].every((part) => holds(screen, box(part)));
    if (!isInView || fixed() !== first) faults.push(frame);
    document.getElementById("step").click();
  }
  return faults;
}"""


@pytest.mark.parametrize(("width", "height"), [(390, 720), (375, 553), (720, 390)])
def test_on_a_phone_each_sentence_is_in_view_with_its_cell(opened, width, height):
    page = opened("hint", EXPERT, "--all", "-o")
    page.set_viewport_size({"width": width, "height": height})
    assert page.evaluate(WALK_FAULTS) == []
    assert position(page) > 200
    assert page.locator("#slider").bounding_box()["width"] > 300


def test_the_address_keeps_the_frame_and_the_keys_keep_working(opened):
    page = opened("hint", EXPERT, "--all", "-o")
    page.click("#step")
    page.wait_for_url("**#2-*")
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


def is_in_sight(page, selector):
    """Whether the element's middle is what a finger would hit there."""
    return page.locator(selector).evaluate(
        """part => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return part.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


@pytest.mark.parametrize(("width", "height"), [(390, 720), (720, 390), (1280, 800)])
def test_the_trees_tools_and_legend_are_in_sight(opened, width, height):
    page = opened("solve", UNSOLVABLE, "--trace")
    page.set_viewport_size({"width": width, "height": height})
    assert all(is_in_sight(page, part) for part in ("#unfold", "#save", "#canopy"))
    if width < 800:
        assert is_in_sight(page, "#explain")
        page.tap("#explain")
    assert is_in_sight(page, "#legend p:nth-of-type(2)")


LABEL_FAULTS = """() => {
  const tree = document.getElementById("tree").getBoundingClientRect();
  const boxes = [...document.querySelectorAll("#tree text")].map(t => t.getBoundingClientRect());
  const meet = (a, b) => a !== b && a.top === b.top && a.left < b.right && b.left < a.right;
  const isClipped = (a) => a.left < tree.left || a.right > tree.right || a.bottom > tree.bottom;
  return boxes.filter(a => a.width && (isClipped(a) || boxes.some(b => meet(a, b)))).length;
}"""


def test_no_count_of_nodes_is_clipped_or_overlaps(opened):
    page = opened("solve", LONG, "--search", "reading", "--trace")
    for frame in (0, 5, -1):
        go_to(page, frame)
        assert page.evaluate(LABEL_FAULTS) == 0


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="rsvg-convert is not installed")
def test_the_saved_tree_keeps_its_colours_outside_a_browser(opened, tmp_path):
    from matplotlib.image import imread

    page = opened("solve", EXAMPLE, "--trace")
    with page.expect_download() as saving:
        page.tap("#save")
    saving.value.save_as(saved := tmp_path / "tree.svg")
    assert "var(" not in saved.read_text()
    subprocess.run(["rsvg-convert", saved, "-o", tmp_path / "tree.png"], check=True)
    pixels = (imread(tmp_path / "tree.png")[:, :, :3] * 255).round().astype("uint8")
    colours = {pixel.tobytes().hex() for row in pixels for pixel in row}
    assert {"ffffff", "1a4a9c", "17753a"} <= colours


def swipe(page, start, moves):
    touches = page.context.new_cdp_session(page)
    points = [{"x": start[0] + across, "y": start[1] + down} for across, down in [(0, 0), *moves]]
    touches.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": points[:1]})
    for point in points[1:]:
        touches.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": [point]})
    touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_only_a_sideways_swipe_moves_the_slider(opened):
    page = opened("hint", EXPERT, "--all", "-o")
    go_to(page, -1), go_to(page, 0)
    top = page.locator("#slider").bounding_box()["y"]
    for offset in (-4, 14, 30):
        swipe(page, (300, top + offset), [(step, -15 * step) for step in range(1, 8)])
        assert (position(page), page.inner_text("#position")[:4]) == (0, "1 of")
    swipe(page, (300, top + 14), [(-15 * step, 0) for step in range(1, 8)])
    assert position(page) > 50


def test_on_a_phone_the_grid_of_a_walk_gets_the_room_that_the_words_leave(opened):
    puzzle = kakuro_cp.convert(kakuro_cp.generate(10, 10, difficulty="easy", seed=1))
    page = opened("hint", "--all", "-o", stdin=puzzle)
    assert page.locator("#scroller").evaluate("box => box.scrollHeight <= box.clientHeight")


def test_a_chosen_cell_can_be_cleared(opened):
    page = opened("export", EXAMPLE, "-o")
    for clear in (lambda: page.tap("[data-square='9']"), lambda: page.keyboard.press("Escape")):
        page.tap("[data-square='9']")
        assert page.locator(".focus").count() == 1
        clear()
        assert page.locator(".focus, .used").count() == 0


def test_only_the_browser_wraps_the_listing(opened):
    page = opened("export", EXAMPLE, "-o")
    page.select_option("#topic", label="r5c1 across: 22 in 4 cells")
    lines = page.locator("#details div").all_inner_texts()
    assert [line[0] for line in lines] == list("rdt(as")
    assert max(map(len, lines)) > 100


def test_each_stage_says_where_it_starts(opened, tmp_path):
    assert "again" not in go_to(opened("export", EXAMPLE, "-o"), 2)
    page = opened("export", EXAMPLE, "--encoding", "plain", "-o")
    assert "fewer" not in go_to(page, 1)
    assert "starts again from the model's domains" in go_to(page, 2)
    (tmp_path / "own.py").write_text(
        "def encode(model, puzzle):\n"
        "    return {cell: model.new_int_var(2, 8, '') for cell in puzzle.cells}\n"
    )
    page = opened("export", EXAMPLE, "--encoding", tmp_path / "own.py", "-o")
    assert "2..8" in page.inner_text("#text")
    assert "".join(page.inner_text("[data-square='9']").split()) == "2345678"


def test_only_stepping_or_the_legends_button_leads_further_in_a_walk(opened):
    page = opened("hint", HARD, "--all", "-o")
    for _ in range(4):
        page.tap("#step")
    box = page.locator("#step").bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] - 6)
    page.touchscreen.tap(380, page.locator("#slider").bounding_box()["y"] + 5)
    page.keyboard.press("End")
    assert (position(page), page.get_attribute("#slider", "max")) == (4, "4")
    assert go_to(page, -1) == "The puzzle is solved."


def test_a_walk_that_is_written_again_opens_at_its_start(opened, tmp_path):
    page = opened("hint", HARD, "--all", "-o")
    go_to(page, 12)
    page.wait_for_url("**#13-*")
    step = kakuro_cp.hint(kakuro_cp.load(HARD)).steps[0]
    entry = f"r{step.row}c{step.col}={step.digit}"
    cli.run("hint", HARD, "--all", "--progress", entry, "-o", tmp_path / "page.html")
    page.reload()
    page.wait_for_selector(".entered b")
    assert (position(page), large_digits(page)) == (0, str(step.digit))
    go_to(page, -1)
    looks = "digits => new Set(digits.map(digit => getComputedStyle(digit).fontStyle)).size"
    assert page.locator(".square b").evaluate_all(looks) == 2


def test_a_tap_that_closes_the_legend_does_nothing_else(opened):
    page = opened("solve", UNSOLVABLE, "--trace")
    box = page.locator("#step").bounding_box()
    page.tap("#explain")
    page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    assert (position(page), page.is_visible("#legend")) == (0, False)


def test_on_a_small_phone_a_large_model_gets_room_and_keeps_its_keys(opened):
    page = opened("export", INSTANCES / "loose" / "30x30.txt", "-o")
    page.set_viewport_size({"width": 375, "height": 553})
    page.wait_for_timeout(100)
    assert page.locator("#scroller").bounding_box()["height"] > 7 * 34
    assert page.locator("header").bounding_box()["height"] < 30
    page.locator(".white").first.click()
    page.keyboard.press("ArrowRight")
    assert position(page) == 1


def test_play_does_not_stand_on_a_long_sentence(opened):
    page = opened("solve", INSTANCES / "loose" / "30x30.txt", "--trace")
    step_until(page, "more runs")
    page.tap("#back")
    page.evaluate("void (window.setTimeout = (_, wait) => (window.waited = wait))")
    page.tap("#play")
    assert 2000 < page.evaluate("waited") <= 4000
