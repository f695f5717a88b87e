"""Runs someone's program as a contest judge would: the puzzle in, and an answer out."""

import shlex
import shutil
import signal
import sys
import tempfile
from typing import Literal, NamedTuple

from kakuro_cp import dfs
from kakuro_cp.budget import Budget
from kakuro_cp.errors import InputError, OptionError, TimeLimitError
from kakuro_cp.escaping import printable
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.formats.writing import convert
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Status
from kakuro_cp.rules import broken_rules
from kakuro_cp.solving.process import MAX_OUTPUT, Ending, run_process

_QUOTED_WIDTH = 160

Ruling = Status | Literal["wrong", "crashed", "skipped"]


class Trial(NamedTuple):
    """One judged run. `fault` says what went wrong, if anything did."""

    status: Ruling
    seconds: float = 0.0
    cpu_seconds: float | None = None
    fault: str | None = None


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
        ending = run_process(words, source, Budget(time_limit))
    status, fault = _judge(ending, puzzle, Budget(time_limit))
    return Trial(status, ending.seconds, ending.cpu_seconds, fault)


def _judge(ending: Ending, puzzle: Puzzle, budget: Budget) -> tuple[Ruling, str | None]:
    code, output, errors = ending.code, ending.output, ending.errors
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
