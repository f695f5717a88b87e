import errno
import os
import subprocess
from itertools import count

import pytest

from kakuro_cp import KakuroError
from kakuro_cp.cli.workers import pool, spreading
from tests.cli.workers.jobs import dies_elsewhere, process_of


@pytest.fixture
def pace(monkeypatch):
    """Sets how long the jobs seem to take, on a machine with no memory cap."""
    monkeypatch.setattr(spreading, "is_capped", lambda: False)

    def set_pace(seconds, first=0, cores=2):
        readings = (first * (tick > 0) + tick * seconds for tick in count())
        monkeypatch.setattr(spreading, "perf_counter", lambda: next(readings))
        monkeypatch.setattr(spreading, "_usable_cores", lambda: cores)

    return set_pace


def processes_used(jobs=30, processes=None):
    with spreading.mapped(process_of, range(jobs), processes) as results:
        order, processes = zip(*results, strict=True)
    assert order == tuple(range(jobs))
    return set(processes)


def test_a_long_batch_spreads_and_keeps_its_order(pace):
    pace(1)
    assert processes_used() > {os.getpid()}


def test_a_short_batch_stays_here_even_after_a_slow_start(pace):
    pace(0.03, first=5)
    assert processes_used() == {os.getpid()}


def test_no_more_workers_start_than_the_work_repays(pace):
    pace(0.0045, cores=64)
    assert len(processes_used(400)) == 1 + 3


def test_a_quota_counts(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert processes_used(processes=0) == {os.getpid()}


def test_a_batch_stays_here_under_a_memory_cap(pace, monkeypatch):
    pace(1)
    monkeypatch.setattr(spreading, "is_capped", lambda: True)
    assert processes_used() == {os.getpid()}


def test_the_batch_is_finished_if_a_worker_that_nobody_asked_for_dies(pace):
    pace(1)
    jobs = [os.getpid()] * 9
    with spreading.mapped(dies_elsewhere, jobs, None) as results:
        assert list(results) == jobs


def test_workers_that_cannot_start_are_an_error_only_if_they_were_asked_for(pace, monkeypatch):
    started, start = [], subprocess.Popen

    def only_one(*arguments, **options):
        if started:
            raise OSError(errno.EMFILE, "Too many open files")
        started.append(start(*arguments, **options))
        return started[0]

    pace(1)
    monkeypatch.setattr(pool.subprocess, "Popen", only_one)
    assert (processes_used(), started[0].poll() is not None) == ({os.getpid()}, True)
    with pytest.raises(KakuroError, match="cannot start 2 workers: Too many open files"):
        processes_used(processes=2)
