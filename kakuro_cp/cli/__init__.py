"""The command line: the only code that prints or exits."""

import gc
import os
import signal
import sys
import threading

from kakuro_cp.cli import status as statuses
from kakuro_cp.cli.console import flush_streams, prepare_streams, tell
from kakuro_cp.cli.signals import Terminated
from kakuro_cp.cpsat.loading import defer_pandas


def prepare_process() -> None:
    """Make the settings that a library may not, since they hold for the whole process."""
    # Puzzles are many small objects without cycles, so frequent garbage collection only costs time.
    gc.set_threshold(50_000)
    # NumPy is loaded but hardly used, and each of its OpenBLAS threads costs time and 40 MB.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    defer_pandas()


def main() -> None:
    prepare_process()
    prepare_streams()
    try:
        status = _run()
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = statuses.INTERRUPTED
    except Terminated as ending:
        # The child processes have been ended, so the signal can now end this one as usual.
        signal.raise_signal(ending.number)
        raise
    except Exception as error:
        status, message = statuses.of_exception(error)
        if message:
            tell(f"error: {message}")
    flush_streams()
    is_solving = sum(not thread.daemon for thread in threading.enumerate()) > 1
    if status == statuses.INTERRUPTED or is_solving:
        # CP-SAT can take seconds to wind down on a huge model, and nothing more is needed of it.
        os._exit(status)
    # This spares Python a last garbage collection of every module's objects as it exits.
    gc.freeze()
    raise SystemExit(status)


def _run() -> int:
    from kakuro_cp.cli.app import build_app

    try:
        build_app(sys.argv[1:])(prog_name="kakuro-cp")
    except SystemExit as ending:
        # typer answers a closed pipe with status 1, which here would mean "no".
        if isinstance(ending.__context__, OSError):
            raise ending.__context__ from None
        return int(ending.code or 0)
    return statuses.YES
