"""Runs someone's program as a contest judge would: the puzzle in, and an answer out."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from time import perf_counter
from typing import IO, Literal, NamedTuple

from kakuro_cp import dfs
from kakuro_cp.budget import Budget, start_thread
from kakuro_cp.errors import InputError, OptionError, TimeLimitError
from kakuro_cp.escaping import printable
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.formats.writing import convert
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Status
from kakuro_cp.rules import broken_rules

# Eight times the largest answer.
MAX_OUTPUT = 4 * 2**20
_DRAIN_SECONDS = 1.0
_QUOTED_WIDTH = 160

Ruling = Status | Literal["wrong", "crashed", "skipped"]


class Trial(NamedTuple):
    """One judged run. `fault` says what went wrong, if anything did."""

    status: Ruling
    seconds: float = 0.0
    cpu_seconds: float | None = None
    fault: str | None = None


class _Ending(NamedTuple):
    """`code` is None after a time-out."""

    code: int | None
    output: bytes
    errors: bytes


def words_of(command: str) -> list[str]:
    """Split as a shell would, with nothing expanded."""
    try:
        words = shlex.split(command.replace("\\", "\\\\") if sys.platform == "win32" else command)
    except ValueError as error:
        raise OptionError(f"cannot split the command {command!r}: {error}") from None
    if not words or "\0" in command or shutil.which(words[0]) is None:
        advice = "name an executable file, as in ./a.out or 'python3 mine.py'"
        raise OptionError(f"cannot run {command!r}: {advice}")
    return words


def trial(command: str, puzzle: Puzzle, time_limit: float | None) -> Trial:
    words = words_of(command)
    try:
        text = convert(puzzle)
    except OptionError as error:
        return Trial("skipped", fault=f"was not run: {str(error).partition(';')[0]}")
    # A file, since a program that does not read its input would block a pipe.
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        cpu = _children_cpu()
        ending, seconds = _run(words, source, Budget(time_limit))
    spent = None if sys.platform == "win32" else _children_cpu() - cpu
    status, fault = _judge(ending, puzzle, Budget(time_limit))
    return Trial(status, seconds, spent, fault)


def _children_cpu() -> float:
    if sys.platform == "win32":
        return 0.0
    import resource

    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _run(words: list[str], source: IO[bytes], budget: Budget) -> tuple[_Ending, float]:
    output, errors, late = bytearray(), bytearray(), threading.Event()
    started = perf_counter()
    try:
        pipe = subprocess.PIPE
        child = subprocess.Popen(
            words, stdin=source, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
    except OSError as error:
        raise OptionError(f"cannot run {words[0]}: {error.strerror}") from None

    def stop() -> None:
        """Its own session holds whatever it started, too."""
        with suppress(OSError):
            child.kill() if sys.platform == "win32" else os.killpg(child.pid, signal.SIGKILL)

    def time_out() -> None:
        late.set()
        stop()

    def drain(stream: IO[bytes], kept: bytearray) -> None:
        with stream:
            while piece := stream.read(2**16):
                kept += piece
                if kept is errors:
                    del kept[: -(2**16)]
                elif len(kept) > MAX_OUTPUT:
                    stop()
                    break

    # A wait with a time-out polls, which would blur the time by milliseconds.
    timer = threading.Timer(min(budget.remaining, threading.TIMEOUT_MAX), time_out)
    pairs = ((child.stdout, output), (child.stderr, errors))
    readers = [threading.Thread(target=drain, args=pair, daemon=True) for pair in pairs]
    try:
        for thread in (timer, *readers):
            start_thread(thread)
        code = child.wait()
        seconds = perf_counter() - started
    finally:
        timer.cancel()
        stop()
        child.wait()
    for reader in readers:
        reader.join(_DRAIN_SECONDS)
    return _Ending(None if late.is_set() else code, bytes(output), bytes(errors)), seconds


def _judge(ending: _Ending, puzzle: Puzzle, budget: Budget) -> tuple[Ruling, str | None]:
    code, output, errors = ending
    if len(output) > MAX_OUTPUT:
        return "wrong", f"gave a wrong answer: it printed over {MAX_OUTPUT // 2**20} MB"
    if code is None:
        return "unknown", "was stopped at the time limit"
    # Status 1 with these words is how `kakuro-cp solve` says it.
    if code and not (code == 1 and b"no solution" in (output + errors).lower()):
        return "crashed", f"crashed: {_cause(code, errors)}"
    try:
        fault = next(broken_rules(puzzle, strict_digits(output, puzzle)), None)
    except InputError as error:
        fault = str(error)
        claims_none = b"_" not in output and len(output.strip().splitlines()) <= 1
        try:
            if claims_none and dfs.Adaptive(puzzle, budget).first() is None:
                return "unsolvable", None
        except TimeLimitError:
            return "unknown", "printed no grid, and whether there is one was not decided in time"
    return ("wrong", f"gave a wrong answer: {fault}") if fault else ("solved", None)


def _cause(code: int, errors: bytes) -> str:
    cause = f"exit status {code}"
    if code < 0:
        cause = f"signal {-code} ({signal.strsignal(-code)})"
    last = errors.strip().rpartition(b"\n")[2].decode(errors="replace")
    return f"{cause}; it last said: {printable(last[:_QUOTED_WIDTH])}" if last else cause
