"""Maps a function over jobs, in this process or in worker processes."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, TypeVar

from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cpsat.loading import defer_pandas
from kakuro_cp.errors import KakuroError

if TYPE_CHECKING:
    from concurrent.futures import Future

_MOST_ON_WINDOWS = 61
# On Windows, Ctrl-C does not end a wait that has no time-out.
_POLL_SECONDS = 0.1

Job = TypeVar("Job")
Done = TypeVar("Done")


@contextmanager
def mapped(
    function: Callable[[Job], Done], jobs: Sequence[Job], processes: int, in_order: bool = True
) -> Iterator[Iterator[Done]]:
    """Give the `with` block an iterator over the function's result for each job.

    `processes` 0 means one per core. Leaving the block, as on Ctrl-C, ends the workers.
    """
    processes = min(processes or os.cpu_count() or 1, len(jobs))
    if sys.platform == "win32":
        processes = min(processes, _MOST_ON_WINDOWS)
    if processes <= 1:
        yield map(function, jobs)
        return
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    # Forking is unsafe beside the progress bar's thread.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _start_worker)
    try:
        # Workers inherit the blocked signal, so Ctrl-C reaches only this process, even while they
        # start.
        with _interrupts_held():
            futures = [pool.submit(function, job) for job in jobs[:processes]]
        futures += [pool.submit(function, job) for job in jobs[processes:]]
        with termination_raised():
            yield _results(futures, in_order)
    except BrokenExecutor:
        raise KakuroError(
            "a worker process died, perhaps for lack of memory; try fewer --jobs"
        ) from None
    finally:
        for child in multiprocessing.active_children():
            child.kill()
        pool.shutdown()


def _results(futures: "list[Future[Done]]", in_order: bool) -> Iterator[Done]:
    ready: SimpleQueue[Future[Done]] = SimpleQueue()
    for future in futures:
        if in_order:
            ready.put(future)
        else:
            future.add_done_callback(ready.put)
    for _ in futures:
        yield _polled(_polled(ready.get).result)


def _polled(wait: Callable[..., Done]) -> Done:
    while True:
        with suppress(Empty, TimeoutError):
            return wait(timeout=_POLL_SECONDS)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Run in each worker: ignore Ctrl-C, and exit if the parent process is killed."""
    import multiprocessing

    def leave_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    defer_pandas()
    threading.Thread(target=leave_with_parent, daemon=True).start()
