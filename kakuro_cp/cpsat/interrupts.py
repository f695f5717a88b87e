"""Lets Ctrl-C stop a solve that runs in the main thread.

Python runs a signal's handler only once the main thread is back from compiled code. But it writes
to the "wakeup" socket at once, so another thread can wait there and ask the solver to return.
"""

import os
import signal
import socket
import threading
from collections.abc import Callable
from functools import cache

from kakuro_cp.limits.memory import start_thread


class _Watcher:
    """A thread that waits on the wakeup socket, and calls `on_signal` when a signal arrives.

    One is kept for all solves, since starting a thread takes a tenth of the time of a quick solve.
    """

    def __init__(self) -> None:
        self.on_signal: Callable[[], None] | None = None
        self._receiver, self.sender = socket.socketpair()
        self.sender.setblocking(False)
        start_thread(threading.Thread(target=self._watch, name="CP-SAT's Ctrl-C", daemon=True))

    def _watch(self) -> None:
        while self._receiver.recv(64):
            if on_signal := self.on_signal:
                on_signal()


@cache
def _watcher(process: int) -> _Watcher:
    """A forked process inherits no threads, so each process has its own."""
    return _Watcher()


def run_until_signal(work: Callable[[], None], stop: Callable[[], None]) -> bool:
    """Do the work in this thread, and call `stop` if a signal arrives. True if none did.

    If an event loop already uses the wakeup socket, the result is False and no work is done.
    """
    if threading.current_thread() is not threading.main_thread():
        work()
        return True
    signalled = threading.Event()

    def on_signal() -> None:
        signalled.set()
        stop()

    watcher = _watcher(os.getpid())
    watcher.on_signal = on_signal
    previous = signal.set_wakeup_fd(watcher.sender.fileno())
    try:
        if previous != -1:
            return False
        work()
    finally:
        signal.set_wakeup_fd(previous)
        watcher.on_signal = None
    return not signalled.is_set()
