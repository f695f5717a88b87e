"""Runs one job on many puzzles, in input order. It goes on past a bad file."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from kakuro_cp.cli import status
from kakuro_cp.cli.console import Activity, error_message, tell
from kakuro_cp.cli.destination import Destination, answer_names
from kakuro_cp.cli.pictures import PictureFile
from kakuro_cp.cli.sources import Source
from kakuro_cp.cli.suffixes import holds_json
from kakuro_cp.cli.workers.spreading import mapped
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.figures import require_drawable
from kakuro_cp.errors import DependencyError, InputError, KakuroError, NotAPuzzleError, OptionError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.words import counted

_PASSED_OVER = "passed over"


class Report(NamedTuple):
    """All that a command has to say about one puzzle. The batch chooses what is printed.

    `text` is printed for a single puzzle, `brief` replaces it when there are several, and `records`
    are the JSON. The `verdict` is the word under which the summary counts the puzzle, and gives the
    exit status unless `status` is set. `kept` is added to `Batch.kept`, for the command to sum up.
    The summary also counts the puzzles that have each `remark`. The batch itself adds the
    `preface`, which has the notes on how the puzzle was read.
    """

    verdict: str
    text: str = ""
    brief: str | None = None
    records: Sequence[Mapping[str, object]] = ()
    messages: Sequence[str] = ()
    drawable: Drawable | None = None
    status: int | None = None
    kept: Any = None
    remark: str = ""
    preface: Sequence[str] = ()

    @property
    def exit_status(self) -> int:
        return status.of_verdict(self.verdict) if self.status is None else self.status


Job = Callable[[Source, Puzzle], Report]


class _Task(NamedTuple):
    job: Job
    format: str | None
    is_brief: bool
    picture: PictureFile | None


class Batch:
    """The puzzles that a command was given, and how to read and answer them."""

    def __init__(self, sources: list[Source], format: str | None, as_json: bool = False) -> None:
        self.sources = sources
        self.names = list(dict.fromkeys(source.name for source in sources))
        self.is_many = len(sources) > 1 or sources[0].in_folder
        self.kept: list[Any] = []
        self._format = format
        self._as_json = as_json

    def picture_file(self, path: Path | None, *other_inputs: str | None) -> PictureFile | None:
        if path is None:
            return None
        if self.is_many:
            raise OptionError("-o draws one puzzle; name one file")
        return PictureFile(path, [*self.names, *filter(None, other_inputs)])

    def run(
        self,
        label: str,
        job: Job,
        *,
        processes: int | None = 1,
        destination: Destination | None = None,
        picture: PictureFile | None = None,
        summary: Callable[[str], None] | None = tell,
        uses_dfs: bool = True,
    ) -> int:
        destination = destination or Destination()
        names = {}
        if destination.path and destination.is_folder:
            suffix = ".json" if self._as_json else ".out"
            names = answer_names(self.sources, destination.path, suffix)
        task = _Task(job, self._format, self.is_many and not names, picture)
        # If the output file's suffix promises something other than JSON, such as .csv, the file
        # gets the plain results and the JSON records go to standard output.
        records = destination if holds_json(destination.file) else Destination()
        worst = status.YES
        verdicts: Counter[str] = Counter()
        remarks: Counter[str] = Counter()
        with (
            mapped(partial(_process, task), self.sources, processes) as reports,
            Activity(label, len(self.sources), uses_dfs) as activity,
        ):
            for source, report in zip(self.sources, reports, strict=True):
                for note in report.preface:
                    tell(note)
                if self._as_json:
                    lines = (json_line(source, each) for each in report.records)
                    records.add("".join(lines), names.get(source))
                if not self._as_json or records is not destination:
                    destination.add(report.text, names.get(source))
                for message in report.messages:
                    tell(message)
                if report.kept is not None:
                    self.kept.append(report.kept)
                worst = max(worst, report.exit_status)
                verdicts[report.verdict] += 1
                remarks.update(filter(None, [report.remark]))
                activity.advance()
        destination.close()
        del verdicts[_PASSED_OVER]
        if not verdicts:
            raise InputError("no puzzles were found")
        if summary and self.is_many and not self._as_json:
            tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
            tally += "".join(f"; {count} {remark}" for remark, count in remarks.items())
            summary(f"{counted(verdicts.total(), 'puzzle')}: {tally}")
        return worst


def json_line(source: Source, fields: Mapping[str, object]) -> str:
    with long_numbers():
        return json.dumps({"source": source.reference, **fields}) + "\n"


@contextmanager
def long_numbers() -> Iterator[None]:
    """Lift Python's limit on the digits of a printed integer, which a count can pass."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)


def _process(task: _Task, source: Source) -> Report:
    """Read one puzzle and do the job, perhaps in a worker. A bad puzzle gets a report too."""
    try:
        if not source.in_folder and source.content is None and os.path.isdir(source.name):
            raise InputError("this folder holds no puzzles", source=source.name)
        puzzle, notes = source.load(task.format)
        if task.picture:
            require_drawable(puzzle.rows, puzzle.cols)
        report = task.job(source, puzzle)
        if task.picture and report.drawable is not None:
            task.picture.draw(report.drawable)
    except (OptionError, DependencyError):
        raise  # Every other puzzle would fail in the same way.
    except (KakuroError, MemoryError) as error:
        return _failure(source, error)
    text = report.brief if task.is_brief and report.brief is not None else report.text
    return report._replace(text=text, preface=notes, drawable=None)


def _failure(source: Source, error: KakuroError | MemoryError) -> Report:
    if source.in_folder and isinstance(error, NotAPuzzleError):
        note = source.note("not a puzzle; passed over")
        return Report(_PASSED_OVER, messages=[note], status=status.YES)
    code, cause = status.of_exception(error)
    record: dict[str, object] = {"status": "error", "message": cause}
    message = f"error: {source.label}: {cause}"
    if isinstance(error, InputError):
        row, col = error.cell or (None, None)
        record |= {"line": error.line, "row": row, "col": col}
        message = error_message(error)
    return Report("error", records=[record], messages=[message], status=code)
