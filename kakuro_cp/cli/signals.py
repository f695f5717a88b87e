"""Turns SIGTERM and SIGHUP into exceptions, so that child processes can be ended first."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType


class Terminated(BaseException):
    def __init__(self, number: int) -> None:
        self.number = number


@contextmanager
def termination_raised(as_interrupt: bool = False) -> Iterator[None]:
    """Within the block, SIGTERM and SIGHUP raise `Terminated`, or `KeyboardInterrupt` if asked.

    A signal that is being ignored, as under `nohup`, stays ignored.
    """

    def handler(number: int, _: FrameType | None) -> None:
        raise KeyboardInterrupt if as_interrupt else Terminated(number)

    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
