"""The `compare` command."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

import kakuro_cp
from kakuro_cp.cli import failures, options, status
from kakuro_cp.cli.batch import Batch, Report, json_line
from kakuro_cp.cli.console import show_line, tell
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.files import require_different
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.pictures import PictureFile
from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.cli.suffixes import JSON_SUFFIXES, kind_of
from kakuro_cp.comparing.compare import COMPARE_SECONDS, Race, Setup
from kakuro_cp.comparing.contenders import (
    CONTENDERS,
    DEFAULT_CONTENDERS,
    contenders_of,
    reference_among,
    split_names,
)
from kakuro_cp.comparing.measurements import Comparison, Measurement
from kakuro_cp.comparing.reporting.charts import plot_of
from kakuro_cp.comparing.reporting.columns import GROUPINGS, Compared
from kakuro_cp.comparing.reporting.records import CSV_HEADER, csv_line
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.dfs import PIECES
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.engines import CpSat
from kakuro_cp.wording import tabulate

EPILOG = """\b
Examples:
  kakuro-cp compare puzzle.txt --contenders all
  kakuro-cp compare puzzles/ --contenders cpsat:mine.py,cpsat:tables -o times.csv
  kakuro-cp compare puzzles/ --program ./a.out --shrink small.txt"""

_MARKUPS = {"markdown": tabulate.markdown, "latex": tabulate.latex}


def compare(
    context: typer.Context,
    sources: options.Sources = None,
    contenders: Annotated[
        list[str] | None,
        typer.Option(
            "--contenders",
            metavar="LIST",
            help=f"Comma-separated: {', '.join(CONTENDERS)}, or all. "
            "Also cpsat:FILE.py for your own encoding, minizinc:SOLVER and sat:COMMAND. "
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
    files: Annotated[
        bool, typer.Option("--files", help="Programs read input.txt and write output.txt.")
    ] = False,
    shrink: Annotated[
        Path | None,
        typer.Option("--shrink", metavar="FILE", help="Cut the first failure down to here."),
    ] = None,
    reference: Annotated[
        str | None,
        typer.Option("--reference", metavar="NAME", help="Draw every ratio to this contender."),
    ] = None,
    by: Annotated[str | None, options.choice("--by", GROUPINGS, "A row for each group.")] = None,
    table: Annotated[str | None, options.choice("--table", _MARKUPS, "A table to paste.")] = None,
    stats: Annotated[
        bool, typer.Option("--stats", help="Also show counters, settings and the machine.")
    ] = False,
    unique: Annotated[bool, typer.Option("--unique", help="Time the uniqueness proof.")] = False,
    repeat: Annotated[
        int | None,
        typer.Option(
            "--repeat",
            metavar="N",
            min=1,
            help="Runs each; medians are shown. By default 3, or more if the race is quick.",
        ),
    ] = None,
    time_limit: options.TimeLimit = COMPARE_SECONDS,
    workers: options.Workers = None,
    seed: options.Seed = 0,
    seeds: Annotated[
        int, typer.Option("--seeds", metavar="N", min=1, max=10_000, help="Try this many seeds.")
    ] = 1,
    plot: Annotated[
        Path | None, typer.Option("--plot", metavar="FILE", help="Draw plots: SVG, PNG or PDF.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Save every measurement: .csv, .jsonl."
        ),
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every measurement as CSV.")] = False,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Time engines side by side, and check that they agree."""
    if sum([as_csv, as_json, table is not None]) > 1:
        raise OptionError("choose one of --json, --csv and --table")
    names = split_names(",".join(contenders or DEFAULT_CONTENDERS))
    names += [f"program:{command}" for command in programs or ()]
    setup = Setup(repeat, unique, time_limit, workers, seed, seeds)
    race = Race(contenders_of(names, CpSat(workers=workers), files), setup)
    if reference is not None:
        reference = reference_among(list(race.contenders), reference)
    entries = race.entries.values()
    are_ours = all(each.time_kind == "engine" for each in entries)
    note_idle_options(
        context,
        {
            Need.CPSAT: any(each.family == "cpsat" for each in entries),
            Need.PROGRAM: any(each.family == "program" for each in entries),
            Need.SEVERAL_WORKERS: not unique,
            Need.SEED: are_ours and not any("random_seed" in each.settings for each in entries),
        },
    )
    batch = Batch(expand(sources), format, as_json)
    inputs = [*batch.names, *(name for each in race.contenders.values() for name in each.inputs())]
    plot_file = PictureFile(plot, inputs) if plot else None
    shrunk_file = failures.ShrunkFile(shrink, inputs) if shrink else None
    data_kind = output and kind_of(output, {".csv": "csv", **JSON_SUFFIXES}, None)
    data_file = Destination(output, inputs)
    require_different({"--plot": plot, "--shrink": shrink, "-o": output})
    log = _Log(race, len(batch.sources), by == "grade", as_csv)
    if as_csv:
        show_line(CSV_HEADER)
    # A raced program runs in its own process group, so it would outlive us if a signal ended us
    # without any cleanup.
    with nullcontext() if are_ours else termination_raised(as_interrupt=True):
        try:
            worst = batch.run("Comparing", log.measure, summary=None, uses_dfs=False)
        except KeyboardInterrupt:
            tell(f"Interrupted after {len(log.puzzles)} of {len(batch.sources)} puzzles.")
            worst, shrunk_file = status.INTERRUPTED, None
        if not log.puzzles:
            return worst
        if data_kind:
            data_file.write(log.data(as_csv=data_kind == "csv"))
        for message in log.faults():
            tell(message)
        if shrunk_file:
            log.shrink_first_failure(shrunk_file)
    report = CompareReport(log.puzzles, setup, by, stats, reference)
    if table:
        show_line("\n".join(_MARKUPS[table](report.table(with_intervals=True))))
    if table or as_json or as_csv:
        tell(report.text(with_table=False))
    else:
        show_line(report.text())
    if plot_file:
        picture = plot_of(log.puzzles, by, time_limit, plot_file.kind, reference)
        plot_file.destination.write(picture)
    return worst


class _Failure(NamedTuple):
    source: Source
    puzzle: Puzzle
    measurement: Measurement


class _Log:
    """Compares on one puzzle at a time, and keeps the measurements and the failures."""

    def __init__(self, race: Race, total: int, is_graded: bool, prints_csv: bool) -> None:
        self._race, self._is_graded, self._prints_csv = race, is_graded, prints_csv
        self._total = total
        self.puzzles: list[Compared] = []
        self._records: list[tuple[Source, Measurement]] = []
        # By contender and symptom, so that a fault which repeats is said once.
        self._failures: dict[tuple[str, str], list[_Failure]] = {}

    def measure(self, source: Source, puzzle: Puzzle) -> Report:
        comparison = self._race.run(puzzle, puzzles=self._total)
        grade = (
            kakuro_cp.grade(puzzle, time_limit=DEFAULT_SECONDS).grade if self._is_graded else None
        )
        self.puzzles.append(Compared(source.name, source.label, grade or "ungraded", comparison))
        self._records += [(source, each) for each in comparison.measurements]
        failed = {(m.contender, m.symptom): m for m in comparison.measurements if m.symptom}
        for kind, each in failed.items():
            self._failures.setdefault(kind, []).append(_Failure(source, puzzle, each))
        records = [each.to_dict() for each in comparison.measurements]
        lines = (csv_line(source.reference, each) for each in records if self._prints_csv)
        return Report("compared", "".join(lines), records=records, status=_status(comparison))

    def data(self, as_csv: bool) -> str:
        if not as_csv:
            return "".join(json_line(source, each.to_dict()) for source, each in self._records)
        lines = (csv_line(source.reference, each.to_dict()) for source, each in self._records)
        return "".join([CSV_HEADER, "\n", *lines])

    def faults(self) -> Iterator[str]:
        """Yield each kind of fault at its first puzzle, and a contender's first with its output."""
        shown = set()
        for (name, _), alike in self._failures.items():
            source, puzzle, first = alike[0]
            opening = "error: " if first.status == "wrong" else ""
            yield f"{opening}{source.label}: {name} {first.fault}"
            if len(alike) > 1:
                yield f"  It did so on {len(alike)} of {len(self.puzzles)} puzzles."
            if first.output is not None and first.status != "unknown" and name not in shown:
                shown.add(name)
                yield from failures.beside_a_right_answer(first.output, puzzle)

    def shrink_first_failure(self, file: failures.ShrunkFile) -> None:
        firsts = (alike[0] for alike in self._failures.values())
        if not (failure := next((f for f in firsts if f.measurement.output is not None), None)):
            tell("note: no contender failed, so there is nothing to shrink")
            file.destination.close()
            return
        name, setup = failure.measurement.contender, self._race.setup
        run = partial(
            self._race.contenders[name].run, seed=failure.measurement.seed, goal=setup.goal
        )
        file.shrink_and_save(name, run, failure.puzzle, setup.time_limit)


def _status(comparison: Comparison) -> int:
    if comparison.disagreement:
        return status.DISAGREEMENT
    has_failed = any(
        each.status == "crashed" or (each.family == "program" and each.status == "unknown")
        for each in comparison.measurements
    )
    is_decided = any(each.decided for each in comparison.measurements)
    return status.YES if is_decided and not has_failed else status.NO_VERDICT
