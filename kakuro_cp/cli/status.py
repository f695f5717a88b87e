"""Exit statuses. A batch ends with the highest."""

import errno
import sys

from kakuro_cp.errors import KakuroError, TimeLimitError, VerificationError
from kakuro_cp.verdicts import is_yes

YES = 0
NO = 1
BAD_INPUT = 2
NO_VERDICT = 3
DISAGREEMENT = 4
INTERRUPTED = 130
CLOSED_PIPE = 141


class OutputError(OSError):
    """The results cannot be written to standard output, or to a pipe."""


def of_error(error: KakuroError) -> int:
    if isinstance(error, TimeLimitError):
        return NO_VERDICT
    return DISAGREEMENT if isinstance(error, VerificationError) else BAD_INPUT


def of_verdict(verdict: str) -> int:
    return {True: YES, False: NO, None: NO_VERDICT}[is_yes(verdict)]


def of_exception(error: Exception) -> tuple[int, str]:
    """The exit status and the message for an exception. The status is never `NO`.

    A command reports its own failed calls to the system, so one that gets here is the output's.
    """
    if isinstance(error, KakuroError):
        return of_error(error), str(error)
    if isinstance(error, MemoryError):
        return NO_VERDICT, "out of memory"
    if not isinstance(error, OSError):
        return DISAGREEMENT, f"a bug in kakuro-cp: {error!r}"
    if error.errno == errno.EPIPE or (error.errno == errno.EINVAL and sys.platform == "win32"):
        return CLOSED_PIPE, ""
    return BAD_INPUT, str(error) if error.filename else f"cannot write the output: {error.strerror}"
