"""The command line: the only code that prints or exits."""

import gc
import os
import sys
import threading
from contextlib import suppress

from kakuro_cp.cli.status import INTERRUPTED


def main() -> None:
    # Puzzles are many small objects without cycles, which frequent collections only slow down.
    gc.set_threshold(50_000)
    status: object = 0
    try:
        from kakuro_cp.cli.app import build_app

        build_app(sys.argv[1:])(prog_name="kakuro-cp")
    except KeyboardInterrupt:
        status = INTERRUPTED
    except SystemExit as ending:
        status = ending.code or 0
    if isinstance(status, int) and (status == INTERRUPTED or threading.active_count() > 1):
        # CP-SAT can take seconds to wind down on a huge model, and nothing more is needed of it.
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError):
                stream.flush()
        os._exit(status)
    raise SystemExit(status)
