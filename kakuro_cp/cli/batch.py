"""Runs one job on many puzzles: past bad files, in input order, with the highest status."""

import json
import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from kakuro_cp.cli import status
from kakuro_cp.cli.console import Activity, error_message, show, tell
from kakuro_cp.cli.output import deliver, make_folder, note_untouched
from kakuro_cp.cli.sources import Source
from kakuro_cp.cli.workers import mapped
from kakuro_cp.errors import DependencyError, InputError, KakuroError, NotAPuzzleError, OptionError
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.words import counted


class Outcome(NamedTuple):
    """One puzzle's exit status, its word in the summary, its output and its messages."""

    status: int
    verdict: str
    output: str = ""
    messages: Sequence[str] = ()


Job = Callable[[Source, Puzzle], Outcome]
PASSED_OVER = "passed over"


def json_line(source: Source, fields: Mapping[str, object]) -> str:
    return json.dumps({"source": source.name, **fields}) + "\n"


def is_batch(sources: Sequence[Source]) -> bool:
    return len(sources) > 1 or sources[0].in_folder


def process(job: Job, format: str | None, as_json: bool, source: Source) -> Outcome:
    try:
        if not source.in_folder and source.content is None and os.path.isdir(source.name):
            raise InputError("this folder holds no puzzles", source=source.name)
        puzzle, notes = source.load(format)
        outcome = job(source, puzzle)
    except (OptionError, DependencyError):
        raise  # These would strike every puzzle alike.
    except MemoryError:
        output = json_line(source, {"status": "error", "message": "out of memory"}) * as_json
        return Outcome(
            status.NO_VERDICT, "error", output, [f"error: {source.label}: out of memory"]
        )
    except KakuroError as error:
        if source.in_folder and isinstance(error, NotAPuzzleError):
            return Outcome(status.YES, PASSED_OVER, "", [source.note("not a puzzle; passed over")])
        fields: dict[str, object] = {"status": "error", "message": str(error)}
        if isinstance(error, InputError):
            row, col = error.cell or (None, None)
            fields |= {"line": error.line, "row": row, "col": col}
            message = error_message(error)
        else:
            message = f"error: {source.label}: {error}"
        output = json_line(source, fields) if as_json else ""
        return Outcome(status.of_error(error), "error", output, [message])
    return outcome._replace(messages=[*notes, *outcome.messages]) if notes else outcome


def run_batch(
    label: str,
    job: Job,
    sources: Sequence[Source],
    *,
    format: str | None,
    as_json: bool,
    processes: int = 1,
    output: Path | None = None,
    files: Mapping[Source, Path] | None = None,
    summary: Callable[[str], None] = tell,
) -> int:
    """Output goes to the screen, all to one `output`, or to each source's own of the `files`."""
    worst = status.YES
    verdicts: Counter[str] = Counter()
    held: list[str] = []
    work = partial(process, job, format, as_json)
    with mapped(work, sources, processes) as outcomes, Activity(label, len(sources)) as activity:
        for source, outcome in zip(sources, outcomes, strict=True):
            if outcome.output and files:
                make_folder(files[source].parent)
                deliver(outcome.output, files[source])
            elif outcome.output:
                (show if output is None else held.append)(outcome.output)
            for message in outcome.messages:
                tell(message)
            if files and not outcome.output:
                note_untouched(files[source])
            worst = max(worst, outcome.status)
            verdicts[outcome.verdict] += 1
            activity.advance()
    del verdicts[PASSED_OVER]
    if held:
        deliver("".join(held), output)
    else:
        note_untouched(output)
    if not verdicts:
        raise InputError("no puzzles were found")
    if is_batch(sources) and not as_json:
        tally = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
        summary(f"{counted(verdicts.total(), 'puzzle')}: {tally}")
    return worst


def show_line(text: str) -> None:
    show(text + "\n")
