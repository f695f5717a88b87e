"""Runs someone's program as a contest judge would: the puzzle in, and an answer out."""

import os
import shlex
import shutil
import signal
import sys
import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from kakuro_cp import dfs
from kakuro_cp.comparing.process import MAX_OUTPUT, Ending, run_process
from kakuro_cp.errors import InputError, OptionError, TimeLimitError
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.formats.writing import convert
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.rules import broken_rules
from kakuro_cp.solving.result import Status
from kakuro_cp.wording.escaping import printable

_QUOTED_WIDTH = 160
_KEPT_OUTPUT = 2**14
_INPUT_FILE, _OUTPUT_FILE = "input.txt", "output.txt"
_FILES_ADVICE = f"if it uses {_INPUT_FILE} and {_OUTPUT_FILE}, add --files"

Ruling = Status | Literal["wrong", "crashed", "skipped"]


class Program(NamedTuple):
    """One that `uses_files` runs in a scratch folder with input.txt, and writes output.txt."""

    command: str
    uses_files: bool = False


class Trial(NamedTuple):
    """One judged run. `fault` says what went wrong, and `output` is then what it printed.

    Two runs with the same `symptom` failed in the same way.
    """

    status: Ruling
    seconds: float = 0.0
    cpu_seconds: float | None = None
    fault: str | None = None
    symptom: str | None = None
    output: str | None = None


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


def trial(program: Program, puzzle: Puzzle, budget: Budget) -> Trial:
    words = words_of(program.command)
    try:
        text = convert(puzzle)
    except OptionError as error:
        return Trial("skipped", fault=f"was not run: {str(error).partition(';')[0]}")
    # If the program says that there is no solution, our own search gets as long to check that.
    judging_seconds = budget.remaining
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # The input comes from a file. Writing to a pipe would block if the program never read it.
        source = Path(folder, _INPUT_FILE)
        source.write_bytes(text.encode())
        with source.open("rb") as stream:
            if program.uses_files:
                ending = run_process(_with_full_paths(words), stream, budget, folder)
                ending = ending._replace(output=_written(Path(folder, _OUTPUT_FILE)))
            else:
                ending = run_process(words, stream, budget)
    ruling = _judge(ending, puzzle, budget.renewed(judging_seconds))
    if ruling.fault is not None:
        output = ending.output[:_KEPT_OUTPUT].decode(errors="replace")
        ruling = ruling._replace(fault=ruling.fault + _advice(program, ending), output=output)
    return ruling._replace(seconds=ending.seconds, cpu_seconds=ending.cpu_seconds)


def _with_full_paths(words: list[str]) -> list[str]:
    """Make the command's file names absolute, since it will run in a scratch folder."""
    first, *arguments = words
    return [
        os.path.abspath(shutil.which(first) or first),
        *(os.path.abspath(word) if _is_a_local_file(word) else word for word in arguments),
    ]


def _is_a_local_file(word: str) -> bool:
    return os.path.exists(word) and os.path.normpath(word) not in (_INPUT_FILE, _OUTPUT_FILE)


def _written(path: Path) -> bytes:
    if not path.is_file():
        return b""
    with path.open("rb") as stream:
        return stream.read(MAX_OUTPUT + 1)


def _advice(program: Program, ending: Ending) -> str:
    if ending.output.strip() or ending.code is None:
        return ""
    if program.uses_files:
        return f"; it wrote nothing to {_OUTPUT_FILE}" if ending.code == 0 else ""
    misses_a_file = ending.code == 0 or _INPUT_FILE.encode() in ending.errors
    return f"; {_FILES_ADVICE}" if misses_a_file else ""


def _judge(ending: Ending, puzzle: Puzzle, budget: Budget) -> Trial:
    code, output, errors = ending.code, ending.output, ending.errors
    if len(output) > MAX_OUTPUT:
        return _wrong(f"it printed over {MAX_OUTPUT // 2**20} MB", "endless output")
    if code is None:
        return Trial("unknown", fault="was stopped at the time limit", symptom="time-out")
    # Status 1 with the words "no solution" is no crash. `kakuro-cp solve` itself ends that way.
    if code and not (code == 1 and b"no solution" in (output + errors).lower()):
        return Trial("crashed", fault=f"crashed: {_cause(code, errors)}", symptom=f"exit {code}")
    try:
        digits = strict_digits(output, puzzle)
    except InputError as error:
        claims_none = b"_" not in output and len(output.strip().splitlines()) <= 1
        if claims_none:
            cause = "it printed no grid, but there is a solution" if output.strip() else str(error)
            return _judge_claim_of_none(puzzle, budget, cause)
        return _wrong(str(error), "malformed grid")
    if fault := next(broken_rules(puzzle, digits), None):
        runs = ([digits[cell] for cell in run.indices] for run in puzzle.runs)
        has_repeat = any(len(set(held)) < len(held) for held in runs)
        return _wrong(fault, "repeated digit" if has_repeat else "wrong sum")
    return Trial("solved")


def _judge_claim_of_none(puzzle: Puzzle, budget: Budget, fault: str) -> Trial:
    try:
        is_right = dfs.Adaptive(puzzle, budget).first() is None
    except TimeLimitError:
        fault = "printed no grid, and whether there is one was not decided in time"
        return Trial("unknown", fault=fault)
    return Trial("unsolvable") if is_right else _wrong(fault, "no grid")


def _wrong(fault: str, symptom: str) -> Trial:
    return Trial("wrong", fault=f"gave a wrong answer: {fault}", symptom=symptom)


def _cause(code: int, errors: bytes) -> str:
    cause = f"exit status {code}"
    if code < 0:
        cause = f"signal {-code} ({signal.strsignal(-code)})"
    last = errors.strip().rpartition(b"\n")[2].decode(errors="replace")
    return f"{cause}; it last said: {printable(last[:_QUOTED_WIDTH])}" if last else cause
