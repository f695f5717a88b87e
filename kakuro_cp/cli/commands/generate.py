"""The `generate` command."""

import random
import re
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

import typer

import kakuro_cp
from kakuro_cp.checking.slips import shape_notes
from kakuro_cp.cli import options, status
from kakuro_cp.cli.book import Style, page_needs
from kakuro_cp.cli.console import Activity, error_message, note_if, tell
from kakuro_cp.cli.destination import Destination, names_a_folder
from kakuro_cp.cli.generated import Generated, PuzzleWriter
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.suffixes import PICTURE_SUFFIXES, PUZZLE_SUFFIXES, holds_json, kind_of
from kakuro_cp.cli.workers.spreading import mapped
from kakuro_cp.drawing.figures import PICTURE_TYPES
from kakuro_cp.errors import OptionError, TimeLimitError, require_choice
from kakuro_cp.formats.loading import load_layout
from kakuro_cp.formats.registry import WRITABLE
from kakuro_cp.generator.generate import GENERATE_SECONDS
from kakuro_cp.logic.ladder import DIFFICULTIES, Difficulty
from kakuro_cp.wording.words import counted

_KINDS = (*WRITABLE, "text", *PICTURE_TYPES)
_Size = tuple[int | None, int | None]


class _Order(NamedTuple):
    position: int
    rows: int | None
    cols: int | None
    seed: int
    grade: str


def generate(
    context: typer.Context,
    size: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ROWSxCOLS...", help="Frame included: 5x5 to 50x50; one or several."
        ),
    ] = None,
    difficulty: Annotated[
        list[str] | None,
        typer.Option(
            "--difficulty",
            metavar="LIST",
            help=f"One of {', '.join(DIFFICULTIES)}; or several, with commas, to share --count. "
            "By default medium.",
        ),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            "--seed",
            metavar="N",
            min=0,
            help="Makes the first puzzle, and the seeds of the others.",
        ),
    ] = None,
    count: Annotated[
        int, typer.Option("--count", metavar="N", min=1, max=100_000, help="How many of each size.")
    ] = 1,
    layout: Annotated[
        str | None,
        typer.Option("--layout", metavar="FILE", help="Fill this pattern: rows of # and dots."),
    ] = None,
    loose: Annotated[
        bool, typer.Option("--loose", help="Test data, 2x2 to 500x500: solvable, seldom unique.")
    ] = False,
    to: Annotated[
        str | None, options.choice("--to", _KINDS, "By default, by the suffix of -o, or contest.")
    ] = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for several."),
    ] = None,
    answers: options.Answers = None,
    title: options.Title = "",
    per_page: options.PerPage = "1",
    paper: options.Paper = "a4",
    margin: options.Margin = None,
    labels: options.Labels = False,
    time_limit: options.TimeLimit = GENERATE_SECONDS,
    jobs: options.Jobs = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print each with its answer, grade, score and seed.")
    ] = False,
) -> int:
    """Make new puzzles: unique, without givens, and of the grade asked for."""
    sizes = [*map(_size, " ".join(size or ()).replace(",", " ").split())] or [_size(None)]
    grades = " ".join(difficulty or ["medium"]).lower().replace(",", " ").split() or [""]
    for grade in grades:
        require_choice("difficulty", grade, DIFFICULTIES)
    pattern = load_layout(layout) if layout else None
    note_if(pattern and any(pattern.givens), "--layout keeps the pattern, and ignores its givens")
    for note in shape_notes(pattern) if pattern else ():
        tell(f"note: {note}")
    if not loose and count < len(grades):
        tell(f"note: making {len(grades)} puzzles, one of each grade")
        count = len(grades)
    total = count * len(sizes)
    is_folder = names_a_folder(output) or (total > 1 and not Path(output or "").suffix)
    named = Destination(output, [layout or ""], is_folder)
    # If the output file's suffix asks for a puzzle or a book, the file gets that, and the JSON
    # records go to standard output.
    takes_records = as_json and holds_json(named.file)
    destination = None if takes_records else named
    records = named if takes_records else Destination() if as_json else None
    named_file = destination.file if destination else None
    kind = kind_of(named_file, PUZZLE_SUFFIXES | PICTURE_SUFFIXES, "contest", to)
    style = Style(title, int(per_page), paper, labels, margin)
    writer = PuzzleWriter(destination, records, kind, total, style)
    needs = {Need.GRADING: not loose, Need.BOOK: writer.is_book}
    note_idle_options(context, needs | page_needs(kind))
    if seed is None:
        seed = random.randrange(10**6)
        tell(f"Using --seed {seed}.")
    settings = {"layout": pattern, "loose": loose}
    make = partial(_make, settings | {"time_limit": time_limit}, writer.is_book or as_json)
    orders = _orders(sizes, count, grades, seed)
    worst = status.YES
    try:
        with (
            mapped(make, orders, jobs, in_order=False) as results,
            Activity("Generating", total, uses_dfs=True) as bar,
        ):
            for position, made, error in results:
                if error:
                    tell(error_message(error) + (f" (seed {made.seed})" if total > 1 else ""))
                    worst = status.NO_VERDICT
                writer.add(position, made)
                bar.advance()
    except KeyboardInterrupt:
        tell(f"Interrupted; keeping {counted(writer.finished, 'finished puzzle')}.")
        worst = status.INTERRUPTED
    writer.close(answers)
    return worst


def _orders(sizes: list[_Size], count: int, grades: list[str], seed: int) -> list[_Order]:
    # The seeds that follow this one would give the puzzles of another seed's book.
    seeds = [seed, *random.Random(seed).sample(range(10**9), count - 1)]
    # The grades are dealt in turn through all the sizes, so the whole book shares them evenly.
    dealt = cycle(grades)
    orders: list[_Order] = []
    for rows, cols in sizes:
        share = sorted(islice(dealt, count), key=grades.index)
        for own_seed, grade in zip(seeds, share, strict=True):
            orders.append(_Order(len(orders), rows, cols, own_seed, grade))
    return orders


def _size(text: str | None) -> _Size:
    if text is None:
        return None, None  # The size then comes from --layout.
    if not (match := re.fullmatch(r"([0-9]{1,9})(?:[xX\u00d7]([0-9]{1,9}))?", text)):
        raise OptionError(f"expected a size like 15x15, not {text!r}")
    return int(match[1]), int(match[2] or match[1])


def _make(
    settings: dict[str, Any], is_scored: bool, order: _Order
) -> tuple[int, Generated, TimeLimitError | None]:
    position, rows, cols, seed, grade = order
    name = "loose" if settings["loose"] else grade
    try:
        puzzle = kakuro_cp.generate(
            rows, cols, seed=seed, difficulty=cast(Difficulty, grade), **settings
        )
    except TimeLimitError as error:
        return position, Generated(seed, name, None), error
    score = kakuro_cp.grade(puzzle).score if is_scored and not settings["loose"] else None
    return position, Generated(seed, name, puzzle, score or 0.0), None
