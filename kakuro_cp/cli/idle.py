"""The one table of options that have no effect in some runs, and the note that says so."""

from enum import Enum

import typer

from kakuro_cp.cli.console import tell


class Need(Enum):
    """What an option needs to have an effect. Each value ends the note for when that is missing."""

    CPSAT = "without CP-SAT"
    DFS = "without the DFS"
    SEVERAL_WORKERS = "with --unique, which needs one worker"
    SEED = "on a contender that is given no seed, or that sets random_seed"
    PROGRAM = "without a --program"
    SOLVING = "without solving"
    GRADING = "with --loose"
    SEVERAL_PUZZLES = "on one puzzle"
    PICTURE = "without a picture"
    PDF = "without a PDF"
    BOOK = "without a PDF book"


_NEEDS = {
    "--encoding": [Need.CPSAT],
    "--workers": [Need.CPSAT, Need.SEVERAL_WORKERS],
    "--search": [Need.DFS],
    "--seed": [Need.SEED],
    "--seeds": [Need.SEED],
    "--files": [Need.PROGRAM],
    "--time-limit": [Need.SOLVING],
    "--difficulty": [Need.GRADING],
    "--sort": [Need.SEVERAL_PUZZLES],
    "--title": [Need.PICTURE],
    "--labels": [Need.PICTURE],
    "--paper": [Need.PDF],
    "--margin": [Need.PDF],
    "--per-page": [Need.PDF],
    "--answers": [Need.BOOK],
}


def note_idle_options(context: typer.Context, has: dict[Need, bool]) -> None:
    """Note each option that was changed from its default, though this run lacks what it needs.

    `has` says whether the run has each need that the command may lack.
    """
    for option in context.command.params:
        flag = option.opts[0]
        lacking = [need for need in _NEEDS.get(flag, ()) if not has.get(need, True)]
        if lacking and context.params[option.name or ""] not in (option.default, ()):
            tell(f"note: {flag} has no effect {lacking[0].value}")
