"""The kind of output that a file name asks for."""

from collections.abc import Mapping
from pathlib import Path

from kakuro_cp.drawing.figures import PICTURE_TYPES
from kakuro_cp.errors import OptionError
from kakuro_cp.formats.registry import FORMATS

PICTURE_SUFFIXES = {f".{kind}": kind for kind in PICTURE_TYPES}
PAGE_SUFFIXES = {".html": "html", ".htm": "html"}
_NOT_TEXT = (*PICTURE_SUFFIXES, ".jpg", ".jpeg", ".gif", ".xls", ".xlsx", ".ods", ".docx")
# Several formats use .txt, so that suffix does not choose one.
PUZZLE_SUFFIXES = {
    entry.suffix: name for name, entry in FORMATS.items() if entry.suffix and entry.suffix != ".txt"
}


def kind_of(path: Path | None, by_suffix: Mapping[str, str], default: str | None) -> str:
    """The kind of output that the path's suffix asks for, or else `default`.

    If there is no default, a suffix that asks for nothing is an error.
    """
    name = path.name.lower() if path else ""
    for suffix, kind in by_suffix.items():
        if name.endswith(suffix):
            return kind
    if default is None:
        raise OptionError(f"cannot tell what to write to {path}: end it in {', '.join(by_suffix)}")
    if name.endswith(_NOT_TEXT):
        advice = "`kakuro-cp render` draws SVG, PNG and PDF, and a spreadsheet opens CSV"
        raise OptionError(f"cannot write {path}: this output is plain text; {advice}")
    return default
