"""Jobs for workers, which must be able to import them."""

import os
import time

from kakuro_cp import OptionError


def process_of(job):
    return job, os.getpid()


def dies_elsewhere(parent):
    if os.getpid() != parent:
        os._exit(1)
    return parent


def fails_at_five(job):
    print("stray output")
    if job == 5:
        raise OptionError("five")
    return job


def large_and_first_is_slow(job):
    """Leaves a file for each job. The first ends only when no other has come for a while."""
    number, folder = job
    (folder / str(number)).touch()
    seen = 0
    while number == 0 and (seen < 3 or seen < len(os.listdir(folder))):
        seen = len(os.listdir(folder))
        time.sleep(0.5)
    return bytes(2**20) if number else seen
