"""The `render` command."""

import math
from pathlib import PurePath
from typing import Annotated, NamedTuple

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.answers import answer_sources, load_progress
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.book import (
    JUDGING_SECONDS,
    Style,
    headings,
    note_repeats,
    page_needs,
    with_uniqueness,
)
from kakuro_cp.cli.console import terminal_width
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.pictures import fit_for
from kakuro_cp.cli.results import solved_quickly
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.cli.suffixes import PICTURE_SUFFIXES, kind_of
from kakuro_cp.drawing.figures import PICTURE_TYPES, require_drawable
from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.logic.grade import Grade
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.result import Result

_SEVERAL = "the answer drawn is not the only one; `kakuro-cp check` shows where it varies"
_UNPROVED = "the answer drawn was not proved to be the only one in time"


class _Entry(NamedTuple):
    source: Source
    puzzle: Puzzle
    graded: Grade | None
    result: Result | None = None

    def label(self) -> str:
        grade = None if self.graded is None else self.graded.grade
        return grade.capitalize() if grade else PurePath(self.source.label).stem

    def score(self) -> float:
        score = None if self.graded is None else self.graded.score
        return math.inf if score is None else score


def render(
    context: typer.Context,
    sources: options.Sources = None,
    output: options.Output = None,
    to: Annotated[
        str | None,
        options.choice(
            "--to", ("text", *PICTURE_TYPES), "By default, by the suffix of -o, or text."
        ),
    ] = None,
    solved: options.Solved = False,
    answers: options.Answers = None,
    title: options.Title = "",
    per_page: options.PerPage = "1",
    paper: options.Paper = "a4",
    margin: options.Margin = None,
    sort: Annotated[
        str | None, options.choice("--sort", ("grade",), "Rise by score, not in the order given.")
    ] = None,
    labels: options.Labels = False,
    progress: options.Progress = None,
    time_limit: options.TimeLimit = None,
    format: options.From = None,
) -> int:
    """Draw puzzles: in the terminal, as SVG or PNG, or as a PDF book."""
    is_unknown = output and output.suffix.lower() not in ("", ".txt")
    kind = kind_of(output, PICTURE_SUFFIXES, None if is_unknown else "text", to)
    style = Style(title, int(per_page), paper, labels, margin)
    style.check(kind)
    entries = answer_sources(sources[0] if sources else None, progress or [])
    batch = Batch(expand(sources), format)
    destination = Destination(output, [*(progress or ()), *batch.names])
    is_book = kind == "pdf" and batch.is_many
    if entries and (solved or batch.is_many):
        raise OptionError("--progress draws your digits in one puzzle, and without --solved")
    if answers is None:
        answers = is_book and not solved
    is_solved = bool(solved or answers or is_book or sort)
    needs = {Need.SEVERAL_PUZZLES: batch.is_many, Need.SOLVING: is_solved}
    note_idle_options(context, needs | page_needs(kind))
    pages: list[_Entry] = []

    def gather(source: Source, puzzle: Puzzle) -> Report:
        if kind != "text":
            try:
                require_drawable(puzzle.rows, puzzle.cols)
            except OptionError as error:
                raise InputError(str(error), source=source.label) from None
        limit = JUDGING_SECONDS if time_limit is None else time_limit
        graded = kakuro_cp.grade(puzzle, time_limit=limit) if is_book or sort else None
        entry = _Entry(source, puzzle, graded)
        if not solved and not answers:
            pages.append(entry)
            if graded is not None and graded.status == "unsolvable":
                return Report("unsolvable", messages=[f"{source.label}: {graded.reason}"])
            return Report("read", status=status.YES)
        result, messages = solved_quickly(source, puzzle, time_limit)
        result = with_uniqueness(result, limit)
        if result.solution and not result.unique:
            messages.append(source.note(_SEVERAL if result.unique is False else _UNPROVED))
        if is_book and result.status == "unsolvable":
            messages.append(source.note("left out of the book, which has answers"))
        else:
            pages.append(entry._replace(result=result))
        return Report(result.status, messages=messages)

    worst = batch.run("Reading", gather, summary=None)
    if not pages or (worst and solved and not batch.is_many):
        destination.close()
        return worst
    if sort:
        pages.sort(key=_Entry.score)
    titles = [entry.source.label for entry in pages]
    if kind == "pdf":
        titles = headings([entry.label() for entry in pages])
        note_repeats([entry.puzzle for entry in pages])
    results = [entry.result for entry in pages if entry.result is not None]
    content = style.render(
        results if solved else [entry.puzzle for entry in pages],
        kind,
        titles=titles if len(pages) > 1 else (),
        answers=results if answers else (),
        width=terminal_width() if output is None else None,
        progress=load_progress(entries, pages[0].puzzle) if entries else None,
    )
    destination.write(fit_for(destination, content, kind))
    return worst
