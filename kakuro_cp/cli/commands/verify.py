"""The `verify` command."""

from functools import partial
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cells import Cell, Grid, cell_name
from kakuro_cp.checking.answers import parse_answers
from kakuro_cp.checking.verify import judge_answers
from kakuro_cp.cli import options
from kakuro_cp.cli.answers import answer_source, content_of
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.cpsat.encoding import Encoding, encoding_of
from kakuro_cp.formats.loading import file_bytes
from kakuro_cp.formats.text import MAX_BYTES
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.wording.words import counted


def verify(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The puzzle; - reads stdin.")],
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="Its digits; - reads stdin.")],
    strict: Annotated[
        bool,
        typer.Option("--strict", help="As a judge: exactly the contest's tokens, or status 1."),
    ] = False,
    encoding: options.Encoding = "tables",
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Judge an answer, whole or partly filled, or another solver's output."""
    job = partial(_verify, answer_source(source, answer), strict, encoding_of(encoding), time_limit)
    return Batch(expand_one(source), format, as_json).run("Verifying", job)


def _unread(answer: Source) -> bytes:
    content = answer.content if isinstance(answer.content, bytes) else file_bytes(answer.name)
    # A file over the size limit was not read to its end, and the part that was read might be a
    # right answer. An extra token makes sure that the strict check rejects the file.
    return content + b" ..." if len(content) > MAX_BYTES else content


def _verify(
    answer: Source,
    strict: bool,
    encoding: Encoding,
    time_limit: float | None,
    source: Source,
    puzzle: Puzzle,
) -> Report:
    grids: list[Grid] = []
    if strict:
        verdict = kakuro_cp.verify(puzzle, _unread(answer), strict=True)
    else:
        answers = parse_answers(content_of(answer), puzzle, answer.label, encoding=encoding)
        grids, verdict = answers.grids, judge_answers(puzzle, answers, Budget(time_limit))

    def entry(cell: Cell) -> str:
        row, col = cell
        return f"{cell_name(cell)} = {grids[0][row - 1][col - 1]}"

    empty = counted(verdict.empty, "empty cell")
    headlines = {
        "valid": "valid",
        "invalid": f"invalid, with {empty}" if verdict.empty else "invalid",
        "incomplete": f"incomplete: {empty}; every entry so far is part of a solution",
        "unknown": f"unknown: {empty}, and no rule is broken yet",
    }
    if verdict.answers == 0:
        headlines["valid"] = "valid: the solver is right that there is no solution"
        headlines["unknown"] = "unknown: the solver says that there is no solution"
    elif verdict.answers > 1 and verdict.all_solutions:
        headlines["valid"] = f"valid: all {verdict.answers} solutions"
    elif verdict.answers > 1:
        headlines["valid"] = f"valid: {verdict.answers} solutions, and there may be others"
    details = [*verdict.broken]
    details += [f"{entry(cell)} cannot be part of any solution" for cell in verdict.wrong]
    if verdict.incompatible:
        details.append(f"no solution has all of {', '.join(map(entry, verdict.incompatible))}")
    if not verdict.complete:
        details.append("the time limit was reached before the answer was fully judged")
    text = "\n  ".join([headlines[verdict.status], *details]) + "\n"
    return Report(verdict.status, text, records=[verdict.to_dict()])
