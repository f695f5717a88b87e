import os
from itertools import count

import pytest

from kakuro_cp.cli import workers


def process_of(job):
    return job, os.getpid()


def dies_elsewhere(parent):
    if os.getpid() != parent:
        os._exit(1)
    return parent


@pytest.fixture
def pace(monkeypatch):
    """Sets how long the jobs seem to take, on a machine with two cores and no memory cap."""
    monkeypatch.setattr(workers, "_available_cores", lambda: 2)
    monkeypatch.setattr(workers, "is_capped", lambda: False)

    def set_pace(seconds, first=0):
        readings = (first * (tick > 0) + tick * seconds for tick in count())
        monkeypatch.setattr(workers, "perf_counter", lambda: next(readings))

    return set_pace


def processes_used(jobs=30):
    with workers.mapped(process_of, range(jobs), None) as results:
        order, processes = zip(*results, strict=True)
    assert order == tuple(range(jobs))
    return set(processes)


def test_a_long_batch_spreads_and_keeps_its_order(pace):
    pace(1)
    assert processes_used() > {os.getpid()}


def test_a_short_batch_stays_here_even_after_a_slow_start(pace):
    pace(0.03, first=5)
    assert processes_used() == {os.getpid()}


def test_a_batch_stays_here_under_a_memory_cap(pace, monkeypatch):
    pace(1)
    monkeypatch.setattr(workers, "is_capped", lambda: True)
    assert processes_used() == {os.getpid()}


def test_the_batch_is_finished_if_a_worker_that_nobody_asked_for_dies(pace):
    pace(1)
    jobs = [os.getpid()] * 9
    with workers.mapped(dies_elsewhere, jobs, None) as results:
        assert list(results) == jobs
