"""What only a real process shows: signals, pipes and terminals."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import openpyxl
import pytest

import kakuro_cp
from tests.support import cli
from tests.support.paths import EXAMPLE, INSTANCES, ROOT, SMALLEST, UNIQUE
from tests.support.platforms import IS_WINDOWS, needs_a_shell, needs_a_terminal, needs_signals

HARD = INSTANCES / "loose" / "50x50.txt"
ENDLESS_DFS = ["--engine", "dfs", "--search", "shuffled"]


def interrupt(process):
    """As a terminal does it: to the whole process group."""
    time.sleep(0.3)
    os.killpg(process.pid, signal.SIGINT)
    stdout, stderr = process.communicate(timeout=60)
    assert process.returncode == 130
    assert "Traceback" not in stderr
    return stdout, stderr


@pytest.mark.parametrize(
    "options",
    [
        ENDLESS_DFS,
        ["--engine", "cpsat", "--encoding", "plain"],
        ["--encoding", "plain", "--smallest"],
        [*ENDLESS_DFS, "--jobs", 2],
    ],
    ids=str,
)
@needs_signals
def test_ctrl_c_stops_every_engine(options):
    process = cli.spawn("solve", EXAMPLE, HARD, HARD, "--json", *options, start_new_session=True)
    assert '"solved"' in process.stdout.readline()
    interrupt(process)


@needs_signals
def test_ctrl_c_keeps_the_finished_comparisons(tmp_path):
    noted = tmp_path / "noted.txt"
    noted.write_text(EXAMPLE.read_text().replace("XX\\14", "XXXXX"))
    options = ["--contenders", "dfs:shuffled", "--time-limit", 600]
    process = cli.spawn("compare", noted, HARD, *options, start_new_session=True)
    assert "no clue" in process.stderr.readline()
    stdout, _ = interrupt(process)
    assert "dfs:shuffled decided 1 of 1 run" in stdout


@pytest.mark.parametrize("jobs", [[], ["--jobs", 2]], ids=str)
@needs_signals
def test_ctrl_c_keeps_the_finished_puzzles(tmp_path, jobs):
    options = ["--count", 5000, *jobs, "-o", tmp_path]
    process = cli.spawn("generate", "12x12", *options, start_new_session=True)
    while process.poll() is None and len(list(tmp_path.glob("*.txt"))) < 20:
        time.sleep(0.05)
    _, stderr = interrupt(process)
    kept = [kakuro_cp.load(path) for path in tmp_path.iterdir()]
    assert f"keeping {len(kept)} finished" in stderr


@needs_signals
def test_ctrl_c_prints_the_count_so_far():
    process = cli.spawn(
        "count", INSTANCES / "loose" / "15x15.txt", "--print", start_new_session=True
    )
    process.stdout.readline()
    stdout, _ = interrupt(process)
    assert stdout.splitlines()[-1].startswith("at least ")


@needs_a_terminal
def test_a_terminal_shows_the_count_so_far_and_ctrl_c_prints_it():
    screen, terminal = os.openpty()
    options = {"stderr": terminal, "env": os.environ | {"TERM": "xterm"}, "start_new_session": True}
    process = cli.spawn("count", HARD, **options)
    os.close(terminal)
    shown = b""
    while not re.search(rb"at least [1-9]", shown):
        shown += os.read(screen, 4096)
    os.killpg(process.pid, signal.SIGINT)
    stdout, _ = process.communicate(timeout=60)
    os.close(screen)
    assert (process.returncode, re.fullmatch(r"at least [1-9]\d*\n", stdout) is not None) == (
        130,
        True,
    )


@pytest.mark.parametrize("options", [ENDLESS_DFS, ["--engine", "cpsat", "--encoding", "plain"]])
@pytest.mark.skipif(IS_WINDOWS, reason="Windows cannot tell whether two pipes are the same")
def test_a_log_into_a_closed_pipe_ends_the_search(options):
    process = cli.spawn("solve", HARD, *options, "--log", stderr=subprocess.STDOUT)
    process.stdout.readline()
    process.stdout.close()
    assert process.wait(timeout=60) == 141


def test_a_log_that_nobody_reads_does_not_hold_up_the_answer():
    options = ["--engine", "dfs", "--search", "reading", "--log"]
    process = cli.spawn("solve", INSTANCES / "defeats-reading-order.txt", *options)
    process.stderr.close()
    assert (process.stdout.read().startswith("_ _"), process.wait(timeout=60)) == (True, 0)


@pytest.mark.parametrize("command", ["export --to html", "render --to svg --title \u00e9\u0416"])
def test_a_redirected_document_is_utf_8(command, tmp_path):
    path = shutil.copy(EXAMPLE, tmp_path / "\u00e9\u0416.txt")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    stdout, _ = cli.spawn(*command.split(), path, env=env, text=False).communicate()
    assert "\u00e9\u0416" in stdout.decode()


def test_a_closed_pipe_ends_quietly():
    process = cli.spawn("count", INSTANCES / "loose" / "15x15.txt", "--print")
    process.stdout.readline()
    process.stdout.close()
    assert (process.stderr.read(), process.wait(timeout=60)) == ("", 141)


@pytest.mark.parametrize("no_color", ["", "1"])
@needs_a_terminal
def test_a_terminal_shows_that_a_long_solve_is_alive(no_color):
    screen, terminal = os.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    process = cli.spawn("solve", HARD, *ENDLESS_DFS, stderr=terminal, env=env)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while b"0:00:0" not in shown:
            shown += os.read(screen, 4096)
    process.kill()
    process.communicate()
    os.close(screen)
    assert b"Solving" in shown
    assert (b"\x1b[3" in shown) != bool(no_color)


def in_shell(command):
    line = command.format(shlex.join(cli.COMMAND), shlex.quote(str(EXAMPLE)))
    return subprocess.run(line, shell=True, capture_output=True, text=True, cwd=ROOT)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("command", ["{} --help", "{} solve --engine dfs {}"])
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_output_that_cannot_be_written_is_status_2(command, redirection):
    done = in_shell(f"{command} {redirection}")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert done.stderr.startswith("error: cannot write the output")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_messages_that_cannot_be_written_change_nothing(redirection):
    done = in_shell("{} solve --engine dfs --smallest --stats {} " + redirection)
    assert (done.returncode, done.stdout) == (0, SMALLEST)


def test_help_into_a_closed_pipe_is_not_status_1():
    reader, writer = os.pipe()
    os.close(reader)
    process = cli.spawn("--help", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


@needs_a_shell
def test_a_log_behind_dev_stdout_is_added_to(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    in_shell("{} solve --engine dfs --smallest {} -o /dev/stdout >> " + str(log))
    assert log.read_text() == "earlier\n" + SMALLEST


@pytest.mark.skipif(sys.platform != "linux", reason="needs a working ulimit -v")
@pytest.mark.parametrize("megabytes", [*range(60, 300, 30), *range(300, 501, 40)])
def test_a_memory_cap_never_crashes_and_the_default_answers(megabytes):
    def solved(options):
        return in_shell(f"ulimit -v {megabytes}000; exec {{}} solve --smallest {options} {{}}")

    assert (solved("").stdout, solved("--engine dfs").stdout) == (SMALLEST, SMALLEST)
    alone = solved("--engine cpsat")
    assert (alone.returncode, alone.stdout) in [(0, SMALLEST), (3, "")]


@pytest.mark.skipif(sys.platform != "linux", reason="needs a working ulimit -v")
@pytest.mark.parametrize("megabytes", range(70, 300, 36))
def test_a_library_without_memory_says_so(megabytes, tmp_path):
    workbook = openpyxl.Workbook()
    for row in kakuro_cp.convert(kakuro_cp.load(EXAMPLE), "grid").splitlines():
        workbook.active.append(row.split(","))
    workbook.save(tmp_path / "a.xlsx")
    for command in (f"solve {tmp_path / 'a.xlsx'}", f"render {{}} -o {tmp_path / 'a.png'}"):
        done = in_shell(f"ulimit -v {megabytes}000; exec {{}} {command}")
        is_told = (done.returncode, done.stderr[-14:]) == (3, "out of memory\n")
        assert done.returncode == 0 or is_told, done.stderr


@needs_a_shell
def test_unbuffered_output_that_is_cut_short_is_status_2(tmp_path):
    # The limit would also cut bytecode files short.
    settings = "PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1"
    done = in_shell(f"ulimit -f 1; {settings} {{}} export {{}} >{tmp_path / 'model.txt'}")
    assert (done.returncode, done.stderr[:30]) == (2, "error: cannot write the output")


@needs_signals
@pytest.mark.parametrize(("name", "to_all"), [("TERM", False), ("HUP", True), ("KILL", False)])
def test_a_signal_ends_the_workers_quietly(name, to_all):
    number, options = getattr(signal, f"SIG{name}"), ["--json", *ENDLESS_DFS, "--jobs", 2]
    process = cli.spawn("solve", UNIQUE, HARD, HARD, *options, start_new_session=True)
    assert '"solved"' in process.stdout.readline()
    (os.killpg if to_all else os.kill)(process.pid, number)
    # The workers share the pipe for errors, so its end shows that they have gone.
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", -number)


@needs_signals
def test_ctrl_c_does_not_wait_for_a_reader_that_has_stopped():
    # The first puzzle is more than a pipe holds, so its writing has begun and cannot end.
    options = ["--loose", "--count", 4, "--seed", 1, "--jobs", 2]
    with cli.spawn("generate", "300x300", *options, start_new_session=True) as process:
        process.stdout.read(10)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait(timeout=30) == 130
        assert "Traceback" not in process.stderr.read()


@pytest.mark.skipif(sys.platform != "linux", reason="needs poll to tell of a closed pipe")
def test_a_closed_pipe_ends_workers_that_have_nothing_to_write_yet():
    process = cli.spawn("solve", UNIQUE, HARD, HARD, "--json", *ENDLESS_DFS, "--jobs", 2)
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(timeout=60), process.stderr.read()) == (141, "")


def test_a_closed_pipe_ends_workers_with_large_results():
    process = cli.spawn("generate", "150x150", "--loose", "--count", 60, "--seed", 1, "--jobs", 4)
    process.stdout.read(10)
    process.stdout.close()
    assert (process.wait(timeout=120), process.stderr.read()) == (141, "")


@needs_signals
def test_ctrl_c_keeps_the_trace(tmp_path):
    page = tmp_path / "search.html"
    options = [*ENDLESS_DFS, "--trace", page, "--log"]
    process = cli.spawn("solve", HARD, *options, start_new_session=True)
    assert "Start with" in process.stderr.readline()
    interrupt(process)
    assert "The shuffled search was interrupted." in page.read_text("utf-8")


@needs_a_terminal
def test_a_typed_puzzle_ends_on_one_ctrl_d():
    keyboard, terminal = os.openpty()
    process = cli.spawn("solve", "--engine", "dfs", "--smallest", stdin=terminal)
    os.write(keyboard, EXAMPLE.read_bytes() + b"\x04")
    try:
        assert process.communicate(timeout=20)[0] == SMALLEST
    finally:
        process.kill()
        os.close(keyboard)
        os.close(terminal)


@pytest.mark.skipif(sys.platform != "linux", reason="needs a working ulimit -v")
def test_cpsat_has_room_for_its_thread_under_a_memory_cap():
    done = in_shell(f"ulimit -v 240000; exec {{}} solve --engine cpsat {INSTANCES}/loose/30x30.txt")
    assert done.returncode == 0, done.stderr


@needs_a_terminal
def test_a_terminal_shows_a_hints_cell_in_the_grid():
    screen, terminal = os.openpty()
    process = cli.spawn("hint", UNIQUE, stdout=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):
        while piece := os.read(screen, 4096):
            shown += piece
    process.communicate()
    os.close(screen)
    assert (shown.count(b"****"), "****" in cli.run("hint", UNIQUE).stdout) == (1, False)
