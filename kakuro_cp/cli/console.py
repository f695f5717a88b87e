"""Results to standard output; messages and progress to standard error."""

import os
import shutil
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from kakuro_cp.errors import InputError, KakuroError, OptionError
from kakuro_cp.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress

# Quick jobs end before a bar could be read, and so never import rich.
_PROGRESS_DELAY_SECONDS = 0.4


class Activity:
    """A progress bar, or a spinner if there is one job, shown only on a terminal."""

    current: "Activity | None" = None

    def __init__(self, label: str, total: int = 1) -> None:
        self._label, self._total, self._done = label, total, 0
        self._bar: Progress | None = None
        self._lock = threading.RLock()
        self._timer = threading.Timer(_PROGRESS_DELAY_SECONDS, self._show)
        self._timer.daemon = True

    def __enter__(self) -> "Activity":
        if sys.stderr.isatty():
            Activity.current = self
            self._timer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        with self._lock:
            Activity.current = None
            if self._bar:
                self._bar.stop()

    def advance(self) -> None:
        self.reach(self._done + 1, self._total)

    def reach(self, done: int, total: int) -> None:
        self._done, self._total = done, total
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)

    @contextmanager
    def paused(self) -> Iterator[None]:
        with self._lock:
            if self._bar:
                self._bar.stop()
            yield
            if self._bar:
                self._bar.start()

    def _show(self) -> None:
        from rich import progress
        from rich.console import Console

        counted = [progress.BarColumn(), progress.MofNCompleteColumn()] if self._total > 1 else []
        bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn(self._label),
            *counted,
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total, completed=self._done)
        with self._lock:
            if Activity.current is self:
                self._bar = bar
                bar.start()


def _write(stream: TextIO, text: str) -> None:
    activity = Activity.current
    if activity and stream.isatty():
        with activity.paused():
            stream.write(text)
            stream.flush()
    else:
        stream.write(text)
        stream.flush()


def show(content: str | bytes) -> None:
    if isinstance(content, str):
        _write(sys.stdout, content)
    elif sys.stdout.isatty():
        raise OptionError("this output is binary; send it to a file with -o")
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def tell(message: str) -> None:
    text = "\n".join(map(printable, message.split("\n")))
    if text.startswith("error:") and sys.stderr.isatty() and not os.environ.get("NO_COLOR"):
        text = f"\x1b[1;31merror:\x1b[0m{text.removeprefix('error:')}"
    # A message that cannot be shown must change neither the result nor the status.
    with suppress(OSError):
        _write(sys.stderr, text + "\n")


def note_if(has_no_effect: object, text: str) -> None:
    if has_no_effect:
        tell(f"note: {text}")


def open_missing_streams() -> None:
    """A closed stream is None. In its place, results fail to be written, and messages vanish."""
    if sys.stdout is None:
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115


def flush_streams() -> None:
    """Python flushes them again as it exits, which must not fail."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def error_message(error: KakuroError) -> str:
    details = (error.excerpt, error.advice) if isinstance(error, InputError) else ()
    return "\n".join(filter(None, (f"error: {printable(str(error))}", *details))).rstrip()
