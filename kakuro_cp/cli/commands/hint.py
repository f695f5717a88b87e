"""`hint`."""

from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

import kakuro_cp
from kakuro_cp.budget import DEFAULT_SECONDS
from kakuro_cp.cli import options, status
from kakuro_cp.cli.answers import answer_source, json_cells, load_answer
from kakuro_cp.cli.batch import Outcome, json_line, run_batch
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.puzzle import Puzzle

if TYPE_CHECKING:
    from kakuro_cp.logic.hint import Step


def hint(
    source: options.OneSource = None,
    progress: Annotated[
        str | None, typer.Option("--progress", metavar="ANSWER", help="Your digits so far.")
    ] = None,
    all_steps: Annotated[bool, typer.Option("--all", help="Walk through to the end.")] = False,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Explain the easiest next placement."""
    answer = None if progress is None else answer_source(source, progress)
    job = partial(_hint_one, answer, all_steps, time_limit, as_json)
    return run_batch("Thinking", job, expand_one(source), format=format, as_json=as_json)


def _hint_one(
    answer: Source | None,
    all_steps: bool,
    time_limit: float | None,
    as_json: bool,
    source: Source,
    puzzle: Puzzle,
) -> Outcome:
    progress = None if answer is None else load_answer(answer, puzzle)
    found = kakuro_cp.hint(puzzle, progress, all_steps=all_steps, time_limit=time_limit)
    if as_json:
        steps = list(map(_step_fields, found.steps))
        fields = {"status": found.status, "steps": steps, "message": found.message}
        output = json_line(source, fields | {"wrong": json_cells(found.wrong)})
    else:
        lines = [*(step.text for step in found.steps), found.message]
        output = "".join(f"{line}\n" for line in lines if line)
    return Outcome(status.of_verdict(found.status), found.status, output)


def _step_fields(step: "Step") -> dict[str, object]:
    eliminations = [
        {
            "technique": each.technique,
            "removed": [{"row": r, "col": c, "digits": digits} for (r, c), digits in each.removed],
            "text": each.text,
        }
        for each in step.eliminations
    ]
    return asdict(step) | {"eliminations": eliminations}
