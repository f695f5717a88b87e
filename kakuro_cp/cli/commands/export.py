"""`export`."""

from typing import Annotated

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.console import Activity
from kakuro_cp.cli.output import check_target, deliver, kind_of
from kakuro_cp.cli.sources import load_one
from kakuro_cp.cpsat.export.targets import TARGETS

_MODEL_SUFFIXES = {suffix: name for name, each in TARGETS.items() for suffix in each.suffixes}


def export(
    source: options.OneSource = None,
    to: Annotated[
        str | None,
        options.choice("--to", TARGETS, "By default, by the suffix of -o, or text."),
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
