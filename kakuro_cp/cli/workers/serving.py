"""What runs in a worker process, and the messages on its pipes.

A worker is sent its function, and then one chunk of jobs at a time. It sends each result as soon as
it has it, so that a slow job holds none back. After a chunk, it sends `IDLE`.
"""

import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from time import perf_counter
from typing import IO, NoReturn

from kakuro_cp.cli import prepare_process
from kakuro_cp.limits.memory import start_thread

# After this long, a worker leaves the rest of its chunk, so that others can share it.
CHUNK_SECONDS = 0.1
IDLE = b""
# A worker writes this first, to end whatever Python may have printed as it started.
READY = b"\0kakuro-cp worker\n"
_LENGTH_BYTES = 8


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(_LENGTH_BYTES) + message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes | None:
    """The next message, or None if the other process has gone."""
    if len(header := pipe.read(_LENGTH_BYTES)) < _LENGTH_BYTES:
        return None
    message = pipe.read(length := int.from_bytes(header))
    return message if len(message) == length else None


def serve() -> NoReturn:
    # The pipes move to descriptors of their own, where a `print` in a user's encoding cannot reach.
    inward, outward = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    prepare_process()
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """End this process when its parent has gone, even in the middle of a job."""
        while (message := receive(inward)) is not None:
            inbox.put(message)
        os._exit(0)

    with suppress(OSError, MemoryError):
        start_thread(Thread(target=listen, daemon=True))
        outward.write(READY)
        load = cache(partial(pickle.loads, inbox.get()))
        while True:
            jobs, started = pickle.loads(inbox.get()), perf_counter()
            for job in jobs:
                send(outward, _outcome(load, job))
                if perf_counter() - started > CHUNK_SECONDS:
                    break
            send(outward, IDLE)
    os._exit(1)


def _outcome(load: Callable[[], Callable[[object], object]], job: object) -> bytes:
    """Loading the function may run a user's encoding, so that can fail as the job can."""
    try:
        return pickle.dumps((load()(job), None))
    except Exception as error:
        return pickle.dumps((None, error))
