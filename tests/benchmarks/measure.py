"""Runs the product as a user does, in a process of its own, and formats the figures."""

import json
import os
import subprocess
import sys
import time
from statistics import median
from typing import NamedTuple

from kakuro_cp.wording.words import duration
from tests.support.cli import COMMAND


class Process(NamedTuple):
    stdout: str
    seconds: float
    megabytes: float


# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, _, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
unit = 2**20 if sys.platform == "darwin" else 2**10
print(time.perf_counter() - started, usage.ru_maxrss / unit)
"""


def process(*command):
    # As after a normal install, modules load from bytecode.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    printed = subprocess.run(launch, capture_output=True, text=True, env=env, check=True).stdout
    stdout, _, usage = printed.rstrip().rpartition("\n")
    return Process(stdout, *map(float, usage.split()))


def solve(paths, contender, limit):
    """Each puzzle's (seconds, whether it had a verdict), and the whole process."""
    engine, variant = contender.split(":")
    options = ["--engine", engine, "--search" if engine == "dfs" else "--encoding", variant]
    whole = process(*COMMAND, "solve", *paths, "--json", "--time-limit", limit, *options)
    records = [json.loads(line) for line in whole.stdout.splitlines()]
    assert len(records) == len(paths)
    return [(each["seconds"], each["status"] != "unknown") for each in records], whole


def timed(function, *arguments, **options):
    started = time.perf_counter()
    result = function(*arguments, **options)
    return result, time.perf_counter() - started


def summary(runs):
    """How many runs finished, and their median and worst times. `>` marks a time-out's bound."""
    seconds, finished = zip(*runs, strict=True)
    late = finished.count(False)
    middle = ">" * (2 * late >= len(runs)) + duration(median(seconds))
    worst = ">" * (late > 0) + duration(max(seconds))
    return f"{sum(finished)}/{len(runs)}", middle, worst


def heading(title, *columns):
    print(f"\n### {title}\n")
    row(*columns)
    print("|---" * len(columns) + "|")


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
