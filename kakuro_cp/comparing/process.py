"""Runs a command to its end or to a time limit, and leaves none of its processes behind."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import IO, NamedTuple

from kakuro_cp.comparing.commands import executable
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.limits.memory import start_thread

# The most output that is kept of a program. It is eight times the answer to the largest puzzle.
MAX_OUTPUT = 4 * 2**20
_PIECE = 2**16
_DRAIN_SECONDS = 1.0
_POLL_SECONDS = 0.02
_GRACE_SECONDS = 1.0


class Ending(NamedTuple):
    """How a process ended.

    `code` is its exit status, or None after a time-out. `errors` is the end of its standard error.
    If it `is_cut_off`, it was killed for printing too much.
    """

    code: int | None
    output: bytes
    errors: bytes
    seconds: float
    cpu_seconds: float | None
    is_cut_off: bool


def run_process(
    words: list[str],
    source: IO[bytes],
    budget: Budget,
    folder: str | None = None,
    result: Path | None = None,
    scratch: str | None = None,
    most: int = MAX_OUTPUT,
) -> Ending:
    """Run a command in `folder`, with its temporary files in `scratch`, and keep `most` bytes.

    If it writes its answer to the file `result`, that takes the place of what it prints.
    """
    output, errors = bytearray(), bytearray()
    ended = threading.Event()
    stopped_after: list[float] = []
    program = executable(words[0]) or words[0]
    cpu_before = _children_cpu()
    started = perf_counter()
    try:
        child = subprocess.Popen(
            [program, *words[1:]],
            bufsize=0,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=os.environ | {"TMPDIR": scratch} if scratch else None,
            start_new_session=True,
        )
    except OSError as error:
        raise OptionError(f"cannot run {words[0]}: {error.strerror}") from None
    kill_all = _killer(child)

    def stop() -> None:
        """Ask before killing: MiniZinc then ends its solver, which we might not be able to find."""
        if sys.platform != "win32" and child.poll() is None:
            with suppress(OSError, subprocess.TimeoutExpired):
                os.killpg(child.pid, signal.SIGTERM)
                child.wait(_GRACE_SECONDS)
        kill_all()

    def watch_the_clock() -> None:
        while budget.remaining:
            if ended.wait(min(budget.remaining, _POLL_SECONDS)):
                return
        stopped_after.append(perf_counter() - started)
        stop()

    def keep_output(stream: IO[bytes]) -> None:
        with stream:
            while len(output) <= most and (piece := stream.read(_PIECE)):
                output.extend(piece)
            if len(output) > most:
                kill_all()

    def keep_last_errors(stream: IO[bytes]) -> None:
        with stream:
            while piece := stream.read(_PIECE):
                errors[:] = (errors + piece)[-_PIECE:]

    # A thread watches the clock, because `child.wait` with a time-out polls, which would blur the
    # measured time.
    threads = [
        threading.Thread(target=watch_the_clock, daemon=True),
        threading.Thread(target=keep_output, args=[child.stdout], daemon=True),
        threading.Thread(target=keep_last_errors, args=[child.stderr], daemon=True),
    ]
    try:
        for thread in threads:
            start_thread(thread)
        code = child.wait()
        seconds = perf_counter() - started
    finally:
        ended.set()
        stop()
        child.wait()
    for thread in threads:
        thread.join(_DRAIN_SECONDS)
    cpu = None if sys.platform == "win32" else _children_cpu() - cpu_before
    answer = bytes(output) if result is None else _written(result, most)
    if stopped_after:
        return Ending(None, answer, bytes(errors), stopped_after[0], cpu, len(answer) > most)
    return Ending(code, answer, bytes(errors), seconds, cpu, len(answer) > most)


def _written(path: Path, most: int) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as stream:
        return stream.read(most + 1)


def _killer(child: "subprocess.Popen[bytes]") -> Callable[[], object]:
    """A function that kills the child and every process that it has started."""
    if sys.platform == "win32":
        import ctypes
        import weakref

        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        weakref.finalize(child, kernel.CloseHandle, job)
        if kernel.AssignProcessToJobObject(job, ctypes.c_void_p(int(child._handle))):
            return lambda: kernel.TerminateJobObject(job, 1)
        return child.kill

    def kill_session() -> None:
        with suppress(OSError):
            os.killpg(child.pid, signal.SIGKILL)
        # MiniZinc moves its solver to another process group of the session. Linux lets us find it.
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if os.getsid(int(process.name)) == child.pid:
                    os.kill(int(process.name), signal.SIGKILL)

    return kill_session


def _children_cpu() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
