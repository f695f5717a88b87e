"""Worker processes, each with a pipe in and a pipe out.

They share no lock or queue, so a worker can be killed at any moment, and a host needs no
semaphores. A thread for each waits on its pipe, since Windows cannot wait on several at once.
"""

import heapq
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO, Generic, TypeVar, cast

import kakuro_cp
from kakuro_cp.cli.console import require_a_reader
from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.workers.serving import CHUNK_SECONDS, IDLE, READY, receive, send
from kakuro_cp.errors import KakuroError
from kakuro_cp.limits.memory import MEGABYTE, start_thread

# The worker imports the very package that is running. With -P, Python does not look for anything
# in the current folder, where a user's `math.py` may lie.
_START = """
import importlib.util, sys
spec = importlib.util.spec_from_file_location("kakuro_cp", sys.argv[1])
sys.modules["kakuro_cp"] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
importlib.import_module("kakuro_cp.cli.workers.serving").serve()
"""
# On Windows, Ctrl-C does not end a wait that has no time-out.
_POLL_SECONDS = 0.1
# No more jobs go out while results of this size are waiting for an earlier one.
_MOST_HELD = 8 * MEGABYTE

Job = TypeVar("Job")
Done = TypeVar("Done")


class WorkerError(KakuroError):
    """A worker could not be started, or has died."""


class _Worker:
    """`chunk` has the numbers of the jobs that it owes. `size` is how many it is sent next."""

    def __init__(self) -> None:
        # The flag keeps Ctrl-C from a worker on Windows, as `_interrupts_held` does elsewhere.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, kakuro_cp.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.chunk: deque[int] = deque()
        self.is_idle, self.size, self.sent_at = True, 1, 0.0

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        # If the worker has died, its thread reports that.
        with suppress(OSError):
            send(cast(IO[bytes], self.process.stdin), data)

    def relay(self, inbox: "SimpleQueue[tuple[_Worker, bytes | None]]") -> None:
        """Pass on each message, and then None."""
        with suppress(OSError, MemoryError), cast(IO[bytes], self.process.stdout) as pipe:
            next((line for line in pipe if line.endswith(READY)), None)
            while (message := receive(pipe)) is not None:
                inbox.put((self, message))
        inbox.put((self, None))


class Pool(Generic[Job, Done]):
    """Works out the function's result for each of the jobs that have these `numbers`."""

    def __init__(
        self, function: Callable[[Job], Done], jobs: Sequence[Job], numbers: Iterable[int]
    ) -> None:
        self._function, self._jobs = function, jobs
        self._waiting = sorted(numbers)  # This is a heap, so the earliest job goes out first.
        self._workers: list[_Worker] = []
        self._inbox: SimpleQueue[tuple[_Worker, bytes | None]] = SimpleQueue()

    @contextmanager
    def started(self, count: int) -> "Iterator[Pool[Job, Done]]":
        with termination_raised():
            try:
                self._start(count)
                yield self
            finally:
                for worker in self._workers:
                    worker.process.kill()
                for worker in self._workers:
                    with suppress(OSError):
                        cast(IO[bytes], worker.process.stdin).close()
                    worker.process.wait()

    def results(self, in_order: bool) -> Iterator[tuple[int, Done]]:
        """Yield each job's number and result. A job's exception is raised in its place."""
        owed = deque(self._waiting)
        held: dict[int, bytes] = {}
        held_bytes = 0
        while owed:
            if held_bytes < _MOST_HELD or all(each.is_idle for each in self._workers):
                self._hand_out()
            worker, message = self._next_message()
            if message == IDLE:
                self._take_back(worker)
                continue
            held[worker.chunk.popleft()] = message
            held_bytes += len(message)
            while held and (number := owed[0] if in_order else min(held)) in held:
                owed.popleft()
                held_bytes -= len(held[number])
                result, error = pickle.loads(held.pop(number))
                if error:
                    raise error
                yield number, result

    def _start(self, count: int) -> None:
        try:
            with _interrupts_held():
                for _ in range(count):
                    self._workers.append(worker := _Worker())
                    start_thread(Thread(target=worker.relay, args=[self._inbox], daemon=True))
        except (OSError, MemoryError) as error:
            cause = getattr(error, "strerror", None) or "out of memory"
            raise WorkerError(f"cannot start {count} workers: {cause}; try fewer --jobs") from None
        for worker in self._workers:
            worker.send(self._function)

    def _hand_out(self) -> None:
        for worker in self._workers:
            if worker.is_idle and self._waiting:
                # Towards the end the chunks shrink, so that no worker is left with the whole tail.
                share = max(1, len(self._waiting) // (2 * len(self._workers)))
                size = min(worker.size, share)
                worker.chunk.extend(heapq.heappop(self._waiting) for _ in range(size))
                worker.is_idle, worker.sent_at = False, perf_counter()
                worker.send([self._jobs[number] for number in worker.chunk])

    def _take_back(self, worker: _Worker) -> None:
        """Take back the jobs that an idle worker has left, and fit its next chunk to its pace."""
        is_quick = perf_counter() - worker.sent_at < CHUNK_SECONDS / 2
        worker.size = 2 * worker.size if is_quick else max(1, worker.size - len(worker.chunk))
        while worker.chunk:
            heapq.heappush(self._waiting, worker.chunk.pop())
        worker.is_idle = True

    def _next_message(self) -> tuple[_Worker, bytes]:
        while True:
            try:
                worker, message = self._inbox.get(timeout=_POLL_SECONDS)
            except Empty:
                require_a_reader()
                continue
            if message is None:
                raise WorkerError("a worker died, perhaps for lack of memory; try fewer --jobs")
            return worker, message


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Workers inherit the blocked signal, so Ctrl-C reaches only this process."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
