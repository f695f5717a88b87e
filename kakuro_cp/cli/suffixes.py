"""Chooses the kind of output from a file's suffix, so that a .pdf file, say, never gets text."""

from collections.abc import Mapping
from pathlib import Path

from kakuro_cp.cli.console import note_if
from kakuro_cp.drawing.figures import PICTURE_TYPES
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.registry import FORMATS

PICTURE_SUFFIXES = {f".{kind}": kind for kind in PICTURE_TYPES}
PAGE_SUFFIXES = {".html": "html", ".htm": "html"}
JSON_SUFFIXES = {".json": "json", ".jsonl": "json"}
# Several formats use .txt, so that suffix does not choose one.
PUZZLE_SUFFIXES = {
    entry.suffix: name for name, entry in FORMATS.items() if entry.suffix and entry.suffix != ".txt"
}
# A file with one of these suffixes is expected to hold a certain kind of content. A file with any
# other, such as .txt or .out, may be given any text.
_PROMISING = (
    *(*PICTURE_SUFFIXES, *PAGE_SUFFIXES, *JSON_SUFFIXES, *PUZZLE_SUFFIXES),
    *(".jpg", ".jpeg", ".gif", ".xls", ".xlsx", ".ods", ".docx", ".tsv"),
    *(".gz", ".bz2", ".xz", ".zip", ".zst"),
    *(".py", ".mzn", ".xml", ".cnf", ".lp", ".pb", ".pbtxt"),
)
_BINARY = ("png", "pdf", "pb")


def kind_of(
    path: Path | None, by_suffix: Mapping[str, str], default: str | None, asked: str | None = None
) -> str:
    """The kind that the path's suffix asks for, or else the one `asked` by --to, or the default.

    Raises `OptionError` if none of the three gives a kind, or if the suffix promises a kind of
    content that is not in `by_suffix`.
    """
    name = path.name.lower() if path else ""
    kind = next((kind for suffix, kind in by_suffix.items() if name.endswith(suffix)), None)
    if kind is None and name.endswith(_PROMISING):
        suffixes = ", ".join([*by_suffix, *([".txt"] if default else [])])
        advice = (
            "; `kakuro-cp render` draws pictures" if name.endswith((*PICTURE_SUFFIXES,)) else ""
        )
        raise OptionError(f"cannot write {path}: end its name in one of {suffixes}{advice}")
    if kind is None and name.endswith(".txt") and asked in _BINARY:
        kind = default
    note_if(
        asked and kind not in (None, asked), f"--to has no effect, since {path} asks for {kind}"
    )
    if (kind := kind or asked or default) is None:
        raise OptionError(f"cannot tell what to write to {path}: end it in {', '.join(by_suffix)}")
    return kind


def holds_json(path: Path | None) -> bool:
    """Whether `--json` may write its records to this file. None stands for standard output."""
    name = path.name.lower() if path else ""
    return name.endswith((*JSON_SUFFIXES,)) or not name.endswith(_PROMISING)
