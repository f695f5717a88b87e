"""The commands for players and judges: `verify`, `hint`, `grade` and `combos`."""

import json
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Outcome, is_batch, json_line, run_batch, show_line
from kakuro_cp.cli.console import counted, show, tell
from kakuro_cp.cli.sources import STDIN, Source, expand, expand_one, read_stdin
from kakuro_cp.drawing.picture import printable
from kakuro_cp.errors import OptionError
from kakuro_cp.puzzle import Cell, Grid, Puzzle, cell_name
from kakuro_cp.rules import sum_range

if TYPE_CHECKING:
    from kakuro_cp.hinting import Step


def verify(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The puzzle; - reads stdin.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="Its digits; - reads stdin.")],
    time_limit: options.TimeLimit = 30.0,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Judge an answer, whole or partly filled, naming each broken run."""
    job = partial(_verify_one, _answer_source(source, answer), time_limit, as_json)
    return run_batch("Verifying", job, expand_one(source), format=format, as_json=as_json)


def _answer_source(source: str | None, answer: str) -> Source:
    if answer != STDIN:
        return Source(answer)
    if source in (None, STDIN):
        raise OptionError("the puzzle and the answer cannot both come from standard input")
    return Source(STDIN, content=read_stdin())


def _load_answer(answer: Source, puzzle: Puzzle) -> Grid:
    if answer.content is None:
        return kakuro_cp.load_answer(answer.name, puzzle)
    return kakuro_cp.parse_answer(answer.content, puzzle, source=answer.label)


def _cells(cells: tuple[Cell, ...]) -> list[dict[str, int]]:
    return [{"row": row, "col": col} for row, col in cells]


def _verify_one(
    answer: Source, time_limit: float | None, as_json: bool, source: Source, puzzle: Puzzle
) -> Outcome:
    grid = _load_answer(answer, puzzle)
    verdict = kakuro_cp.verify(puzzle, grid, time_limit=time_limit)

    def entry(cell: Cell) -> str:
        return f"{cell_name(cell)} = {grid[cell[0] - 1][cell[1] - 1]}"

    empty = counted(verdict.empty, "empty cell")
    headlines = {
        "valid": "valid",
        "invalid": f"invalid, with {empty}" if verdict.empty else "invalid",
        "incomplete": f"incomplete: {empty}; every entry so far is part of a solution",
        "unknown": f"unknown: {empty}, and no rule is broken yet",
    }
    details = [*verdict.broken]
    details += [f"{entry(cell)} cannot be part of any solution" for cell in verdict.wrong]
    if verdict.incompatible:
        details.append(f"no solution has all of {', '.join(map(entry, verdict.incompatible))}")
    if not verdict.complete:
        details.append("the time limit was reached before every entry was judged")
    output = "\n  ".join([headlines[verdict.status], *details]) + "\n"
    if as_json:
        cells = {"wrong": _cells(verdict.wrong), "incompatible": _cells(verdict.incompatible)}
        output = json_line(source, asdict(verdict) | cells)
    return Outcome(status.of_verdict(verdict.status), verdict.status, output)


def hint(
    source: options.OneSource = None,
    progress: Annotated[
        str | None, typer.Option("--progress", metavar="ANSWER", help="Your digits so far.")
    ] = None,
    all_steps: Annotated[bool, typer.Option("--all", help="Walk through to the end.")] = False,
    time_limit: options.TimeLimit = 30.0,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Explain the easiest next placement."""
    answer = None if progress is None else _answer_source(source, progress)
    job = partial(_hint_one, answer, all_steps, time_limit, as_json)
    return run_batch("Thinking", job, expand_one(source), format=format, as_json=as_json)


def _hint_one(
    answer: Source | None,
    all_steps: bool,
    time_limit: float | None,
    as_json: bool,
    source: Source,
    puzzle: Puzzle,
) -> Outcome:
    progress = None if answer is None else _load_answer(answer, puzzle)
    found = kakuro_cp.hint(puzzle, progress, all_steps=all_steps, time_limit=time_limit)
    if as_json:
        steps = list(map(_step_fields, found.steps))
        fields = {"status": found.status, "steps": steps, "message": found.message}
        output = json_line(source, fields | {"wrong": _cells(found.wrong)})
    else:
        lines = [*(step.text for step in found.steps), found.message]
        output = "".join(f"{line}\n" for line in lines if line)
    return Outcome(status.of_verdict(found.status), found.status, output)


def _step_fields(step: "Step") -> dict[str, object]:
    eliminations = [
        {
            "technique": each.technique,
            "removed": [{"row": r, "col": c, "digits": digits} for (r, c), digits in each.removed],
            "text": each.text,
        }
        for each in step.eliminations
    ]
    return asdict(step) | {"eliminations": eliminations}


def grade(
    sources: options.Sources = None,
    time_limit: options.TimeLimit = 30.0,
    jobs: options.Jobs = 1,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Grade a puzzle by the hardest technique that it needs."""
    found = expand(sources)
    job = partial(_grade_one, time_limit, as_json, is_batch(found))
    return run_batch(
        "Grading", job, found, format=format, as_json=as_json, processes=jobs, summary=show_line
    )


def _grade_one(
    time_limit: float | None, as_json: bool, many: bool, source: Source, puzzle: Puzzle
) -> Outcome:
    graded = kakuro_cp.grade(puzzle, time_limit=time_limit)
    headline = f"{graded.grade}, score {graded.score:.2f}" if graded.grade else "no grade"
    headline += f": {graded.reason}" if graded.reason else ""
    if as_json:
        output = json_line(source, asdict(graded) | {"techniques": dict(graded.techniques)})
    elif many:
        hardest = "".join(f" (hardest: {name})" for name, _ in graded.techniques[-1:])
        output = f"{printable(source.label)}: {headline}{hardest}\n"
    else:
        uses = (f"  {name:<18}{count:>5}" for name, count in graded.techniques)
        output = "\n".join([headline, *uses, ""])
    return Outcome(status.of_verdict(graded.status), graded.grade or "ungraded", output)


def combos(
    total: Annotated[int, typer.Argument(metavar="SUM", min=1, help="The clue.")],
    length: Annotated[int, typer.Argument(metavar="LENGTH", min=1, max=9, help="Its cells.")],
    including: Annotated[
        list[str] | None, typer.Option("--with", metavar="DIGITS", help="Digits it must have.")
    ] = None,
    excluding: Annotated[
        list[str] | None, typer.Option("--without", metavar="DIGITS", help="Digits it must lack.")
    ] = None,
    as_json: options.Json = False,
) -> int:
    """List the digit sets for a clue."""
    sets = kakuro_cp.combos(
        total, length, including=_digits(including), excluding=_digits(excluding)
    )
    if as_json:
        show_line(json.dumps({"source": None, "sum": total, "length": length, "sets": sets}))
    else:
        show("".join("+".join(map(str, digits)) + "\n" for digits in sets))
    if not sets:
        sums = sum_range(length)
        span = f": {counted(length, 'cell')} can make {sums[0]} to {sums[-1]}"
        tell("no digit set fits" + ("" if total in sums else span))
    return status.YES if sets else status.NO


def _digits(values: list[str] | None) -> tuple[int, ...]:
    text = "".join(values or []).replace(",", "").replace(" ", "")
    if not set(text) <= set("123456789"):
        raise OptionError(f"expected digits from 1 to 9, as in 9 or 1,2, not {text!r}")
    return tuple(map(int, text))
