"""`grade`."""

from dataclasses import asdict
from functools import partial

import kakuro_cp
from kakuro_cp.budget import DEFAULT_SECONDS
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Outcome, is_batch, json_line, run_batch, show_line
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.escaping import printable
from kakuro_cp.puzzle import Puzzle


def grade(
    sources: options.Sources = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    jobs: options.Jobs = 1,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Grade a puzzle by the hardest technique that it needs."""
    found = expand(sources)
    job = partial(_grade_one, time_limit, as_json, is_batch(found))
    return run_batch(
        "Grading", job, found, format=format, as_json=as_json, processes=jobs, summary=show_line
    )


def _grade_one(
    time_limit: float | None, as_json: bool, many: bool, source: Source, puzzle: Puzzle
) -> Outcome:
    graded = kakuro_cp.grade(puzzle, time_limit=time_limit)
    headline = f"{graded.grade}, score {graded.score:.2f}" if graded.grade else "no grade"
    headline += f": {graded.reason}" if graded.reason else ""
    if as_json:
        output = json_line(source, asdict(graded) | {"techniques": dict(graded.techniques)})
    elif many:
        hardest = "".join(f" (hardest: {name})" for name, _ in graded.techniques[-1:])
        output = f"{printable(source.label)}: {headline}{hardest}\n"
    else:
        uses = (f"  {name:<18}{count:>5}" for name, count in graded.techniques)
        output = "\n".join([headline, *uses, ""])
    return Outcome(status.of_verdict(graded.status), graded.grade or "ungraded", output)
