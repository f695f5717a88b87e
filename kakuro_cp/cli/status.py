"""Exit statuses. A batch ends with the highest."""

from kakuro_cp.errors import KakuroError, TimeLimitError, VerificationError

YES = 0
NO = 1
BAD_INPUT = 2
NO_VERDICT = 3
DISAGREEMENT = 4
INTERRUPTED = 130
CLOSED_PIPE = 141


def of_error(error: KakuroError) -> int:
    if isinstance(error, TimeLimitError):
        return NO_VERDICT
    return DISAGREEMENT if isinstance(error, VerificationError) else BAD_INPUT


def of_verdict(verdict: str) -> int:
    if verdict in ("solved", "unique", "valid", "hint"):
        return YES
    return NO_VERDICT if verdict == "unknown" else NO
