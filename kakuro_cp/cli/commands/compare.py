"""`compare`."""

import csv
import io
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import compare_report, options, status
from kakuro_cp.cli.batch import Outcome, is_batch, json_line, run_batch
from kakuro_cp.cli.console import note_if, show, tell
from kakuro_cp.cli.output import PICTURE_SUFFIXES, check_picture_target, deliver, kind_of
from kakuro_cp.cli.results import stats_fields
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.drawing.plots import comparison_plot
from kakuro_cp.errors import OptionError
from kakuro_cp.escaping import printable
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.compare import (
    COMPARE_SECONDS,
    CONTENDERS,
    DEFAULT_CONTENDERS,
    Comparison,
    Measurement,
    resolve_contenders,
    warm_up,
)

_CSV_COLUMNS = (
    *("source", "contender", "status", "unique", "seconds", "build_seconds", "search_seconds"),
    *("nodes", "branches", "conflicts", "restarts", "variables", "constraints", "table_rows"),
    *("build_samples", "search_samples", "disagreement"),
)


def compare(
    sources: options.Sources = None,
    contenders: Annotated[
        list[str] | None,
        typer.Option(
            "--contenders",
            metavar="LIST",
            help=f"Comma-separated: {', '.join(CONTENDERS)}, or all. "
            f"By default {','.join(DEFAULT_CONTENDERS)}.",
        ),
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Time the uniqueness proof.")] = False,
    repeat: Annotated[
        int, typer.Option("--repeat", metavar="N", min=1, help="Runs each; medians are shown.")
    ] = 3,
    time_limit: options.TimeLimit = COMPARE_SECONDS,
    workers: options.Workers = None,
    seed: options.Seed = 0,
    plot: Annotated[
        Path | None, typer.Option("--plot", metavar="FILE", help="Draw plots: SVG, PNG or PDF.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every measurement as CSV.")] = False,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Time engines side by side, and check that they agree."""
    if as_csv and as_json:
        raise OptionError("choose one of --json and --csv")
    listed = ",".join(contenders or DEFAULT_CONTENDERS).replace(",", " ").split()
    names = resolve_contenders(listed)
    note_if(
        workers and not any(n.startswith("cpsat") for n in names),
        "--workers has no effect without CP-SAT",
    )
    found = expand(sources)
    if plot is not None:
        check_picture_target(plot, (source.name for source in found))
    started = perf_counter()
    for name in names:
        warm_up(name)
    setup = compare_report.Setup(
        perf_counter() - started, repeat, unique, time_limit, workers, seed
    )
    finished: list[tuple[Source, Comparison]] = []

    def measure(source: Source, puzzle: Puzzle) -> Outcome:
        comparison = kakuro_cp.compare(
            puzzle,
            names,
            repeat=repeat,
            unique=unique,
            time_limit=time_limit,
            workers=workers,
            seed=seed,
        )
        finished.append((source, comparison))
        records = [_record(each, comparison) for each in comparison.measurements]
        output = ""
        if as_json:
            output = "".join(
                json_line(source, each | {"setup": setup.fields()}) for each in records
            )
        elif as_csv:
            output = "".join(_csv_line({"source": source.name} | each) for each in records)
        if comparison.disagreement:
            message = f"error: {source.label}: the engines disagree: {comparison.disagreement}"
            return Outcome(status.DISAGREEMENT, "in dispute", output, [message])
        decided = any(each.status != "unknown" for each in comparison.measurements)
        return Outcome(status.YES if decided else status.NO_VERDICT, "compared", output)

    if as_csv:
        show(",".join(_CSV_COLUMNS) + "\n")
    try:
        worst = run_batch("Comparing", measure, found, format=format, as_json=as_json)
    except KeyboardInterrupt:
        tell(f"Interrupted after {len(finished)} of {len(found)} puzzles.")
        worst = status.INTERRUPTED
    if not finished:
        return worst
    if as_json or as_csv:
        tell(setup.text())
    else:
        table = compare_report.summary if is_batch(found) else compare_report.single
        show(f"{table(finished)}\n\n{setup.text()}\n")
    if plot is not None:
        timings = {
            name: [
                (m.stats.seconds, m.status != "unknown")
                for _, c in finished
                for m in c.measurements
                if m.contender == name
            ]
            for name in names
        }
        kind = kind_of(plot, PICTURE_SUFFIXES, None)
        deliver(comparison_plot(timings, compare_report.machine(), kind), plot)
    return worst


def _record(measurement: Measurement, comparison: Comparison) -> dict[str, object]:
    return {
        "contender": measurement.contender,
        "status": measurement.status,
        "unique": measurement.unique,
        **stats_fields(measurement.stats),
        "build_samples": [sample.build_seconds for sample in measurement.samples],
        "search_samples": [sample.search_seconds for sample in measurement.samples],
        "disagreement": comparison.disagreement,
    }


def _csv_line(record: dict[str, object]) -> str:
    def cell(value: object) -> object:
        if isinstance(value, list):
            return " ".join(map(str, value))
        if isinstance(value, str) and value != "-":
            text = printable(value)
            # A spreadsheet would run a file name like this as a formula.
            return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
        return value

    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow([cell(record[name]) for name in _CSV_COLUMNS])
    return line.getvalue()
