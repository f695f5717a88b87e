"""The `hint` command."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.cells import CELL_NAMES, Cell, cell_name, cell_named
from kakuro_cp.cli import options
from kakuro_cp.cli.answers import answer_sources, load_progress
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import terminal_width
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.pictures import in_terminal_characters
from kakuro_cp.cli.results import SEVERAL, check_advice
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.cli.suffixes import PAGE_SUFFIXES, PICTURE_SUFFIXES, kind_of
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.logic.hint import Hint
from kakuro_cp.puzzle import Puzzle, answer_digits, entered_grid
from kakuro_cp.solving.confirm import is_unique
from kakuro_cp.viewer.page import require_viewable
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.words import counted

EPILOG = options.HOW_TO_TYPE


def hint(
    source: options.OneSource = None,
    progress: options.Progress = None,
    at: Annotated[
        str | None, typer.Option("--at", metavar="CELL", help="Ask about one cell, such as r3c4.")
    ] = None,
    all_steps: Annotated[bool, typer.Option("--all", help="Walk through to the end.")] = False,
    nudge: Annotated[
        bool, typer.Option("--nudge", help="Say only where to look, and with which technique.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Also draw it: SVG, PNG, PDF or HTML."),
    ] = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Explain the next placement, as briefly as it can be."""
    progress = progress or []
    answers = answer_sources(source, progress)
    batch = Batch(expand_one(source), format, as_json)
    settings = {"all_steps": all_steps, "time_limit": time_limit, "nudge": nudge, "at": _cell(at)}
    picture = page = None
    if output and kind_of(output, PICTURE_SUFFIXES | PAGE_SUFFIXES, None) == "html":
        if nudge:
            raise OptionError("a page shows each step in full, so it cannot go with --nudge")
        page = Destination(output, [*batch.names, *progress])
    else:
        picture = batch.picture_file(output, *progress)
    return batch.run("Thinking", partial(_hint, answers, settings, page), picture=picture)


def _cell(name: str | None) -> Cell | None:
    if name is None:
        return None
    if (cell := cell_named(name)) is None:
        raise OptionError(f"--at takes a cell like r3c4, not {name!r}; {CELL_NAMES}")
    return cell


def _hint(
    answers: list[Source],
    settings: dict[str, Any],
    page: Destination | None,
    source: Source,
    puzzle: Puzzle,
) -> Report:
    progress = load_progress(answers, puzzle) if answers else entered_grid(puzzle)
    if page:
        require_viewable(puzzle)
    found = kakuro_cp.hint(puzzle, progress, **settings)
    if page:
        from kakuro_cp.logic.walk_page import walk_page

        digits = list(puzzle.givens) if progress is None else answer_digits(puzzle, progress)
        page.write(walk_page(puzzle, digits, found, source.title))
    lines = [*(step.text for step in found.steps), found.message]
    if settings["at"] and len(found.steps) > 1:
        first = counted(len(found.steps) - 1, "other cell")
        lines.insert(0, f"{cell_name(settings['at'])} needs {first} first.")
    if page and found.steps and sys.stdout.isatty():
        # The page reveals one step at a time, which printing them all would spoil.
        lines = [printable(f"Wrote {page.path}. Open it to step through the hints.")]
    elif sys.stdout.isatty() and not settings["all_steps"] and (found.steps or found.wrong):
        lines.append(_marked_grid(found))
    messages = [check_advice(source)] if found.status == "unsolvable" else []
    if not messages and is_unique(puzzle, None, Budget(settings["time_limit"])) is False:
        messages.append(source.note(SEVERAL))
    return Report(
        found.status,
        text="".join(f"{line}\n" for line in lines if line),
        records=[found.to_dict()],
        messages=messages,
        drawable=found,
    )


def _marked_grid(found: Hint) -> str:
    drawn = kakuro_cp.render(found, labels=True, width=terminal_width())
    return in_terminal_characters(drawn).rstrip("\n")
