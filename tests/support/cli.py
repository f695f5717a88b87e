import json
import signal
import subprocess
import sys

from typer.testing import CliRunner

from kakuro_cp.cli.app import build_app
from tests.support.paths import ROOT

COMMAND = [sys.executable, "-m", "kakuro_cp"]


def run(*arguments, stdin=None, env=None):
    """Run a command in this process. Any exception but an exit fails the test."""
    words = list(map(str, arguments))
    return CliRunner().invoke(build_app(words), words, input=stdin, env=env, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def spawn(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "cwd": ROOT}
    # A suite that is run in the background ignores Ctrl-C, and its children would too.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        return subprocess.Popen([*COMMAND, *map(str, arguments)], **pipes | options)
    finally:
        signal.signal(signal.SIGINT, before)


def python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=ROOT)
