"""Turns a lack of memory into `MemoryError`, where a library would crash instead."""

import mmap
import os
import sys
from contextlib import suppress
from functools import cache
from threading import Thread

MEGABYTE = 2**20
# The address space of NumPy's libraries, and that of each thread that its OpenBLAS starts.
_NUMPY, _OPENBLAS_THREAD = 56 * MEGABYTE, 42 * MEGABYTE
_M_ARENA_MAX = -8  # This is from glibc's malloc.h.


def require_room_to_import(module: str, size: int) -> None:
    """Raise `MemoryError` unless a cap such as `ulimit -v` leaves room for a library and NumPy.

    This cannot wait for the import to fail. OpenBLAS ends the process if it finds no room, and
    other libraries raise errors that do not name memory.
    """
    if module in sys.modules:
        return
    if "numpy" not in sys.modules:
        asked = os.environ.get("OPENBLAS_NUM_THREADS", "")
        threads = int(asked) if asked.isdecimal() else 0
        size += _NUMPY + _OPENBLAS_THREAD * (threads or os.cpu_count() or 1)
    try:
        # This only reserves address space and never writes to it, so it uses no real memory.
        mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError:
        raise MemoryError from None


def is_capped() -> bool:
    """Whether a cap such as `ulimit -v` or `ulimit -d` limits this process's memory."""
    if sys.platform == "win32":
        return False
    import resource

    caps = (resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA))
    return any(cap != resource.RLIM_INFINITY for cap in caps)


@cache
def _share_one_arena() -> None:
    """Make all threads allocate from one arena of the C library.

    glibc reserves 64 MB of address space for each thread's own. If a cap leaves no room for that,
    it asks the system anew for every small block, which is fifty times slower and soon runs out.
    """
    # Other C libraries have no arenas, and some have no `mallopt`.
    with suppress(ImportError, AttributeError):
        import ctypes

        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def start_thread(thread: Thread) -> None:
    if is_capped():
        _share_one_arena()
    try:
        thread.start()
    except RuntimeError as error:
        raise MemoryError("there is no room for another thread's stack") from error
