"""Decides whether jobs run in this process or in workers, and in how many."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import AbstractContextManager, closing, suppress
from time import perf_counter
from typing import TypeVar

from kakuro_cp.limits.memory import is_capped

# A worker takes less than this to start, even with OR-Tools, so it must have this much to do.
_SECONDS_PER_WORKER = 0.5
# The pace of a batch is not trusted until it has been watched for this long.
_SECONDS_TO_JUDGE = 0.2

Job = TypeVar("Job")
Done = TypeVar("Done")


def mapped(
    function: Callable[[Job], Done],
    jobs: Sequence[Job],
    processes: int | None,
    in_order: bool = True,
) -> AbstractContextManager[Iterator[Done]]:
    """Give the `with` block an iterator over the function's result for each job.

    `processes` 0 means one per core. None means as many as the jobs prove long enough to repay.
    Leaving the block, as on Ctrl-C, ends the workers.
    """
    if processes is None:
        return closing(_spread_if_long(function, jobs, in_order))
    return closing(_spread_as_asked(function, jobs, processes, in_order))


def _usable_cores() -> int:
    """The cores that this process may use, within any container's quota."""
    from loky import cpu_count

    return int(cpu_count())


def _spread_as_asked(
    function: Callable[[Job], Done], jobs: Sequence[Job], processes: int, in_order: bool
) -> Generator[Done, None, None]:
    if (count := min(processes or _usable_cores(), len(jobs))) < 2:
        yield from map(function, jobs)
        return
    from kakuro_cp.cli.workers.pool import Pool

    with Pool(function, jobs, range(len(jobs))).started(count) as pool:
        yield from (result for _, result in pool.results(in_order))


def _spread_if_long(
    function: Callable[[Job], Done], jobs: Sequence[Job], in_order: bool
) -> Generator[Done, None, None]:
    """Start here, and hand the rest to workers if much is left. Under a memory cap, stay here."""
    total = slowest = 0.0
    done = repaid = 0
    while done < len(jobs) and repaid < 2:
        started = perf_counter()
        result = function(jobs[done])
        seconds, done = perf_counter() - started, done + 1
        yield result
        total, slowest = total + seconds, max(slowest, seconds)
        # The slowest job says little about the others, since it may have had to load OR-Tools.
        if (watched := total - slowest) > _SECONDS_TO_JUDGE:
            seconds_left = watched / (done - 1) * (len(jobs) - done)
            repaid = min(int(seconds_left / _SECONDS_PER_WORKER), len(jobs) - done)
    left = set(range(done, len(jobs)))
    if left and not is_capped() and (count := min(repaid, _usable_cores())) > 1:
        from kakuro_cp.cli.workers.pool import Pool, WorkerError

        # Nobody asked for these workers, so if they fail, this process finishes the jobs.
        with suppress(WorkerError), Pool(function, jobs, left).started(count) as pool:
            for number, result in pool.results(in_order):
                left.remove(number)
                yield result
    yield from (function(jobs[number]) for number in sorted(left))
