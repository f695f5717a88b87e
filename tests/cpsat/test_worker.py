"""A solve must heed signals, and leave its host as it found it."""

from tests.support import cli
from tests.support.platforms import needs_signals


def printed(code):
    done = cli.python(f"import signal, socket, time, kakuro_cp as k\n{code}")
    assert done.returncode == 0, done.stderr
    return done.stdout


@needs_signals
def test_a_handler_that_raises_ends_the_solve():
    # The plain model of this grid is small, and takes one worker longer than the limit.
    code = """
puzzle = k.load("instances/loose/30x30.txt")
k.solve(k.load("instances/input.txt"))
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.5)
deadline = time.monotonic() + 60
try:
    k.solve(puzzle, engine="cpsat", encoding="plain", workers=1, time_limit=60)
except KeyboardInterrupt:
    print("before the limit:", time.monotonic() < deadline, signal.set_wakeup_fd(-1))
"""
    assert printed(code) == "before the limit: True -1\n"


@needs_signals
def test_a_handler_that_returns_changes_no_answer():
    code = """
puzzle, heard = k.load("instances/loose/30x30.txt"), []
usual = k.solve(puzzle, engine="cpsat").solution
signal.signal(signal.SIGALRM, lambda *_: heard.append(1))
signal.setitimer(signal.ITIMER_REAL, 0.01, 0.01)
print(k.solve(puzzle, engine="cpsat").solution == usual, len(heard) > 1)
signal.setitimer(signal.ITIMER_REAL, 0)
"""
    assert printed(code) == "True True\n"


def test_an_event_loop_keeps_its_wakeup_socket():
    code = """
_, own = socket.socketpair()
own.setblocking(False)
signal.set_wakeup_fd(own.fileno())
print(k.solve(k.load("instances/input.txt")).engine, signal.set_wakeup_fd(-1) == own.fileno())
"""
    assert printed(code) == "cpsat True\n"


def test_no_thread_is_left_behind():
    code = """
import threading
for name in ("input.txt", "loose/15x15.txt"):
    puzzle = k.load(f"instances/{name}")
    k.solve(puzzle), k.count(puzzle, engine="cpsat", limit=3), k.solve(puzzle, log=len)
for thread in threading.enumerate()[1:]:
    thread.join(30)
print(threading.active_count())
"""
    assert printed(code) == "1\n"


@needs_signals
def test_a_signal_ends_a_batch_of_quick_solves():
    code = """
puzzle = k.load("instances/input.txt")
k.solve(puzzle)
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.1)
try:
    for _ in range(20_000):
        k.solve(puzzle, engine="cpsat")
except KeyboardInterrupt:
    print("stopped")
"""
    assert printed(code) == "stopped\n"


def test_the_solvers_thread_is_no_daemon_whoever_calls():
    code = """
import threading
seen, log = set(), lambda _: seen.add(threading.current_thread().daemon)
puzzle = k.load("instances/input.txt")
caller = threading.Thread(target=k.solve, args=[puzzle], kwargs={"log": log}, daemon=True)
caller.start(), caller.join()
print(seen)
"""
    assert printed(code) == "{False}\n"
