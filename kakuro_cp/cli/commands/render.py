"""`render`."""

from pathlib import PurePath
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Outcome, is_batch, run_batch
from kakuro_cp.cli.console import Activity, note_if, terminal_width
from kakuro_cp.cli.output import (
    PICTURE_SUFFIXES,
    check_target,
    deliver_picture,
    kind_of,
    note_untouched,
)
from kakuro_cp.cli.results import solved_quickly
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.drawing.figures import PICTURE_TYPES, require_matplotlib
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Result


def render(
    sources: options.Sources = None,
    output: options.Output = None,
    to: Annotated[
        str | None,
        options.choice(
            "--to", ("text", *PICTURE_TYPES), "By default, by the suffix of -o, or text."
        ),
    ] = None,
    solved: options.Solved = False,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers", help="Answers at the back of a PDF; the default for several."
        ),
    ] = None,
    paper: options.Paper = "a4",
    time_limit: options.TimeLimit = None,
    format: options.From = None,
) -> int:
    """Draw puzzles: in the terminal, or as SVG, PNG or PDF."""
    by_suffix = {**PICTURE_SUFFIXES, ".txt": "text"}
    kind = to or kind_of(output, by_suffix, None if output and output.suffix else "text")
    found = expand(sources)
    check_target(output, (source.name for source in found))
    if kind != "text":
        require_matplotlib()
    if answers is None:
        answers = kind == "pdf" and is_batch(found) and not solved
    note_if(paper != "a4" and kind != "pdf", "--paper has no effect without a PDF")
    note_if(
        time_limit is not None and not (solved or answers),
        "--time-limit has no effect without solving",
    )
    loaded: list[tuple[Source, Puzzle]] = []
    results: list[Result] = []

    def gather(source: Source, puzzle: Puzzle) -> Outcome:
        loaded.append((source, puzzle))
        if not solved and not answers:
            return Outcome(status.YES, "read")
        result, messages = solved_quickly(source, puzzle, time_limit)
        results.append(result)
        return Outcome(status.of_verdict(result.status), result.status, "", messages)

    worst = run_batch(
        "Reading", gather, found, format=format, as_json=False, summary=lambda _: None
    )
    if not loaded or (worst and solved and not is_batch(found)):
        note_untouched(output)
        return worst
    titles = [
        f"{number}. {PurePath(source.label).stem}" if kind == "pdf" else source.label
        for number, (source, _) in enumerate(loaded, 1)
    ]
    with Activity("Drawing"):
        content = kakuro_cp.render(
            results if solved else [puzzle for _, puzzle in loaded],
            kind,
            titles=titles if len(loaded) > 1 else (),
            answers=results if answers else (),
            paper=paper,
            width=terminal_width() if output is None else None,
        )
    deliver_picture(content, output)
    return worst
