"""Whether `compare` is true on a quiet and on a busy machine."""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter

from kakuro_cp.cpsat.encodings import tables
from tests.benchmarks.measure import heading, process, row
from tests.support.cli import COMMAND
from tests.support.paths import EXAMPLE, INSTANCES

RACES = 40
GRADED = INSTANCES / "graded"
TWO = [GRADED / "8x8-easy-seed1.txt", GRADED / "15x15-expert-seed1.txt"]


@contextmanager
def busy_loops(count):
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def report(*arguments):
    return " ".join(process(*COMMAND, "compare", *arguments).stdout.split())


def races_won(sources, contenders):
    reports = (report(*sources, "--contenders", contenders) for _ in range(RACES))
    return f"{sum('no lead' not in each for each in reports)} of {RACES}"


def winners():
    heading("Races with a winner", "contenders", "busy loops", "1 puzzle", "2 puzzles", "8 puzzles")
    with tempfile.TemporaryDirectory() as folder:
        copies = [shutil.copy(tables.__file__, Path(folder, name)) for name in ("a.py", "b.py")]
        twins = ",".join(f"cpsat:{path}" for path in copies)
        for count in (0, 3):
            with busy_loops(count):
                won = [races_won(sources, twins) for sources in ([EXAMPLE], TWO, [GRADED])]
            row("two copies", count, *won)


def clocks():
    if not shutil.which("cadical"):
        return
    heading("CaDiCaL's time over that of `tables`", "busy loops", "ratios", "said to be busy")
    options = ["--contenders", "sat:cadical,cpsat:tables", "--reference", "cpsat:tables"]
    for count in (0, 3):
        with busy_loops(count):
            reports = [report(GRADED, *options) for _ in range(10)]
        ratios = sorted(float(re.findall(r"([\d.]+)x ", each)[-1]) for each in reports)
        busy = sum("too busy" in each for each in reports)
        row(count, f"{ratios[0]} to {ratios[-1]}", f"{busy} of {len(reports)}")


def the_example():
    heading(
        "`compare` on the example", "median seconds", "most", "intervals within a factor of 1.5"
    )
    seconds, narrow = [], 0
    for _ in range(RACES):
        started = perf_counter()
        low, high = map(float, re.search(r"\(([\d.]+) to ([\d.]+)\)", report(EXAMPLE)).groups())
        seconds.append(perf_counter() - started)
        narrow += high <= 1.5 * low
    row(f"{median(seconds):.2f}", f"{max(seconds):.2f}", f"{narrow} of {RACES}")
