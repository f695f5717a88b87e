"""The `count` command."""

import math
from collections.abc import Iterator
from typing import Annotated, cast

import typer

from kakuro_cp.cells import Grid
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Batch, Report, json_line, long_numbers
from kakuro_cp.cli.console import Activity, show
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.count import Count, Counter, counting_engine
from kakuro_cp.solving.engines import CpSat, EngineChoice, SearchName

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
    context: typer.Context,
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
    (origin,) = expand_one(source)
    asked = cast(EngineChoice, engine), encoding, cast(SearchName, search)

    def job(source: Source, puzzle: Puzzle) -> Report:
        solver = counting_engine(puzzle, *asked)
        is_cpsat = isinstance(solver, CpSat)
        note_idle_options(context, {Need.CPSAT: is_cpsat, Need.DFS: not is_cpsat})
        counter, bound = Counter(solver, Budget(time_limit)), _Bound()
        bounds = counter.lower_bounds(puzzle)
        if print_all:
            bounds = _printed(counter.solutions(puzzle), source, as_json)
        if Activity.current:
            Activity.current.describe(bound.in_short)
        try:
            return _report(source, counter.count(bounds, limit, bound.raise_to))
        except KeyboardInterrupt:
            counted = Count(bound.number, False, solver.name, timed_out=True)
            messages = [f"{source.label}: interrupted"]
            return _report(source, counted)._replace(messages=messages, status=status.INTERRUPTED)

    return Batch([origin], format, as_json).run("Counting", job, uses_dfs=engine != "cpsat")


def _printed(grids: Iterator[Grid], source: Source, as_json: bool) -> Iterator[int]:
    """Print each solution as it is found, since there may be far too many to keep, and count it."""
    for number, grid in enumerate(grids, 1):
        show(json_line(source, {"grid": grid}) if as_json else answer_text(grid) + "\n\n")
        yield number


def _report(source: Source, counted: Count) -> Report:
    messages = list(map(source.note, counted.notes))
    if counted.timed_out:
        messages.append(f"{source.label}: the time limit was reached")
    with long_numbers():
        text = f"{counted.count}\n" if counted.exact else f"at least {counted.count}\n"
    record = counted.to_dict()
    return Report(record["status"], text, records=[record], messages=messages)
