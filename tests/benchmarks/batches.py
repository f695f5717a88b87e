"""What workers gain, and whether they or a memory cap ever cost an answer. It needs Linux."""

import os
import shlex
import signal
import subprocess
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

import kakuro_cp
from tests.benchmarks.measure import heading, process, row
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE, INSTANCES

_PIPE_RUNS = 100
_CAPS = range(60, 501, 10)


def small_puzzles(folder, count):
    """A file with a link to a small puzzle on each line."""
    links = [kakuro_cp.convert(kakuro_cp.generate(8, 8, seed=n), "puzzlink") for n in range(100)]
    (path := Path(folder, f"{count}.txt")).write_text("".join(links) * (count // 100))
    return path


def spreading(folders):
    heading("The default against --jobs 1", "batch", "time", "main memory", "same output")
    with tempfile.TemporaryDirectory() as scratch:
        batches = {
            f"{count:,} small, dfs": [small_puzzles(scratch, count), "--engine", "dfs"]
            for count in (10_000, 100_000)
        }
        for name, arguments in (batches | {str(each): [each] for each in folders}).items():
            command = [*cli.COMMAND, "solve", *arguments]
            runs = [(process(*command), process(*command, "--jobs", 1)) for _ in range(3)]
            time = median(spread.seconds / alone.seconds for spread, alone in runs)
            memory = max(spread.megabytes / alone.megabytes for spread, alone in runs)
            is_same = all(spread.stdout == alone.stdout for spread, alone in runs)
            row(name, f"{time:.2f}x", f"{memory:.2f}x", is_same)


def endings():
    heading("Ending a batch of large results", "by", "workers", "ended quietly", "longest wait")
    for workers in (4, 8):
        _ended("a closed pipe", workers, _PIPE_RUNS, lambda running: running.stdout.close())
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        _ended(number.name, 8, 5, lambda running, number=number: os.killpg(running.pid, number))


def _ended(name, workers, runs, end):
    waits, quiet = [], 0
    for seed in range(runs):
        options = ["--loose", "--count", 60, "--seed", seed, "--jobs", workers]
        with cli.spawn("generate", "150x150", *options, start_new_session=True) as running:
            running.stdout.read(10)
            started = perf_counter()
            end(running)
            running.wait(timeout=60)
            # The workers share this pipe, so it ends only when they have all gone.
            said = running.stderr.read()
            waits.append(perf_counter() - started)
            quiet += said == "" or said.startswith("Interrupted;")
    row(name, workers, f"{quiet} of {runs}", f"{max(waits):.2f} s")


def memory_caps(published, others=()):
    """`others` are the commands of other installations, to measure beside this one."""
    heading(
        "Caps by ulimit -v, in MB", "grid", "options", "command", "least", "fails above", "slow"
    )
    with tempfile.TemporaryDirectory() as scratch:
        (tiled := Path(scratch, "tiled.txt")).write_text(
            kakuro_cp.convert(puzzles.tiled(published, 500), "grid")
        )
        small = [EXAMPLE, INSTANCES / "loose/15x15.txt", INSTANCES / "loose/30x30.txt"]
        cases = [(path, how) for path in small for how in ("", "--engine cpsat", "--cross-check")]
        for path, options in [*cases, (tiled, "")]:
            for command in (shlex.join(cli.COMMAND), *others):
                row(path.name, options, command, *_sweep(f"{command} solve {path} {options}"))


def _sweep(command):
    """The least cap that works, the greater ones that fail, and the worst time over the median."""
    seconds = {}
    for cap in _CAPS:
        started, line = perf_counter(), f"ulimit -v {cap * 1024}; exec {command} --time-limit 20"
        if subprocess.run(line, shell=True, capture_output=True).returncode == 0:
            seconds[cap] = perf_counter() - started
    failing = [cap for cap in _CAPS if cap > min(seconds) and cap not in seconds]
    return min(seconds), failing, f"{max(seconds.values()) / median(seconds.values()):.1f}x"
