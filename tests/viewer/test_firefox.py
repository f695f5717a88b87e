"""Opens each page in Firefox, which Playwright cannot drive as Debian builds it."""

import shutil
import subprocess
import threading

import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import INSTANCES

PUZZLE = INSTANCES / "graded" / "8x8-hard-seed1.txt"
# This is added to the page. It goes to the last frame, and prints its digits or the first error.
REPORTER = """<script>
const report = (text) => dump(`shown ${text}\\n`);
onerror = report;
onunhandledrejection = (event) => report(event.reason);
setInterval(() => {
  if (!document.querySelector(".square")) return;
  location.hash = 9999;
  if (!document.getElementById("slider").valueAsNumber) return;
  report([...document.querySelectorAll(".square b")].map((digit) => digit.textContent).join(""));
}, 100);
</script>"""


@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="firefox-esr is not installed")
@pytest.mark.parametrize("command", ["export -o", "solve --trace", "hint --all -o"])
def test_the_last_frame_shows_the_solution(command, tmp_path):
    cli.run(*command.split(), page := tmp_path / "page.html", PUZZLE)
    page.write_text(page.read_text("utf-8") + REPORTER, "utf-8")
    (profile := tmp_path / "profile").mkdir()
    (profile / "user.js").write_text('user_pref("browser.dom.window.dump.enabled", true);')
    arguments = ["--headless", "--offline", "--no-remote", "--profile", profile, page.as_uri()]
    with subprocess.Popen(
        ["firefox-esr", *arguments], stdout=subprocess.PIPE, text=True
    ) as firefox:
        watchdog = threading.Timer(60, firefox.terminate)
        watchdog.start()
        shown = next((line for line in firefox.stdout if line.startswith("shown ")), "nothing")
        watchdog.cancel()
        firefox.terminate()
    grid = kakuro_cp.solve(kakuro_cp.load(PUZZLE), engine="dfs").solution
    assert shown.split() == ["shown", "".join(str(digit) for row in grid for digit in row if digit)]
