"""`compare`."""

import csv
import io
from contextlib import nullcontext
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import compare_report, options, status
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import note_if, show, tell
from kakuro_cp.cli.pictures import PictureFile
from kakuro_cp.cli.results import stats_fields
from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.dfs import PIECES
from kakuro_cp.drawing.plots import comparison_plot
from kakuro_cp.errors import OptionError
from kakuro_cp.escaping import printable
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.compare import COMPARE_SECONDS, Comparison, Measurement, prepared
from kakuro_cp.solving.contenders import CONTENDERS, DEFAULT_CONTENDERS, PROGRAM

_CSV_COLUMNS = (
    *("source", "contender", "status", "unique", "seconds", "build_seconds", "search_seconds"),
    *("nodes", "branches", "conflicts", "restarts", "variables", "constraints", "table_rows"),
    *("build_samples", "search_samples", "disagreement"),
    *("seed", "cpu_seconds", "rows", "cols", "cells", "settings", "fault"),
)


def compare(
    sources: options.Sources = None,
    contenders: Annotated[
        list[str] | None,
        typer.Option(
            "--contenders",
            metavar="LIST",
            help=f"Comma-separated: {', '.join(CONTENDERS)}, or all. "
            f"By default {','.join(DEFAULT_CONTENDERS)}. Settings follow a name, as in "
            "cpsat:plain:preset=lean, cpsat:tables:cp_model_presolve=false or "
            f"dfs:adaptive:flow=false. The DFS's are {', '.join(PIECES)}.",
        ),
    ] = None,
    programs: Annotated[
        list[str] | None,
        typer.Option(
            "--program",
            metavar="COMMAND",
            help="Also race and judge your program, on the contest format; repeatable.",
        ),
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Time the uniqueness proof.")] = False,
    repeat: Annotated[
        int, typer.Option("--repeat", metavar="N", min=1, help="Runs each; medians are shown.")
    ] = 3,
    time_limit: options.TimeLimit = COMPARE_SECONDS,
    workers: options.Workers = None,
    seed: options.Seed = 0,
    seeds: Annotated[
        int, typer.Option("--seeds", metavar="N", min=1, max=10_000, help="Try this many seeds.")
    ] = 1,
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
    started = perf_counter()
    names = prepared([*listed, *(PROGRAM + command for command in programs or ())], unique)
    setup = compare_report.Setup(
        perf_counter() - started, repeat, unique, time_limit, workers, seed, seeds
    )
    note_if(
        workers and not any(n.startswith("cpsat") for n in names),
        "--workers has no effect without CP-SAT",
    )
    note_if(workers and unique, "--workers has no effect with --unique, which needs one")
    note_if(
        seeds > 1 and any("random_seed=" in name for name in names),
        "--seeds has no effect on a contender that sets random_seed",
    )
    batch = Batch(expand(sources), format, as_json)
    plot_file = PictureFile(plot, batch.names) if plot else None
    finished: list[tuple[Source, Comparison]] = []

    def measure(source: Source, puzzle: Puzzle) -> Report:
        comparison = kakuro_cp.compare(
            puzzle,
            names,
            repeat=repeat,
            unique=unique,
            time_limit=time_limit,
            workers=workers,
            seed=seed,
            seeds=seeds,
        )
        finished.append((source, comparison))
        records = [_record(each, comparison, puzzle) for each in comparison.measurements]
        lines = [_csv_line({"source": source.name} | each) for each in records if as_csv]
        return _judgement(source, comparison)._replace(
            text="".join(lines), records=[each | {"setup": setup.fields()} for each in records]
        )

    if as_csv:
        show(",".join(_CSV_COLUMNS) + "\n")
    try:
        # A raced program is in a session of its own, so it would outlive a sudden end of ours.
        with termination_raised(as_interrupt=True) if programs else nullcontext():
            worst = batch.run("Comparing", measure)
    except KeyboardInterrupt:
        tell(f"Interrupted after {len(finished)} of {len(batch.sources)} puzzles.")
        worst = status.INTERRUPTED
    if not finished:
        return worst
    method = setup.text(finished[0][1])
    if as_json or as_csv:
        tell(method)
    else:
        table = compare_report.summary if batch.is_many or seeds > 1 else compare_report.single
        show(f"{table(finished)}\n\n{method}\n")
    if plot_file:
        columns = compare_report.by_contender(comparison for _, comparison in finished)
        timings = {n: [(m.stats.seconds, m.decided) for m in each] for n, each in columns.items()}
        note = compare_report.machine()
        words = {name: runs[-1].verdict for name, runs in columns.items() if len(finished) == 1}
        plot_file.destination.write(
            comparison_plot(timings, note, plot_file.kind, time_limit, words)
        )
    return worst


def _judgement(source: Source, comparison: Comparison) -> Report:
    failed = [
        m for m in comparison.measurements if m.fault and m.status != "wrong" and not m.decided
    ]
    messages = list(dict.fromkeys(f"{source.label}: {m.contender} {m.fault}" for m in failed))
    statuses = {each.status for each in comparison.measurements}
    if comparison.disagreement:
        opening = "" if "wrong" in statuses else "the engines disagree: "
        messages.append(f"error: {source.label}: {opening}{comparison.disagreement}")
        return Report("in dispute", messages=messages, status=status.DISAGREEMENT)
    if "crashed" in statuses:
        return Report("with a crash", messages=messages, status=status.NO_VERDICT)
    decided = any(each.decided for each in comparison.measurements)
    return Report(
        "compared", messages=messages, status=status.YES if decided else status.NO_VERDICT
    )


def _record(measurement: Measurement, comparison: Comparison, puzzle: Puzzle) -> dict[str, object]:
    return {
        "contender": measurement.contender,
        "status": measurement.status,
        "unique": measurement.unique,
        **stats_fields(measurement.stats),
        "build_samples": [sample.build_seconds for sample in measurement.samples],
        "search_samples": [sample.search_seconds for sample in measurement.samples],
        "disagreement": comparison.disagreement,
        "seed": measurement.seed,
        "cpu_seconds": measurement.cpu_seconds,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "cells": len(puzzle.cells),
        "settings": measurement.settings,
        "fault": measurement.fault,
    }


def _csv_line(record: dict[str, object]) -> str:
    def cell(value: object) -> object:
        if isinstance(value, dict):
            value = " ".join(map("=".join, value.items()))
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
