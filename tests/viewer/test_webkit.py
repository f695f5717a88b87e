"""Drives the search page in WebKit, as phones run it, through Debian's WebDriver for it."""

import glob
import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from xml.etree import ElementTree

import pytest

from tests.support import cli
from tests.support.paths import EXAMPLE

BROWSERS = glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")
pytestmark = pytest.mark.skipif(
    not (BROWSERS and shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="needs Debian's webkit2gtk-driver, xvfb and xauth",
)

# WebDriver cannot say where a download goes, so this catches the file on its way there.
CATCH_THE_DOWNLOAD = """
const address = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => (window.saved = text)), address(blob));
HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; };
"""


def eventually(probe):
    for _ in range(600):
        if found := probe():
            return found
        time.sleep(0.1)
    pytest.fail("WebKit did not get there within a minute")


class Session:
    def __init__(self, port):
        self._address = f"http://127.0.0.1:{port}/session"
        options = {"webkitgtk:browserOptions": {"binary": BROWSERS[0], "args": ["--automation"]}}
        self._address += "/" + self.post("", capabilities={"alwaysMatch": options})["sessionId"]

    def post(self, path, **body):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(self._address + path, json.dumps(body).encode(), timeout=60) as reply:
            return json.load(reply)["value"]

    def run(self, script):
        return self.post("/execute/sync", script=script, args=[])

    def click(self, selector):
        (element,) = self.post("/element", using="css selector", value=selector).values()
        self.post(f"/element/{element}/click")

    def frame(self):
        return self.run("return parseInt(document.getElementById('position').textContent)")


@pytest.fixture
def webkit(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    env = os.environ | {"HOME": str(tmp_path), "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, env=env, start_new_session=True) as driver:
        try:
            eventually(is_listening)
            yield Session(port)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def test_stepping_the_slider_and_saving_the_tree(webkit, tmp_path):
    cli.run("solve", EXAMPLE, "--trace", page := tmp_path / "page.html")
    webkit.post("/url", url=page.as_uri())
    assert eventually(webkit.frame) == 1
    for button in ("#step", "#step", "#back"):
        webkit.click(button)
    assert eventually(lambda: webkit.frame() == 2)
    webkit.click("#slider")
    assert eventually(lambda: webkit.frame() in (3, 4))
    webkit.run(CATCH_THE_DOWNLOAD)
    webkit.click("#save")
    saved = eventually(lambda: webkit.run("return window.saved"))
    assert "start" in ElementTree.fromstring(saved).itertext()
    assert webkit.run("return window.savedAs") == "tree.svg"
