"""Results to standard output; messages and progress to standard error."""

import errno
import io
import os
import select
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, TextIO

from kakuro_cp import dfs
from kakuro_cp.cli.status import CLOSED_PIPE, OutputError
from kakuro_cp.dfs.advice import how_to_compile
from kakuro_cp.errors import InputError, KakuroError, OptionError, VerificationError
from kakuro_cp.limits.memory import start_thread
from kakuro_cp.wording.escaping import printable

if TYPE_CHECKING:
    from rich.progress import Progress

# Quick jobs end before a bar could be read, and so never import rich.
_PROGRESS_DELAY_SECONDS = 0.4
_SLOW_SECONDS = 2.0

_has_shown = False


class Activity:
    """A progress bar, or a spinner if there is one job, shown only on a terminal.

    If the DFS was not compiled, the first job that `uses_dfs` and takes long also prints a note
    that explains why it is slow.
    """

    current: "Activity | None" = None
    has_noted_slowness = False

    def __init__(self, label: str, total: int = 1, uses_dfs: bool = False) -> None:
        self._label, self._total, self._done = label, total, 0
        self._text: Callable[[], str] = str
        self._bar: Progress | None = None
        self._lock = threading.RLock()
        self._is_interpreted = uses_dfs and not dfs.COMPILED
        self._timers: list[threading.Timer] = []

    def __str__(self) -> str:
        return self._text()

    def __enter__(self) -> "Activity":
        if sys.stderr.isatty():
            Activity.current = self
            self._after(_PROGRESS_DELAY_SECONDS, self._show)
        if self._is_interpreted and not Activity.has_noted_slowness:
            self._after(_SLOW_SECONDS, self._note_slowness)
        return self

    def __exit__(self, *_: object) -> None:
        for timer in self._timers:
            timer.cancel()
        with self._lock:
            Activity.current = None
            if self._bar:
                self._bar.stop()

    def describe(self, text: Callable[[], str]) -> None:
        """Show this text beside the label. It is worked out each time that the bar is drawn."""
        self._text = text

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

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        timer = threading.Timer(seconds, action)
        timer.daemon = True
        # If there is no memory for the timer's thread, the job goes on without a progress bar.
        with suppress(MemoryError):
            start_thread(timer)
            self._timers.append(timer)

    def _note_slowness(self) -> None:
        Activity.has_noted_slowness = True
        tell(f"note: the DFS is running interpreted, which is far slower; {how_to_compile()}")

    def _show(self) -> None:
        from rich import progress
        from rich.console import Console

        counted = [progress.BarColumn(), progress.MofNCompleteColumn()] if self._total > 1 else []
        bar = progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn(self._label),
            *counted,
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.fields[activity]}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total, completed=self._done, activity=self)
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
    global _has_shown
    if isinstance(content, bytes) and sys.stdout.isatty():
        raise OptionError("this output is binary; send it to a file with -o")
    try:
        if isinstance(content, str):
            _write(sys.stdout, content)
        else:
            sys.stdout.buffer.write(content)
            sys.stdout.buffer.flush()
    except OSError as error:
        raise OutputError(*error.args) from None
    except KeyboardInterrupt:
        # A pager may never read on, and then the last words of this command would wait for ever.
        if _has_reader_stopped():
            _discard(sys.stdout)
        raise
    _has_shown = True


def _has_reader_stopped() -> bool:
    """Whether the results' pipe stays full for half a second. Windows cannot tell."""
    return os.name != "nt" and not select.select([], [1], [], 0.5)[1]


def require_a_reader() -> None:
    """Raise now what the next `show` would, if the results' pipe has been closed.

    Windows cannot tell that without writing.
    """
    if _has_shown and hasattr(select, "poll"):
        watcher = select.poll()
        watcher.register(1, select.POLLERR)
        if any(event & select.POLLERR for _, event in watcher.poll(0)):
            raise OutputError(errno.EPIPE, os.strerror(errno.EPIPE))


def as_document(content: str | bytes) -> str | bytes:
    """Encode a redirected page, picture or model as UTF-8, whatever the console's encoding is."""
    if isinstance(content, str) and not content.isascii() and not sys.stdout.isatty():
        return content.encode(errors="backslashreplace")
    return content


def show_line(text: str) -> None:
    show(text + "\n")


def tell(message: str) -> None:
    text = "\n".join(map(printable, message.split("\n")))
    if text.startswith("error:") and _has_colour():
        text = f"\x1b[1;31merror:\x1b[0m{text.removeprefix('error:')}"
    # A message that cannot be shown must change neither the result nor the status.
    with suppress(OSError):
        _write(sys.stderr, text + "\n")


def log_line(ends_with_output: bool, line: str) -> bool:
    """Show a line of `--log`. False means that nobody reads the log any more.

    If `ends_with_output` and the result would go down the same closed pipe, the process ends.
    """
    try:
        _write(sys.stderr, "\n".join(map(printable, line.split("\n"))) + "\n")
    except OSError as error:
        # On Windows, any two pipes look like the same file.
        is_closed = isinstance(error, BrokenPipeError) and ends_with_output and os.name != "nt"
        if is_closed and os.path.sameopenfile(sys.stdout.fileno(), sys.stderr.fileno()):
            # CP-SAT calls this from its own thread, where an exception would abort the process.
            os._exit(CLOSED_PIPE)
        return False
    return True


def _has_colour() -> bool:
    """Whether standard error can show colour. An old Windows console would print the raw codes."""
    if not sys.stderr.isatty():
        return False
    from rich.console import Console

    console = Console(stderr=True)
    return console.color_system is not None and not console.no_color and not console.legacy_windows


def note_if(condition: object, text: str) -> None:
    if condition:
        tell(f"note: {text}")


def prepare_streams() -> None:
    """Replace a standard stream that was closed before the program started.

    Writing a result to a closed output then fails with an error, and messages are dropped.
    """
    if sys.stdout is None:
        sys.stdout = open(os.open(os.devnull, os.O_RDONLY), "w")  # noqa: SIM115
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115
    # Under PYTHONUNBUFFERED, Python silently drops whatever a full disk does not take. A buffer
    # turns that into an error.
    if isinstance(sys.stdout.buffer, io.RawIOBase):
        buffered = io.BufferedWriter(sys.stdout.buffer)
        sys.stdout = io.TextIOWrapper(buffered, sys.stdout.encoding, sys.stdout.errors)


def flush_streams() -> None:
    """Flush both streams.

    A stream that cannot be flushed is redirected to the null device. Otherwise Python's own flush
    at exit would fail again, and change the exit status.
    """
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _discard(stream)


def _discard(stream: TextIO) -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def terminal_width() -> int | None:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def error_message(error: KakuroError) -> str:
    if isinstance(error, VerificationError):
        return f"error: {error}"
    details = (error.excerpt, error.advice) if isinstance(error, InputError) else ()
    return "\n".join(filter(None, (f"error: {printable(str(error))}", *details))).rstrip()
