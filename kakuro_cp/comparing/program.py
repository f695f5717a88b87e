"""Runs someone's program as a contest judge would: the puzzle in, and an answer out."""

import os
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

from kakuro_cp.comparing.commands import executable, files_in, words_of
from kakuro_cp.comparing.judging import judge_claim, judge_ending, with_output
from kakuro_cp.comparing.measurements import Entry
from kakuro_cp.comparing.outside import SAT_STATUSES, judge_solver
from kakuro_cp.comparing.process import Ending, run_process
from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.formats.contest import strict_digits
from kakuro_cp.formats.writing import convert, what_is_lost
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Fault, Goal
from kakuro_cp.solving.confirm import by_the_rules, ruled_wrong
from kakuro_cp.stats import Stats

_INPUT_FILE, _OUTPUT_FILE = "input.txt", "output.txt"
_FILES_ADVICE = f"if it uses {_INPUT_FILE} and {_OUTPUT_FILE}, add --files"
# A line that only MiniZinc or a SAT solver prints. A program may be a script that runs one.
_A_SOLVERS_LINE = re.compile(rb"^(?:-{10}|={5}[A-Z]*={5}|s (?:UN)?SATISFIABLE)\r?$", re.MULTILINE)


class Program(NamedTuple):
    """A user's program as a contender. It reads standard input and prints its answer.

    With `uses_files`, it runs in a scratch folder, reads input.txt and writes output.txt instead.
    """

    command: str
    uses_files: bool = False

    def entry(self, stats: Stats) -> Entry:
        return Entry("program", "whole process", {})

    def inputs(self) -> list[str]:
        return files_in(self.command)

    def warm_up(self, goal: Goal) -> None:
        if goal == "two":
            raise OptionError("a program prints one solution, so it cannot be timed on uniqueness")
        if executable(words_of(self.command)[0]) is None:
            advice = "name an executable file, as in ./a.out or 'python3 mine.py'"
            raise OptionError(f"cannot run {self.command!r}: {advice}")

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, goal: Goal = "first") -> Attempt:
        if lost := what_is_lost("contest", puzzle):
            text = f"was not run: the contest format cannot hold {lost}"
            return Attempt("skipped", fault=Fault("skipped", text))
        # If the program says that there is no solution, our own search gets as long to check that.
        allowed = budget.remaining
        ending = self._run_on(convert(puzzle), budget)
        answer = judge_claim(_judge(ending, puzzle), puzzle, budget.renewed(allowed), goal)
        if answer.fault and answer.fault.missed and not _A_SOLVERS_LINE.search(ending.output):
            cause = "it printed no grid" if ending.output.strip() else "it printed nothing"
            answer = ruled_wrong(answer, "no grid", f"{cause}, but there is a solution")
        answer = with_output(answer, ending, _advice(self, ending))
        stats = Stats(ending.seconds, 0.0, ending.seconds)
        return answer._replace(stats=stats, cpu_seconds=ending.cpu_seconds)

    def _run_on(self, text: str, budget: Budget) -> Ending:
        words = words_of(self.command)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            # The input is a file, since writing to a pipe would block if the program never read it.
            source = Path(folder, _INPUT_FILE)
            source.write_bytes(text.encode())
            with source.open("rb") as stream:
                if not self.uses_files:
                    return run_process(words, stream, budget)
                result = Path(folder, _OUTPUT_FILE)
                return run_process(_with_full_paths(words), stream, budget, folder, result)


def _with_full_paths(words: list[str]) -> list[str]:
    """Make the command's file names absolute, since it will run in a scratch folder."""
    first, *arguments = words
    return [
        first,
        *(os.path.abspath(each) if _is_a_local_file(each) else each for each in arguments),
    ]


def _is_a_local_file(word: str) -> bool:
    return os.path.exists(word) and os.path.normpath(word) not in (_INPUT_FILE, _OUTPUT_FILE)


def _advice(program: Program, ending: Ending) -> str:
    if ending.code in (10, 20) and not _A_SOLVERS_LINE.search(ending.output):
        return "; to race a SAT solver on our cnf export, name the contender sat:COMMAND"
    if ending.output.strip() or ending.code is None:
        return ""
    if program.uses_files:
        return f"; it wrote nothing to {_OUTPUT_FILE}" if ending.code == 0 else ""
    misses_a_file = ending.code == 0 or _INPUT_FILE.encode() in ending.errors
    return f"; {_FILES_ADVICE}" if misses_a_file else ""


def _judge(ending: Ending, puzzle: Puzzle) -> Attempt:
    output = ending.output
    if _A_SOLVERS_LINE.search(output):
        return judge_solver(ending, SAT_STATUSES, puzzle)
    # Status 1 with the words "no solution" is no crash. `kakuro-cp solve` itself ends that way.
    says_none = b"no solution" in (output + ending.errors).lower()
    if failed := judge_ending(ending, (0, 1) if says_none else (0,)):
        return failed
    try:
        return by_the_rules(Attempt("solved", [strict_digits(output, puzzle)]), puzzle)
    except InputError as error:
        if b"_" not in output and len(output.strip().splitlines()) <= 1:
            return Attempt("unsolvable")
        return ruled_wrong(Attempt(), "malformed grid", str(error))
