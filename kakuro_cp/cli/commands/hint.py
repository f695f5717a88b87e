"""`hint`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.budget import DEFAULT_SECONDS
from kakuro_cp.cli import options, status
from kakuro_cp.cli.answers import answer_source, json_cells, json_runs, load_answer
from kakuro_cp.cli.batch import Outcome, json_line, run_batch
from kakuro_cp.cli.output import check_picture_target, drawn
from kakuro_cp.cli.results import check_advice
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from kakuro_cp.logic.steps import Step


def hint(
    source: options.OneSource = None,
    progress: Annotated[
        str | None, typer.Option("--progress", metavar="ANSWER", help="Your digits so far.")
    ] = None,
    all_steps: Annotated[bool, typer.Option("--all", help="Walk through to the end.")] = False,
    nudge: Annotated[
        bool, typer.Option("--nudge", help="Say only where to look, and with which technique.")
    ] = False,
    output: options.Picture = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Explain the easiest next placement."""
    answer = None if progress is None else answer_source(source, progress)
    found = expand_one(source)
    if output is not None:
        check_picture_target(output, filter(None, [found[0].name, progress]))
    settings = {"all_steps": all_steps, "time_limit": time_limit, "nudge": nudge}
    job = partial(_hint_one, answer, settings, output, as_json)
    return run_batch("Thinking", job, found, format=format, as_json=as_json)


def _hint_one(
    answer: Source | None,
    settings: dict[str, Any],
    picture: Path | None,
    as_json: bool,
    source: Source,
    puzzle: Puzzle,
) -> Outcome:
    progress = None if answer is None else load_answer(answer, puzzle)
    found = drawn(lambda: kakuro_cp.hint(puzzle, progress, **settings), puzzle, picture)
    if as_json:
        steps = list(map(_step_fields, found.steps))
        fields = {"status": found.status, "steps": steps, "message": found.message}
        output = json_line(source, fields | {"wrong": json_cells(found.wrong)})
    else:
        lines = [*(step.text for step in found.steps), found.message]
        output = "".join(f"{line}\n" for line in lines if line)
    advice = [check_advice(source)] * (found.status == "unsolvable")
    return Outcome(status.of_verdict(found.status), found.status, output, advice)


def _step_fields(step: "Step") -> dict[str, object]:
    eliminations = [
        {
            "technique": each.technique,
            "removed": [{"row": r, "col": c, "digits": digits} for (r, c), digits in each.removed],
            "text": each.text,
        }
        for each in step.eliminations
    ]
    fields = {
        name: getattr(step, name) or None for name in ("row", "col", "digit", "technique", "text")
    }
    return fields | {"eliminations": eliminations, "runs": json_runs(step.runs)}
