"""The `grade` command."""

from functools import partial

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import show_line
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.escaping import printable


def grade(
    sources: options.Sources = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    jobs: options.Jobs = None,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Grade a puzzle by the hardest technique that it needs."""
    batch = Batch(expand(sources), format, as_json)
    return batch.run("Grading", partial(_grade, time_limit), processes=jobs, summary=show_line)


def _grade(time_limit: float | None, source: Source, puzzle: Puzzle) -> Report:
    graded = kakuro_cp.grade(puzzle, time_limit=time_limit)
    headline = f"{graded.grade}, score {graded.score:.2f}" if graded.grade else "no grade"
    if graded.reason:
        headline += f": {graded.reason}"
    brief = f"{printable(source.label)}: {headline}"
    if graded.techniques:
        hardest, _ = graded.techniques[-1]
        brief += f" (hardest: {hardest})"
    uses = [f"  {name:<18}{count:>5}" for name, count in graded.techniques]
    return Report(
        graded.grade or "ungraded",
        text="\n".join([headline, *uses, ""]),
        brief=brief + "\n",
        records=[graded.to_dict()],
        status=status.of_verdict(graded.status),
    )
