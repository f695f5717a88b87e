"""Arguments and options that several commands share."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Annotated

import typer

from kakuro_cp.cpsat.encoding import ENCODINGS, FILE_SUFFIX, encoding_of
from kakuro_cp.cpsat.neighbours import files_imported_beside
from kakuro_cp.drawing.figures import PER_PAGE
from kakuro_cp.formats.registry import FORMATS
from kakuro_cp.formats.text import EXAMPLE
from kakuro_cp.solving.engines import ENGINES, SEARCHES

# Click rewraps a paragraph of help unless it starts with \b.
HOW_TO_TYPE = (
    f"\b\n{EXAMPLE}\n\nA # is a black cell and a dot is a white one. Save that in a file, or type "
    "it on standard input. A spreadsheet or a puzz.link link will do too, but not a picture."
)


def one_of(choices: Collection[str]) -> Callable[[str | None], str | None]:
    def check(value: str | None) -> str | None:
        if value is not None and value.lower() not in choices:
            raise typer.BadParameter(f"{value!r} is not one of {', '.join(choices)}")
        return value and value.lower()

    return check


def choice(
    flag: str, choices: Collection[str], help: str, envvar: str | None = None, metavar: str = "NAME"
) -> object:
    described = f"{help} One of: {', '.join(choices)}."
    return typer.Option(
        flag, metavar=metavar, help=described, callback=one_of(choices), envvar=envvar
    )


def _encoding(value: str) -> str:
    if value.endswith(FILE_SUFFIX):
        return value
    if value.lower() not in ENCODINGS:
        raise typer.BadParameter(f"{value!r} is not one of {', '.join(ENCODINGS)}, or a .py file")
    return value.lower()


def encoding_files(encoding: str) -> list[str]:
    """The file that `--encoding` names and those that it imports, which no output may replace."""
    file = encoding_of(encoding).file
    return [file, *files_imported_beside(file)] if file else []


def _seconds(value: float | None) -> float | None:
    if value is not None and not value >= 0:
        raise typer.BadParameter("must be 0 seconds or more")
    return value


Sources = Annotated[
    list[str] | None,
    typer.Argument(metavar="SOURCE...", help="Files, folders or links; - or nothing reads stdin."),
]
OneSource = Annotated[
    str | None, typer.Argument(metavar="SOURCE", help="A file or a link; - or nothing reads stdin.")
]
From = Annotated[str | None, choice("--from", FORMATS, "The input format, if detection fails.")]
Engine = Annotated[str, choice("--engine", ENGINES, "Who solves.", "KAKURO_CP_ENGINE")]
Encoding = Annotated[
    str,
    typer.Option(
        "--encoding",
        metavar="NAME",
        callback=_encoding,
        help=f"The CP-SAT model: {', '.join(ENCODINGS)}, or your FILE.py, which is run as code.",
    ),
]
Search = Annotated[
    str, choice("--search", SEARCHES, "The DFS's search; the last two select the DFS.")
]
Paper = Annotated[
    str,
    typer.Option("--paper", metavar="SIZE", help="a4, a5, letter, or as in 6x9in or 148x210mm."),
]
Margin = Annotated[
    str | None,
    typer.Option("--margin", metavar="LENGTH", help="Extra room for the binding: 0.5in or 12mm."),
]
Title = Annotated[
    str, typer.Option("--title", metavar="TEXT", help="For a book, a title page with the rules.")
]
PerPage = Annotated[
    str, choice("--per-page", [*map(str, PER_PAGE)], "Puzzles on each page of a PDF.", metavar="N")
]
Answers = Annotated[
    bool | None,
    typer.Option(
        "--answers/--no-answers", help="Answers at the back of a PDF; the default for several."
    ),
]
Labels = Annotated[bool, typer.Option("--labels", help="Number the rows and columns.")]
TimeLimit = Annotated[
    float | None,
    typer.Option("--time-limit", metavar="S", callback=_seconds, help="Seconds for each puzzle."),
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", min=1, help="CP-SAT's threads: 1, or all for plain."),
]
Seed = Annotated[int, typer.Option("--seed", metavar="N", min=0, help="The search's random seed.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs",
        "-j",
        metavar="N",
        min=0,
        help="Puzzles at once; 0 is one per core, which a long batch gets by default.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write here.")]
Picture = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Also draw it: SVG, PNG or PDF."),
]
Solved = Annotated[bool, typer.Option("--solved", help="Fill in a solution.")]
Progress = Annotated[
    list[str] | None,
    typer.Option(
        "--progress",
        metavar="ANSWER",
        help="Your digits so far: a file, or as in r2c7=9,r3c4=1; repeatable.",
    ),
]
