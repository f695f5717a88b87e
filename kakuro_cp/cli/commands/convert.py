"""The `convert` command."""

from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.console import Activity, tell
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.idle import Need, note_idle_options
from kakuro_cp.cli.results import solved_quickly
from kakuro_cp.cli.sources import load_one
from kakuro_cp.cli.suffixes import PUZZLE_SUFFIXES, kind_of
from kakuro_cp.formats.registry import FORMATS, WRITABLE
from kakuro_cp.formats.writing import require_room
from kakuro_cp.puzzle import with_frame


def convert(
    context: typer.Context,
    source: options.OneSource = None,
    to: Annotated[
        str | None, options.choice("--to", WRITABLE, "By default, by the suffix of -o, or contest.")
    ] = None,
    output: options.Output = None,
    solved: options.Solved = False,
    time_limit: options.TimeLimit = None,
    format: options.From = None,
) -> int:
    """Rewrite a puzzle in another format; puzzlink makes it playable in a browser."""
    to = kind_of(output, PUZZLE_SUFFIXES, "contest", to)
    origin, puzzle = load_one(source, format)
    destination = Destination(output, [origin.name])
    require_room(to, puzzle, solved)
    note_idle_options(context, {Need.SOLVING: solved})
    solution = None
    if solved:
        with Activity("Solving", uses_dfs=True):
            result, messages = solved_quickly(origin, puzzle, time_limit)
        if (solution := result.solution) is None:
            tell("\n".join(messages))
            destination.close()
            return status.of_verdict(result.status)
    if FORMATS[to].needs_frame and with_frame(puzzle) is not puzzle:
        tell(origin.note(f"{to} needs a black top row and left column, so a frame was added"))
    if puzzle.entries and (solved or not FORMATS[to].holds_entries):
        why = "the solution replaces them" if solved else f"{to} has no place for them; pzprv3 has"
        tell(origin.note(f"the player's entries ({len(puzzle.entries)}) are left out: {why}"))
    has_unclued = any(run.clue is None and len(run.cells) > 1 for run in puzzle.runs)
    if FORMATS[to].unclued_runs_repeat and has_unclued:
        tell(origin.note(f"the usual model for {to} lets digits repeat in a run without a clue"))
    destination.write(kakuro_cp.convert(puzzle, to, solution=solution))
    return status.YES
