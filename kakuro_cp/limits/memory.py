"""Turns a lack of memory into `MemoryError`, where a library would crash or mislead instead."""

import mmap
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread

MEGABYTE = 2**20
# The address space of NumPy's libraries, and that of each thread that its OpenBLAS starts.
_NUMPY, _OPENBLAS_THREAD = 56 * MEGABYTE, 42 * MEGABYTE
# No one library that the package loads takes more than this.
_LARGEST_LIBRARY = 64 * MEGABYTE


def has_memory_for(size: int) -> bool:
    """Whether a cap such as `ulimit -v` leaves this many bytes.

    The test only reserves address space and never writes to it, so it uses no real memory.
    """
    try:
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except (OSError, MemoryError):
        return False
    return True


def numpy_bytes() -> int:
    """The memory that importing NumPy would still take."""
    if "numpy" in sys.modules:
        return 0
    asked = os.environ.get("OPENBLAS_NUM_THREADS", "")
    threads = int(asked) if asked.isdecimal() else 0
    return _NUMPY + _OPENBLAS_THREAD * (threads or os.cpu_count() or 1)


@contextmanager
def loading_numpy(more_bytes: int = 0) -> Iterator[None]:
    """Wrap the import of a library that loads NumPy, and that needs `more_bytes` of its own.

    The room is checked first, because OpenBLAS ends the process with status 1 if it finds none.
    A library that cannot be mapped raises errors of many kinds, none of which names memory. So
    any error becomes a `MemoryError` if little room is left.
    """
    if "numpy" not in sys.modules and not has_memory_for(numpy_bytes() + more_bytes):
        raise MemoryError
    try:
        yield
    except Exception as error:
        if not has_memory_for(_LARGEST_LIBRARY):
            raise MemoryError from error
        raise


def start_thread(thread: Thread) -> None:
    try:
        thread.start()
    except RuntimeError as error:
        raise MemoryError("there is no room for another thread's stack") from error
