"""Maps a function over jobs, in this process or in worker processes."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cpsat.loading import defer_pandas
from kakuro_cp.errors import KakuroError
from kakuro_cp.limits.memory import is_capped

if TYPE_CHECKING:
    from concurrent.futures import Future

_MOST_ON_WINDOWS = 61
# On Windows, Ctrl-C does not end a wait that has no time-out.
_POLL_SECONDS = 0.1
# Workers take about half a second to start, so a batch gains only if much more than that is left.
_SECONDS_WORTH_SPREADING = 2.0
# The pace of a batch is not trusted until it has been watched for this long.
_SECONDS_TO_JUDGE = 0.2

Job = TypeVar("Job")
Done = TypeVar("Done")


class _WorkerDiedError(KakuroError):
    pass


def mapped(
    function: Callable[[Job], Done],
    jobs: Sequence[Job],
    processes: int | None,
    in_order: bool = True,
) -> AbstractContextManager[Iterator[Done]]:
    """Give the `with` block an iterator over the function's result for each job.

    `processes` 0 means one per core. So does None, but only once the jobs have proved long enough
    to gain by it. Leaving the block, as on Ctrl-C, ends the workers.
    """
    if processes is None:
        return closing(_spread_if_long(function, jobs, in_order))
    return _in_workers(function, jobs, processes or _available_cores(), in_order)


def _available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _spread_if_long(
    function: Callable[[Job], Done], jobs: Sequence[Job], in_order: bool
) -> Generator[Done, None, None]:
    """Start here, and hand the rest to workers if much is left. Under a memory cap, stay here."""
    left = dict(enumerate(jobs))
    total = slowest = 0.0
    for number, job in enumerate(jobs):
        started = perf_counter()
        result = function(job)
        seconds = perf_counter() - started
        del left[number]
        yield result
        total, slowest = total + seconds, max(slowest, seconds)
        # The slowest job says little about the others, since it may have had to load OR-Tools.
        watched = total - slowest
        if watched > _SECONDS_TO_JUDGE and watched / number * len(left) > _SECONDS_WORTH_SPREADING:
            break
    cores = 1 if is_capped() else _available_cores()
    workers = _in_workers(partial(_numbered, function), list(left.items()), cores, in_order)
    # Nobody asked for these workers, so if one of them dies, this process finishes the jobs.
    with suppress(_WorkerDiedError), workers as results:
        for number, result in results:
            del left[number]
            yield result
    yield from map(function, left.values())


def _numbered(function: Callable[[Job], Done], job: tuple[int, Job]) -> tuple[int, Done]:
    return job[0], function(job[1])


@contextmanager
def _in_workers(
    function: Callable[[Job], Done], jobs: Sequence[Job], processes: int, in_order: bool
) -> Iterator[Iterator[Done]]:
    processes = min(processes, len(jobs))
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
        raise _WorkerDiedError(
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
