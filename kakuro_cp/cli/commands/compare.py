"""The `compare` command."""

from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import failures, options, status
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import note_if, show_line, tell
from kakuro_cp.cli.files import require_different
from kakuro_cp.cli.pictures import PictureFile
from kakuro_cp.cli.signals import termination_raised
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.comparing.compare import COMPARE_SECONDS, warm_up
from kakuro_cp.comparing.contenders import (
    CONTENDERS,
    DEFAULT_CONTENDERS,
    PROGRAM,
    contenders_of,
    split_names,
    time_kind,
)
from kakuro_cp.comparing.measurements import Comparison
from kakuro_cp.comparing.reporting.columns import GROUPINGS, Compared
from kakuro_cp.comparing.reporting.method import Setup
from kakuro_cp.comparing.reporting.plot import plot_of
from kakuro_cp.comparing.reporting.records import CSV_COLUMNS, csv_line
from kakuro_cp.comparing.reporting.report import CompareReport
from kakuro_cp.comparing.trial import Contender
from kakuro_cp.dfs import PIECES
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Settings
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
    names = split_names(",".join(contenders or DEFAULT_CONTENDERS))
    names += [PROGRAM + command for command in programs or ()]
    racing = contenders_of(names, Settings(workers=workers), files)
    warm_up(racing, unique)
    setup = Setup(repeat, unique, time_limit, workers, seed, seeds)
    has_programs = any(name.startswith(PROGRAM) for name in names)
    _note_unused_settings(list(racing), setup)
    note_if(files and not has_programs, "--files has no effect without a --program")
    batch = Batch(expand(sources), format, as_json)
    inputs = [*batch.names, *(name for each in racing.values() for name in each.inputs())]
    plot_file = PictureFile(plot, inputs) if plot else None
    shrunk_file = failures.ShrunkFile(shrink, inputs) if shrink else None
    require_different({"--plot": plot, "--shrink": shrink})
    race = _Race(racing, setup, files, by == "grade")
    if as_csv:
        show_line(",".join(CSV_COLUMNS))
    # A raced program runs in its own process group, so it would outlive us if a signal ended us
    # without any cleanup.
    with termination_raised(as_interrupt=True) if any(map(time_kind, names)) else nullcontext():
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


def _note_unused_settings(names: list[str], setup: Setup) -> None:
    has_cpsat = any(name.startswith("cpsat") for name in names)
    note_if(setup.workers and not has_cpsat, "--workers has no effect without CP-SAT")
    note_if(
        setup.workers and setup.unique, "--workers has no effect with --unique, which needs one"
    )
    note_if(
        setup.seeds > 1 and any("random_seed=" in name for name in names),
        "--seeds has no effect on a contender that sets random_seed",
    )
    note_if(
        (setup.seed or setup.seeds > 1) and any(map(time_kind, names)),
        "other solvers and programs are given no seed, so only our own engines vary with it",
    )


class _Race:
    """Compares on one puzzle at a time, and remembers each contender's first failure.

    Only that failure is shown in full, and it is the one that `--shrink` cuts down.
    """

    def __init__(
        self, racing: dict[str, Contender], setup: Setup, files: bool, is_graded: bool
    ) -> None:
        self._racing, self._setup, self._files, self._is_graded = racing, setup, files, is_graded
        self._first_failures: dict[str, tuple[Puzzle, int]] = {}

    def measure(self, as_csv: bool, source: Source, puzzle: Puzzle) -> Report:
        names, arguments = list(self._racing), self._setup._asdict()
        comparison = kakuro_cp.compare(puzzle, names, files=self._files, **arguments)
        grade = (
            kakuro_cp.grade(puzzle, time_limit=DEFAULT_SECONDS).grade if self._is_graded else None
        )
        size = puzzle.rows, puzzle.cols, len(puzzle.cells)
        records = [each.to_dict() for each in comparison.measurements]
        return Report(
            "compared",
            text="".join(
                csv_line({"source": source.reference} | each) for each in records if as_csv
            ),
            records=records,
            messages=list(self._faults(source, comparison, puzzle)),
            status=_status(comparison),
            is_unsolvable=any(each.status == "unsolvable" for each in comparison.measurements),
            kept=Compared(source.name, source.label, *size, grade or "ungraded", comparison),
        )

    def shrink_first_failure(self, file: failures.ShrunkFile) -> None:
        if not self._first_failures:
            tell("note: no contender failed, so there is nothing to shrink")
            file.destination.close()
            return
        name, (puzzle, seed) = next(iter(self._first_failures.items()))
        run = partial(self._racing[name].run, seed=seed, unique=self._setup.unique)
        file.shrink_and_save(name, run, puzzle, self._setup.time_limit)

    def _faults(self, source: Source, comparison: Comparison, puzzle: Puzzle) -> Iterator[str]:
        """Yield a line for each fault. A contender's first fault is followed by its output."""
        failed = {(each.contender, each.fault): each for each in comparison.measurements}
        unexplained = comparison.disagreement or ""
        for (name, fault), each in failed.items():
            if fault is None:
                continue
            opening = "error: " if each.decided or each.status == "wrong" else ""
            yield f"{opening}{source.label}: {name} {fault}"
            unexplained = unexplained.replace(f"{name} {fault}", "")
            if each.output is not None and name not in self._first_failures:
                self._first_failures[name] = puzzle, each.seed
                if each.status != "unknown":
                    yield from failures.beside_a_right_answer(each.output, puzzle)
        if claims := unexplained.strip("; "):
            yield f"error: {source.label}: the engines disagree: {claims}"


def _status(comparison: Comparison) -> int:
    if comparison.disagreement:
        return status.DISAGREEMENT
    has_crashed = any(each.status == "crashed" for each in comparison.measurements)
    is_decided = any(each.decided for each in comparison.measurements)
    return status.YES if is_decided and not has_crashed else status.NO_VERDICT
