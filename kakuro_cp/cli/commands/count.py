"""The `count` command."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Batch, Report, json_line, long_numbers
from kakuro_cp.cli.console import Activity, show
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.count import Count
from kakuro_cp.solving.result import Engine

_MOST_DIGITS_SHOWN = 15


class _Bound:
    """The number of solutions that are known so far."""

    def __init__(self) -> None:
        self.number = 0

    def raise_to(self, number: int) -> None:
        self.number = number

    def in_short(self) -> str:
        if self.number < 10**_MOST_DIGITS_SHOWN:
            return f"at least {self.number:,}"
        return f"at least 10^{int(math.log10(self.number))}"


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
    is_own_encoding = engine == "auto" and options.encoding_files(encoding)
    chosen: Engine = "cpsat" if engine == "cpsat" or is_own_encoding else "dfs"
    options.note_unused_settings(chosen, encoding, search)
    (origin,) = expand_one(source)
    counter = partial(_print_and_count, as_json, chosen, origin) if print_all else _count
    job = partial(_report, partial(counter, settings, limit), chosen)
    batch = Batch([origin], format, as_json)
    return batch.run("Counting", job, uses_dfs=chosen == "dfs")


def _count(settings: dict[str, Any], limit: int | None, bound: _Bound, puzzle: Puzzle) -> Count:
    return kakuro_cp.count(puzzle, limit=limit, on_bound=bound.raise_to, **settings)


def _print_and_count(
    as_json: bool,
    engine: Engine,
    source: Source,
    settings: dict[str, Any],
    limit: int | None,
    bound: _Bound,
    puzzle: Puzzle,
) -> Count:
    """Print each solution as it is found, since there may be far too many to keep."""
    number = 0
    try:
        for grid in kakuro_cp.solutions(puzzle, **settings):
            show(json_line(source, {"grid": grid}) if as_json else answer_text(grid) + "\n\n")
            number += 1
            bound.raise_to(number)
            if number == limit:
                return Count(number, False, engine)
    except TimeLimitError:
        return Count(number, False, engine, timed_out=True)
    return Count(number, True, engine)


def _report(
    counter: Callable[[_Bound, Puzzle], Count], engine: Engine, source: Source, puzzle: Puzzle
) -> Report:
    bound, code = _Bound(), None
    if Activity.current:
        Activity.current.describe(bound.in_short)
    try:
        counted = counter(bound, puzzle)
    except KeyboardInterrupt:
        counted, code = Count(bound.number, False, engine, timed_out=True), status.INTERRUPTED
    cause = "interrupted" if code else "the time limit was reached"
    messages = [f"{source.label}: {cause}"] if counted.timed_out else []
    with long_numbers():
        text = f"{counted.count}\n" if counted.exact else f"at least {counted.count}\n"
    record = counted.to_dict()
    return Report(record["status"], text, records=[record], messages=messages, status=code)
