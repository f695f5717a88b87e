"""The `tighten` command."""

from typing import Annotated

import kakuro_cp
from kakuro_cp.cells import Grid
from kakuro_cp.cli import options
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import note_if
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.sources import Source, expand_one
from kakuro_cp.cli.suffixes import PUZZLE_SUFFIXES, holds_json, kind_of
from kakuro_cp.formats import loading
from kakuro_cp.formats.registry import WRITABLE
from kakuro_cp.generator.tighten import Tightened
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle, answer_digits, entered_grid, grid_of
from kakuro_cp.wording.words import counted

EPILOG = """\b
A draft is a puzzle with several solutions, or your digits with # for black:
  # # # #
  # 1 2 #
  # 3 4 1
  # # 1 2

Digits alone need --from filled, as in: kakuro-cp tighten draft.txt --from filled"""


def tighten(
    source: options.OneSource = None,
    to: Annotated[
        str | None, options.choice("--to", WRITABLE, "By default, by the suffix of -o, or contest.")
    ] = None,
    output: options.Output = None,
    seed: options.Seed = 0,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Make a draft unique without givens, changing as few digits as can be found."""
    puzzle_file = None if as_json and holds_json(output) else output
    kind = kind_of(puzzle_file, PUZZLE_SUFFIXES, "contest", to)
    (origin,) = expand_one(source)
    destination = Destination(output, [origin.name])
    if origin.content is None and not loading.is_link(origin.name):
        # The input is parsed twice, for its puzzle and for its digits, and a pipe can be read only
        # once.
        origin = origin._replace(content=loading.file_bytes(origin.name))

    def job(source: Source, puzzle: Puzzle) -> Report:
        digits = _digits(source, format, puzzle)
        note_if(any(puzzle.givens), "the givens choose the solution to start from, and are dropped")
        result = kakuro_cp.tighten(puzzle, digits, time_limit=time_limit, seed=seed)
        text = kakuro_cp.convert(result.puzzle, kind) if result.solution else None
        messages = [f"{source.label}: {_report(result, digits is not None)}"]
        if text and (unclued := sum(run.clue is None for run in puzzle.runs)):
            messages.append(source.note(f"clues were added to {counted(unclued, 'unclued run')}"))
        record = result.to_dict() | {"puzzle": text}
        return Report(result.status, text or "", records=[record], messages=messages)

    return Batch([origin], format, as_json).run("Tightening", job, destination=destination)


def _digits(source: Source, format: str | None, puzzle: Puzzle) -> Grid | None:
    """The setter's digits, if the file has them all."""
    fill = loading.read(source.content or source.name, format, source.label).fill
    if entered := entered_grid(puzzle):
        fill = answer_digits(puzzle, entered)
    return grid_of(puzzle, fill) if fill and all(fill) else None


def _report(result: Tightened, has_digits: bool) -> str:
    if result.status == "unsolvable":
        return "no solution to start from; run `kakuro-cp check` to see which clue may be wrong"
    if result.status == "unknown":
        advice = "try a longer one, or break up long runs that lie side by side"
        return f"no unique puzzle was found within the time limit; {advice}"
    graded = result.grade
    grade = (
        f"{graded.grade}, score {graded.score:.2f}" if graded else "no time was left to grade it"
    )
    if not result.changes:
        return f"unique with no digit changed; {grade}"
    start = "your digits" if has_digits else "one of its solutions"
    lines = [f"  r{row}c{col}: {was} becomes {digit}" for row, col, digit, was in result.changes]
    return "\n".join([f"unique after {counted(len(lines), 'change')} to {start}; {grade}", *lines])
