"""How often `compare` names a winner: between two copies of one file, and where there is one."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from kakuro_cp.cpsat.encodings import tables
from tests.benchmarks.measure import heading, process, row
from tests.support.cli import COMMAND
from tests.support.paths import EXAMPLE, INSTANCES

RACES = 40


@contextmanager
def busy_loops(count):
    loops = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def races_won(source, contenders):
    command = [*COMMAND, "compare", source, "--contenders", contenders]
    reports = (" ".join(process(*command).stdout.split()) for _ in range(RACES))
    return f"{sum('times as fast' in report for report in reports)} of {RACES}"


def winners():
    heading("Races with a winner", "contenders", "busy loops", "the example", "instances/graded")
    graded = INSTANCES / "graded"
    with tempfile.TemporaryDirectory() as folder:
        copies = [shutil.copy(tables.__file__, Path(folder, name)) for name in ("a.py", "b.py")]
        twins = ",".join(f"cpsat:{path}" for path in copies)
        for count in (0, 3):
            with busy_loops(count):
                row("two copies", count, races_won(EXAMPLE, twins), races_won(graded, twins))
    row("`tables` and `plain`", 0, "", races_won(graded, "cpsat:tables,cpsat:plain"))
