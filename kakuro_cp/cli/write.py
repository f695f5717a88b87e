"""The commands that rewrite a puzzle: `convert`, `export` and `render`."""

import sys
from pathlib import Path, PurePath
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Outcome, is_batch, run_batch
from kakuro_cp.cli.console import Activity, tell, terminal_width
from kakuro_cp.cli.output import PICTURE_SUFFIXES, PUZZLE_SUFFIXES, check_target, deliver, kind_of
from kakuro_cp.cli.solve import no_solution_messages
from kakuro_cp.cli.sources import Source, expand, load_one
from kakuro_cp.drawing.figures import require_matplotlib
from kakuro_cp.drawing.terminal import ASCII
from kakuro_cp.formats.table import FORMATS
from kakuro_cp.formats.writing import missing_frame, require_room
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.result import Result

Solved = Annotated[bool, typer.Option("--solved", help="Fill in a solution.")]

_MODEL_SUFFIXES = {
    **dict.fromkeys((".pb.txt", ".pbtxt", ".textproto", ".txtpb"), "pbtxt"),
    ".pb": "pb",
    ".mzn": "mzn",
}


def _solved(source: Source, puzzle: Puzzle, time_limit: float | None) -> tuple[Result, list[str]]:
    result = kakuro_cp.solve(puzzle, engine="dfs", time_limit=time_limit)
    if result.status == "unsolvable":
        return result, no_solution_messages(source, result, time_limit)
    return result, [] if result.solution else [f"{source.label}: no verdict within the time limit"]


def convert(
    source: options.OneSource = None,
    to: Annotated[
        str | None, options.choice("--to", FORMATS, "By default, by the suffix of -o, or contest.")
    ] = None,
    output: options.Output = None,
    solved: Solved = False,
    time_limit: options.TimeLimit = None,
    format: options.From = None,
) -> int:
    """Rewrite a puzzle in another format."""
    to = to or kind_of(output, PUZZLE_SUFFIXES, "contest")
    origin, puzzle = load_one(source, format)
    check_target(output, [origin.name])
    require_room(to, puzzle, solved)
    solution = None
    if solved:
        with Activity("Solving"):
            result, messages = _solved(origin, puzzle, time_limit)
        if (solution := result.solution) is None:
            tell("\n".join(messages))
            return status.of_verdict(result.status)
    if FORMATS[to].needs_frame and any(missing_frame(puzzle)):
        tell(origin.note(f"{to} needs a black top row and left column, so a frame was added"))
    deliver(kakuro_cp.convert(puzzle, to, solution=solution), output)
    return status.YES


def export(
    source: options.OneSource = None,
    to: Annotated[
        str | None,
        options.choice(
            "--to", ("text", "pbtxt", "pb", "mzn"), "By default, by the suffix of -o, or text."
        ),
    ] = None,
    output: options.Output = None,
    encoding: options.Encoding = "tables",
    format: options.From = None,
) -> int:
    """Write the CP-SAT model, for people or for other solvers."""
    origin, puzzle = load_one(source, format)
    check_target(output, [origin.name])
    with Activity("Exporting"):
        kind = to or kind_of(output, _MODEL_SUFFIXES, "text")
        content = kakuro_cp.export(puzzle, kind, encoding=encoding)
    deliver(content, output)
    return status.YES


def render(
    sources: options.Sources = None,
    output: options.Output = None,
    to: Annotated[
        str | None,
        options.choice(
            "--to", ("text", "svg", "png", "pdf"), "By default, by the suffix of -o, or text."
        ),
    ] = None,
    solved: Solved = False,
    answers: Annotated[
        bool | None,
        typer.Option(
            "--answers/--no-answers", help="Answers at the back of a PDF; the default for several."
        ),
    ] = None,
    paper: options.Paper = "a4",
    time_limit: options.TimeLimit = None,
    format: options.From = None,
) -> int:
    """Draw puzzles: in the terminal, or as SVG, PNG or PDF."""
    by_suffix = {**PICTURE_SUFFIXES, ".txt": "text"}
    kind = to or kind_of(output, by_suffix, None if output and output.suffix else "text")
    found = expand(sources)
    check_target(output, (source.name for source in found))
    if kind != "text":
        require_matplotlib()
    if answers is None:
        answers = kind == "pdf" and is_batch(found) and not solved
    loaded: list[tuple[Source, Puzzle]] = []
    results: list[Result] = []

    def gather(source: Source, puzzle: Puzzle) -> Outcome:
        loaded.append((source, puzzle))
        if not solved and not answers:
            return Outcome(status.YES, "read")
        result, messages = _solved(source, puzzle, time_limit)
        results.append(result)
        return Outcome(status.of_verdict(result.status), result.status, "", messages)

    worst = run_batch(
        "Reading", gather, found, format=format, as_json=False, summary=lambda _: None
    )
    if not loaded or (worst and solved and not is_batch(found)):
        return worst
    titles = [
        f"{number}. {PurePath(source.label).stem}" if kind == "pdf" else source.label
        for number, (source, _) in enumerate(loaded, 1)
    ]
    with Activity("Drawing"):
        content = kakuro_cp.render(
            results if solved else [puzzle for _, puzzle in loaded],
            kind,
            titles=titles if len(loaded) > 1 else (),
            answers=results if answers else (),
            paper=paper,
            width=terminal_width() if output is None else None,
        )
    deliver_picture(content, output)
    return worst


def deliver_picture(content: str | bytes, output: Path | None) -> None:
    if output is None and isinstance(content, str) and "utf" not in sys.stdout.encoding.lower():
        content = content.translate(ASCII)
    deliver(content, output)
