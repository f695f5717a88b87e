"""The `verify` command."""

from functools import partial
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cells import Cell, Grid, cell_name
from kakuro_cp.checking.answers import parse_answers
from kakuro_cp.checking.verify import Verdict, judge_answers
from kakuro_cp.cli import options
from kakuro_cp.cli.answers import answer_sources, content_of, load_solutions
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.cpsat.encoding import Encoding, encoding_of
from kakuro_cp.errors import InputError, OptionError
from kakuro_cp.formats.loading import file_bytes
from kakuro_cp.formats.text import MAX_BYTES
from kakuro_cp.limits.budget import DEFAULT_SECONDS, Budget
from kakuro_cp.puzzle import Puzzle, grid_of, without_givens
from kakuro_cp.wording.words import counted


def verify(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="The puzzle; - reads stdin.")],
    answer: Annotated[
        str | None,
        typer.Argument(
            metavar="ANSWER", help="Its digits; - reads stdin. By default, those typed into SOURCE."
        ),
    ] = None,
    strict: Annotated[
        bool,
        typer.Option("--strict", help="As a judge: exactly the contest's tokens, or status 1."),
    ] = False,
    encoding: options.Encoding = "tables",
    exclude: Annotated[
        list[str] | None,
        typer.Option(
            "--exclude", metavar="ANSWER", help="A solution that the export ruled out; repeatable."
        ),
    ] = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Judge an answer, whole or partly filled, or another solver's output."""
    if strict and exclude:
        raise OptionError("choose one of --strict and --exclude")
    if answer is None:
        if strict or exclude:
            raise OptionError("--strict and --exclude judge an ANSWER; name one after the puzzle")
        job = partial(_verify_alone, time_limit)
        return Batch(expand_one(source), format, as_json).run("Verifying", job)
    given, *excluded = answer_sources(source, [answer, *(exclude or ())])
    job = partial(_verify, given, excluded, strict, encoding_of(encoding), time_limit)
    return Batch(expand_one(source), format, as_json).run("Verifying", job)


def _unread(answer: Source) -> bytes:
    content = answer.content if isinstance(answer.content, bytes) else file_bytes(answer.name)
    # A file over the size limit was not read to its end, and the part that was read might be a
    # right answer. An extra token makes sure that the strict check rejects the file.
    return content + b" ..." if len(content) > MAX_BYTES else content


def _verify_alone(time_limit: float | None, source: Source, puzzle: Puzzle) -> Report:
    """Judge the digits in the puzzle's own file. Any of them may be wrong, so none is a given."""
    digits = [puzzle.entries.get(*pair) for pair in zip(puzzle.cells, puzzle.givens, strict=True)]
    if not any(digits):
        cause = "no digits are typed into this grid; name an answer after it, or use `solve`"
        raise InputError(cause, source=source.label)
    grid = grid_of(puzzle, digits)
    return _report(kakuro_cp.verify(without_givens(puzzle), grid, time_limit=time_limit), [grid])


def _verify(
    answer: Source,
    excluded: list[Source],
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
        grids, exclude = answers.grids, load_solutions(excluded, puzzle, encoding)
        verdict = judge_answers(puzzle, answers, Budget(time_limit), exclude)
    return _report(verdict, grids, "other " if excluded else "")


def _report(verdict: Verdict, grids: list[Grid], other: str = "") -> Report:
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
        claim = f"there is no {other}solution"
        headlines["valid"] = f"valid: the solver is right that {claim}"
        headlines["unknown"] = f"unknown: the solver says that {claim}"
    elif verdict.answers > 1 and verdict.all_solutions:
        headlines["valid"] = f"valid: all {verdict.answers} {other}solutions"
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
