"""The `compare` command."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import failures, options, status
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import note_if, show_line, tell
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.pictures import PictureFile
from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.comparing.compare import COMPARE_SECONDS, Comparison, prepared
from kakuro_cp.comparing.contenders import CONTENDERS, DEFAULT_CONTENDERS, PROGRAM
from kakuro_cp.comparing.program import Program
from kakuro_cp.comparing.reporting.columns import GROUPINGS, Compared
from kakuro_cp.comparing.reporting.method import Setup
from kakuro_cp.comparing.reporting.plot import plot_of
from kakuro_cp.comparing.reporting.records import CSV_COLUMNS, csv_line, record_of
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.dfs import PIECES
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording import tabulate

_MARKUPS = {"markdown": tabulate.markdown, "latex": tabulate.latex}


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
    files: Annotated[
        bool, typer.Option("--files", help="Programs read input.txt and write output.txt.")
    ] = False,
    shrink: Annotated[
        Path | None,
        typer.Option(
            "--shrink", metavar="FILE", help="Cut a program's first failure down to here."
        ),
    ] = None,
    by: Annotated[str | None, options.choice("--by", GROUPINGS, "A row for each group.")] = None,
    table: Annotated[str | None, options.choice("--table", _MARKUPS, "A table to paste.")] = None,
    stats: Annotated[
        bool, typer.Option("--stats", help="Also show counters, settings and the machine.")
    ] = False,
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
    if sum([as_csv, as_json, table is not None]) > 1:
        raise OptionError("choose one of --json, --csv and --table")
    listed = ",".join(contenders or DEFAULT_CONTENDERS).replace(",", " ").split()
    started = perf_counter()
    names = prepared([*listed, *(PROGRAM + command for command in programs or ())], unique)
    setup = Setup(perf_counter() - started, repeat, unique, time_limit, workers, seed, seeds)
    has_programs = any(name.startswith(PROGRAM) for name in names)
    _note_unused_settings(names, setup)
    note_if((files or shrink) and not has_programs, "--files and --shrink need a --program")
    batch = Batch(expand(sources), format, as_json)
    plot_file = PictureFile(plot, batch.names) if plot else None
    shrunk_file = Destination(shrink, batch.names) if shrink and has_programs else None
    race = _Race(names, setup, files, by == "grade")
    if as_csv:
        show_line(",".join(CSV_COLUMNS))
    # A raced program runs in its own process group, so it would outlive us if a signal ended us
    # without any cleanup.
    with termination_raised(as_interrupt=True) if has_programs else nullcontext():
        try:
            worst = batch.run("Comparing", partial(race.measure, as_csv), summary=None)
        except KeyboardInterrupt:
            tell(f"Interrupted after {len(batch.kept)} of {len(batch.sources)} puzzles.")
            worst, shrunk_file = status.INTERRUPTED, None
        if shrunk_file:
            race.shrink_first_failure(shrunk_file)
    if not batch.kept:
        return worst
    report = CompareReport(batch.kept, setup, by, stats)
    if table:
        show_line("\n".join(_MARKUPS[table](report.table())))
    if table or as_json or as_csv:
        tell(report.ending())
    else:
        show_line(report.text())
    if plot_file:
        plot_file.destination.write(plot_of(batch.kept, by, time_limit, plot_file.kind))
    return worst


def _note_unused_settings(names: tuple[str, ...], setup: Setup) -> None:
    has_cpsat = any(name.startswith("cpsat") for name in names)
    note_if(setup.workers and not has_cpsat, "--workers has no effect without CP-SAT")
    note_if(
        setup.workers and setup.unique, "--workers has no effect with --unique, which needs one"
    )
    note_if(
        setup.seeds > 1 and any("random_seed=" in name for name in names),
        "--seeds has no effect on a contender that sets random_seed",
    )


class _Race:
    """Compares on one puzzle at a time, and remembers each contender's first failure.

    Only that failure is shown in full, and it is the one that `--shrink` cuts down.
    """

    def __init__(self, names: tuple[str, ...], setup: Setup, files: bool, is_graded: bool) -> None:
        self._names, self._setup, self._files, self._is_graded = names, setup, files, is_graded
        self._first_failures: dict[str, Puzzle] = {}

    def measure(self, as_csv: bool, source: Source, puzzle: Puzzle) -> Report:
        setup = self._setup
        comparison = kakuro_cp.compare(puzzle, self._names, files=self._files, **setup.arguments())
        grade = (
            kakuro_cp.grade(puzzle, time_limit=DEFAULT_SECONDS).grade if self._is_graded else None
        )
        size = puzzle.rows, puzzle.cols, len(puzzle.cells)
        records = [record_of(each, comparison, puzzle) for each in comparison.measurements]
        outputs = [each.output for each in comparison.measurements]
        return Report(
            "compared",
            text="".join(csv_line({"source": source.name} | each) for each in records if as_csv),
            records=[
                each | {"setup": setup.fields(), "output": output}
                for each, output in zip(records, outputs, strict=True)
            ],
            messages=[*_faults(source, comparison), *self._new_failures(comparison, puzzle)],
            status=_status(comparison),
            kept=Compared(source.name, source.label, *size, grade or "ungraded", comparison),
        )

    def shrink_first_failure(self, destination: Destination) -> None:
        if not self._first_failures:
            tell("note: no program failed, so there is nothing to shrink")
            destination.close()
            return
        name, puzzle = next(iter(self._first_failures.items()))
        program = Program(name.removeprefix(PROGRAM), self._files)
        failures.shrink_and_save(program, puzzle, self._setup.time_limit, destination)

    def _new_failures(self, comparison: Comparison, puzzle: Puzzle) -> list[str]:
        lines = []
        for each in comparison.measurements:
            has_failed = each.output is not None
            if has_failed and each.contender not in self._first_failures:
                self._first_failures[each.contender] = puzzle
                if each.status != "unknown":
                    lines += failures.beside_a_right_answer(each.output, puzzle)
        return lines


def _faults(source: Source, comparison: Comparison) -> list[str]:
    measurements = comparison.measurements
    failed = [each for each in measurements if each.fault and each.status != "wrong"]
    faults = (
        f"{source.label}: {each.contender} {each.fault}" for each in failed if not each.decided
    )
    messages = list(dict.fromkeys(faults))
    if comparison.disagreement:
        is_wrong = any(each.status == "wrong" for each in measurements)
        opening = "" if is_wrong else "the engines disagree: "
        messages.append(f"error: {source.label}: {opening}{comparison.disagreement}")
    return messages


def _status(comparison: Comparison) -> int:
    if comparison.disagreement:
        return status.DISAGREEMENT
    has_crashed = any(each.status == "crashed" for each in comparison.measurements)
    is_decided = any(each.decided for each in comparison.measurements)
    return status.YES if is_decided and not has_crashed else status.NO_VERDICT
