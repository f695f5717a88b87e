"""`count`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Outcome, json_line, run_batch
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
    options.note_unused_settings("cpsat" if engine == "cpsat" else "dfs", encoding, search)
    job = partial(_count_one, settings, limit, print_all, as_json)
    return run_batch("Counting", job, expand_one(source), format=format, as_json=as_json)


def _count_one(
    settings: dict[str, Any],
    limit: int | None,
    print_all: bool,
    as_json: bool,
    source: Source,
    puzzle: Puzzle,
) -> Outcome:
    if print_all:
        number = 0
        try:
            for grid in kakuro_cp.solutions(puzzle, **settings):
                show(json_line(source, {"grid": grid}) if as_json else answer_text(grid) + "\n\n")
                number += 1
                if number == limit:
                    break
            exact = number != limit
        except TimeLimitError:
            exact = False
    else:
        counted = kakuro_cp.count(puzzle, limit=limit, **settings)
        number, exact = counted.count, counted.exact
    verdict = "solved" if number else "unsolvable"
    if not exact and number != limit:
        verdict = "unknown"
    with _long_numbers():
        text = f"{'' if exact else 'at least '}{number}\n"
        if as_json:
            text = json_line(source, {"status": verdict, "count": number, "exact": exact})
    messages = [f"{source.label}: the time limit was reached"] * (verdict == "unknown")
    return Outcome(status.of_verdict(verdict), verdict, text, messages)


@contextmanager
def _long_numbers() -> Iterator[None]:
    """A product over thousands of parts has more digits than Python prints by default."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        yield
    finally:
        sys.set_int_max_str_digits(limit)
