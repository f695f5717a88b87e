"""The `export` command."""

from importlib import import_module
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.answers import answer_sources, load_solutions
from kakuro_cp.cli.console import Activity, as_document, note_if
from kakuro_cp.cli.destination import Destination
from kakuro_cp.cli.sources import load_one
from kakuro_cp.cli.suffixes import kind_of
from kakuro_cp.cpsat.encoding import encoding_of
from kakuro_cp.exporting.targets import DETOURS, TARGETS, require_target

_MODEL_SUFFIXES = {suffix: name for name, each in TARGETS.items() for suffix in each.suffixes}
_MODEL_SUFFIXES |= {f".{name}": name for name in DETOURS}
_COMPRESSORS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}


def export(
    context: typer.Context,
    source: options.OneSource = None,
    to: Annotated[
        str | None,
        typer.Option(
            "--to",
            metavar="NAME",
            help=f"By default, by the suffix of -o, or text. One of: {', '.join(TARGETS)}.",
        ),
    ] = None,
    output: options.Output = None,
    encoding: options.Encoding = "tables",
    exclude: Annotated[
        list[str] | None,
        typer.Option("--exclude", metavar="ANSWER", help="Forbid this solution; repeatable."),
    ] = None,
    format: options.From = None,
) -> int:
    """Write the CP-SAT model, for people or for other solvers."""
    compressor = _COMPRESSORS.get(output.suffix.lower()) if output else None
    named = output.with_suffix("") if output and compressor else output
    if to:
        require_target(to.lower())
    kind = kind_of(named, _MODEL_SUFFIXES, "text", to and to.lower())
    require_target(kind)
    note_if(
        not to and kind == "text" and named and named.suffix.lower() not in ("", ".txt"),
        f"{output} gets the listing, since its suffix names no model format; see --to",
    )
    needed, source_of_encoding = TARGETS[kind].encoding, context.get_parameter_source("encoding")
    note_if(
        needed and encoding == "tables" and getattr(source_of_encoding, "name", "") != "DEFAULT",
        f"{kind} cannot hold the tables encoding, so the {needed} encoding is written instead",
    )
    answers = answer_sources(source, exclude or [])
    origin, puzzle = load_one(source, format)
    destination = Destination(
        output, [origin.name, *(exclude or ()), *options.encoding_files(encoding)]
    )
    with Activity("Exporting"):
        grids = load_solutions(answers, puzzle, encoding_of(encoding))
        content = kakuro_cp.export(
            puzzle, kind, encoding=encoding, exclude=grids, title=origin.title
        )
    if compressor:
        data = content.encode() if isinstance(content, str) else content
        content = import_module(compressor).compress(data)
    destination.write(as_document(content))
    return status.YES
