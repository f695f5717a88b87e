"""The `solve` command."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, cast

import typer

from kakuro_cp.cli import options
from kakuro_cp.cli.agreement import agreement, batch_agreement
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import log_line, note_if, tell
from kakuro_cp.cli.destination import Destination, names_a_folder
from kakuro_cp.cli.files import require_different
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.results import SEVERAL, why_unsolved
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.cli.suffixes import JSON_SUFFIXES, kind_of
from kakuro_cp.cli.traces import TraceFile
from kakuro_cp.cpsat.encoding import encoding_of
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.engines import EngineChoice, SearchName, chosen_engine, new_cpsat, new_dfs
from kakuro_cp.solving.result import Result
from kakuro_cp.solving.solve import Plan, carry_out
from kakuro_cp.wording.escaping import printable
from kakuro_cp.wording.words import duration

EPILOG = options.HOW_TO_TYPE
# A smaller share of the total is lost in its rounding.
_LEAST_SHARE_SHOWN = 0.001


def solve(
    context: typer.Context,
    sources: options.Sources = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", metavar="PATH", help="A file, or a folder for one each."),
    ] = None,
    engine: options.Engine = "auto",
    cross_check: Annotated[
        bool, typer.Option("--cross-check", help="Run both engines; they must agree.")
    ] = False,
    smallest: Annotated[
        bool, typer.Option("--smallest", help="Find the first solution in reading order.")
    ] = False,
    encoding: options.Encoding = "tables",
    search: options.Search = "adaptive",
    time_limit: options.TimeLimit = None,
    workers: options.Workers = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    stats: Annotated[bool, typer.Option("--stats", help="Show model size and counters.")] = False,
    log: Annotated[
        bool, typer.Option("--log", help="Show CP-SAT's log, or the DFS's steps.")
    ] = False,
    trace: Annotated[
        Path | None,
        typer.Option("--trace", metavar="FILE", help="Record the DFS's search: .html or .jsonl."),
    ] = None,
    param: Annotated[
        list[str] | None,
        typer.Option("--param", metavar="NAME=VALUE", help="Set a CP-SAT parameter; repeatable."),
    ] = None,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Print a solution, found by CP-SAT, the DFS or both."""
    params = dict(map(_parameter, param or []))
    cpsat = new_cpsat(None, encoding_of(encoding), params, workers, seed)
    dfs = new_dfs(cast(SearchName, search), seed)
    chosen = chosen_engine(cast(EngineChoice, engine), cpsat, dfs, cross_check, bool(trace))
    uses_cpsat, uses_dfs = chosen != "dfs" or cross_check, chosen != "cpsat" or cross_check
    note_idle_options(context, {Need.CPSAT: uses_cpsat, Need.DFS: uses_dfs})
    note_if(smallest and search == "shuffled", "--smallest sets the shuffle aside")
    puzzles = expand(sources)
    inputs = [*{each.name for each in puzzles}, *options.encoding_files(encoding)]
    destination = Destination(output, inputs, names_a_folder(output))
    kind = kind_of(destination.file, JSON_SUFFIXES | {".csv": "csv"}, "text")
    note_if(kind == "json" and not as_json, f"{output} gets JSON, as its suffix asks")
    batch = Batch(puzzles, format, as_json or kind == "json")
    if log:
        # The logs of several processes would be mixed up, so that happens only on request.
        jobs = 1 if jobs is None else jobs
        cpsat = replace(cpsat, log=partial(log_line, destination.is_standard_output and jobs == 1))
    require_different({"--trace": trace, "-o": destination.file})
    plan, traced = (
        Plan(chosen, cpsat, dfs, smallest, cross_check),
        _trace_file(trace, batch, inputs),
    )
    job = partial(_solve, plan, time_limit, traced, stats, not batch.is_many, kind == "csv")
    worst = batch.run("Solving", job, processes=jobs, destination=destination, uses_dfs=uses_dfs)
    if batch.kept and batch.is_many:
        tell(batch_agreement(batch.kept))
    return worst


def _trace_file(path: Path | None, batch: Batch, inputs: list[str]) -> TraceFile | None:
    if path is None:
        return None
    if batch.is_many:
        raise OptionError("--trace records one search; name one puzzle")
    return TraceFile(path, inputs)


def _parameter(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not equals:
        raise OptionError(f"--param takes NAME=VALUE, not {text!r}")
    return name.strip(), value.strip()


def _solve(
    plan: Plan,
    time_limit: float | None,
    trace: TraceFile | None,
    stats: bool,
    is_alone: bool,
    as_csv: bool,
    source: Source,
    puzzle: Puzzle,
) -> Report:
    solver = partial(trace.solve, source) if trace else carry_out
    result = solver(plan, puzzle, time_limit)
    messages = [source.note(note) for note in result.notes]
    messages += why_unsolved(source, result, time_limit)
    if is_alone and result.cross_check:
        messages += filter(None, [agreement(result.cross_check, plan.smallest)])
    if result.unique is False:
        messages.append(source.note(SEVERAL))
    if stats:
        messages.append(_stats_text(source, result))
    text = answer_text(result.solution) + "\n" if result.solution else ""
    if as_csv:
        text = text.replace(" ", ",")
    missing = "no solution\n" if result.status == "unsolvable" else "no verdict\n"
    return Report(
        result.status,
        text,
        brief=f"# {printable(source.label)}\n{text or missing}\n",
        records=[result.to_dict()],
        messages=messages,
        kept=result.cross_check,
        remark="with several solutions" if result.unique is False else "",
    )


def _stats_text(source: Source, result: Result) -> str:
    stats, puzzle = result.stats, result.puzzle

    def counts(*names: str) -> str:
        known = [name for name in names if getattr(stats, name) is not None]
        return ", ".join(f"{getattr(stats, name)} {name.replace('_', ' ')}" for name in known)

    size = f"{puzzle.rows}x{puzzle.cols}"
    used = {"num_workers": stats.workers, "search_branching": stats.branching}
    rows = {
        "puzzle": f"{size}, {len(puzzle.cells)} cells, {len(puzzle.runs)} runs",
        "model": counts("variables", "constraints", "table_rows"),
        "presolved": counts("integers", "booleans").replace("booleans", "Booleans"),
        "parameters": ", ".join(
            f"{name}={value}" for name, value in used.items() if value is not None
        ),
        "search": counts("nodes", "branches", "conflicts", "restarts"),
        "time": _time_text(result),
    }
    lines = [f"  {name:<12}{text}" for name, text in rows.items() if text]
    return "\n".join([f"{source.label}: {result.status} by {result.engine}", *lines])


def _time_text(result: Result) -> str:
    stats = result.stats
    parts = {"build": stats.build_seconds, "search": stats.search_seconds}
    if (rest := stats.seconds - sum(parts.values())) > _LEAST_SHARE_SHOWN * stats.seconds:
        other = "CP-SAT's turn" if result.engine == "dfs" else "set-up and any first try"
        parts["the cross-check" if result.cross_check else other] = rest
    listed = ", ".join(f"{name} {duration(seconds)}" for name, seconds in parts.items())
    return f"{duration(stats.seconds)}: {listed}"
