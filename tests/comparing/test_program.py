import os
import shlex
import sys
from pathlib import Path

import pytest

import kakuro_cp
from kakuro_cp.comparing import program
from kakuro_cp.comparing.judging import judge_ending
from kakuro_cp.comparing.process import Ending
from kakuro_cp.limits.budget import Budget
from tests.support import cli
from tests.support.paths import EXAMPLE, IMPOSSIBLE, INSTANCES, SMALLEST
from tests.support.platforms import IS_WINDOWS
from tests.support.programs import CAT, ECHO, python


def trial(command, puzzle, seconds, uses_files=False):
    return program.Program(command, uses_files).run(puzzle, Budget(seconds))


OURS = shlex.join([*cli.COMMAND, "solve", "--engine", "dfs"])


@pytest.mark.parametrize(
    ("code", "status", "words"),
    [
        (f"print({SMALLEST!r})", "solved", ""),
        (f"print({SMALLEST.replace('5 8', '8 5')!r})", "wrong", "r1c3 down"),
        (f"print({SMALLEST!r}, 1)", "wrong", "but there are more"),
        ("pass", "wrong", "it printed nothing"),
        ("while True: print('_ ' * 999)", "wrong", "over 4 MB"),
        (f"print({SMALLEST!r}); 1 / 0", "crashed", "exit status 1; it last said: ZeroDivision"),
        ("import os; os.abort()", "crashed", "crashed: ex" if IS_WINDOWS else "signal 6"),
        ("import sys; sys.exit('x' * 10**7 + '\\n\\x1b[2J')", "crashed", "said: \\x1b[2J"),
    ],
)
def test_each_ending_is_told_apart(example, code, status, words):
    ruling = trial(python(code), example, 30)
    assert (ruling.status, words in (ruling.fault.text if ruling.fault else "")) == (status, True)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (3221225477, "exception 0xC0000005 (access violation)"),
        (0xC00000FD, "exception 0xC00000FD (stack overflow)"),
        (0xC0000096, "exception 0xC0000096"),
        (3, "exit status 3"),
    ],
)
def test_a_crash_is_named_as_windows_names_it(code, words):
    assert judge_ending(Ending(code, b"", b"", 0, 0, False), (0,)).fault.text == f"crashed: {words}"


@pytest.mark.skipif(not IS_WINDOWS, reason="only Windows ends a program with an exception's code")
def test_windows_gives_the_code_of_an_exception(example):
    ruling = trial(
        python("import ctypes; ctypes.windll.kernel32.ExitProcess(0xC0000005)"), example, 30
    )
    assert "0xC0000005 (access violation)" in ruling.fault.text


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_limit_stops_the_program_and_what_it_started(example, tmp_path):
    path = tmp_path / "pid"
    assert trial(f"sh -c 'sleep 99 & echo $! >{path}; wait'", example, 0.5).status == "unknown"
    state = Path(f"/proc/{int(path.read_text())}/stat")
    assert not state.exists() or state.read_text().split()[2] in "ZX"


def test_no_solution_is_a_claim_that_is_judged(example):
    impossible = kakuro_cp.parse(IMPOSSIBLE)
    for command in (OURS, python("print(-1)")):
        assert trial(command, impossible, 30).status == "unsolvable"
    assert trial(python("print('No solution'); raise SystemExit(1)"), example, 30).status == "wrong"
    for command in (python(f"print({SMALLEST!r})"), python(f"print({SMALLEST!r}, 1)"), CAT):
        assert trial(command, impossible, 30).status == "wrong"


def test_no_shell_is_used(example, tmp_path):
    assert trial(f"{ECHO} $HOME > {tmp_path}/made", example, 30).fault.output.startswith("$HOME >")
    assert not (tmp_path / "made").exists()


def test_compare_names_the_puzzle_and_sets_the_status():
    def raced(command, *more):
        return cli.run("compare", EXAMPLE, *more, "--contenders", "dfs", "--program", command)

    right = raced(OURS, INSTANCES / "givens.csv", "--json", "--repeat", 1)
    _, ours, _, skipped = cli.records(right)
    assert (right.exit_code, ours["contender"], ours["status"]) == (0, f"program:{OURS}", "solved")
    assert (bool(ours["cpu_seconds"]), skipped["status"]) == (not IS_WINDOWS, "skipped")
    assert "whole process" in " ".join(raced(OURS, "--stats", "--repeat", 1).stdout.split())
    for command, status, words in [
        (python("print(1)"), 4, "gave a wrong answer"),
        (python("1/0"), 3, "crashed"),
        (python("while 1: pass"), 3, "was stopped at the time limit"),
    ]:
        result = raced(command, "--time-limit", 0.2 if "limit" in words else 20)
        assert (result.exit_code, f"{EXAMPLE}: program:{command} {words}" in result.stderr) == (
            status,
            True,
        )
    assert [raced(bad).exit_code for bad in ("./no-such-file", "", "'open")] == [2] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_program_does_not_outlive_a_terminated_compare(tmp_path):
    os.mkfifo(path := tmp_path / "pid")
    command = f"sh -c 'sleep 0.2; echo $$ >{path}; exec sleep 99'"
    with cli.spawn("compare", EXAMPLE, "--contenders", "dfs", "--program", command) as racing:
        pid = int(path.read_text())
        racing.terminate()
    assert not Path(f"/proc/{pid}").exists()


def test_a_program_may_use_the_contests_files(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = f"assert '6 6' in open('input.txt').read(); open('output.txt', 'w').write({SMALLEST!r})"
    Path("mine.py").write_text(code)
    relative = shlex.join([sys.executable, "mine.py"])
    assert trial(relative, example, 30, uses_files=True).status == "solved"
    assert os.listdir() == ["mine.py"]
    assert trial(relative, example, 30).fault.text.endswith("add --files")
    assert trial(python("pass"), example, 30).fault.text.endswith("add --files")
    printing = python(f"print({SMALLEST!r})")
    assert trial(printing, example, 30, True).fault.text.endswith("wrote nothing to output.txt")


def test_a_failure_is_shown_once_beside_a_right_answer():
    wrong = python(f"print({SMALLEST.replace('5 8', '8 5')!r})")
    said = cli.run("compare", EXAMPLE, EXAMPLE, "--contenders", "dfs", "--program", wrong).stderr
    assert (
        said.count("Its output:\n  _ _ _ _ _ _\n  _ _ 8 5 9 _") == said.count("A right answer") == 1
    )


def test_each_failure_has_its_output_under_its_own_heading():
    one, other = python("print('one')"), python("print('other')")
    said = cli.run("compare", EXAMPLE, "--program", one, "--program", other).stderr
    _, first, second = said.split("error: ")
    assert (one in first, "  one\n" in first, "  other\n" in second) == (True, True, True)
