"""The `count` command."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.cli import options
from kakuro_cp.cli.batch import Batch, Report, json_line, long_numbers
from kakuro_cp.cli.console import show
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import Puzzle


def count(
    source: options.OneSource = None,
    limit: Annotated[
        int | None, typer.Option("--limit", metavar="N", min=1, help="Stop at this many.")
    ] = None,
    print_all: Annotated[
        bool, typer.Option("--print", help="Print each solution before the number.")
    ] = False,
    engine: options.Engine = "auto",
    encoding: options.Encoding = "tables",
    search: options.Search = "adaptive",
    time_limit: options.TimeLimit = None,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Print the number of solutions."""
    settings: dict[str, Any] = {
        "engine": engine,
        "encoding": encoding,
        "search": search,
        "time_limit": time_limit,
    }
    chosen = "cpsat" if engine == "cpsat" else "dfs"
    options.note_unused_settings(chosen, encoding, search)
    counter = partial(_print_and_count, as_json) if print_all else _count
    job = partial(_report, partial(counter, settings, limit), limit)
    batch = Batch(expand_one(source), format, as_json)
    return batch.run("Counting", job, uses_dfs=chosen == "dfs")


def _count(
    settings: dict[str, Any], limit: int | None, source: Source, puzzle: Puzzle
) -> tuple[int, bool]:
    counted = kakuro_cp.count(puzzle, limit=limit, **settings)
    return counted.count, counted.exact


def _print_and_count(
    as_json: bool, settings: dict[str, Any], limit: int | None, source: Source, puzzle: Puzzle
) -> tuple[int, bool]:
    """Print each solution as it is found, since there may be far too many to keep."""
    number = 0
    try:
        for grid in kakuro_cp.solutions(puzzle, **settings):
            show(json_line(source, {"grid": grid}) if as_json else answer_text(grid) + "\n\n")
            number += 1
            if number == limit:
                return number, False
    except TimeLimitError:
        return number, False
    return number, True


def _report(
    counter: Callable[[Source, Puzzle], tuple[int, bool]],
    limit: int | None,
    source: Source,
    puzzle: Puzzle,
) -> Report:
    number, exact = counter(source, puzzle)
    verdict, messages = "solved" if number else "unsolvable", []
    if not exact and number != limit:
        verdict, messages = "unknown", [f"{source.label}: the time limit was reached"]
    with long_numbers():
        text = f"{number}\n" if exact else f"at least {number}\n"
    record = {"status": verdict, "count": number, "exact": exact}
    return Report(verdict, text, records=[record], messages=messages)
