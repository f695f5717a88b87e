"""Texts that hold a puzzle on each line: the records of `generate --json`, or a list of links."""

import re

from kakuro_cp.formats.lines import comment_mark
from kakuro_cp.formats.text import Line, content_lines, lines_outside, parse_json

_RECORD = re.compile(r'\s*+\{[^\n]*?"puzzle"\s*+:')
_LINK = re.compile(r"[?&]kakuro\w*+/\S++|[#?&]p=\S++")
# A file with a puzzle on each line has at least one of these byte strings near its start.
TELLTALES = (b'"puzzle"', b"kakuro", b"p=")


def puzzle_lines(text: str) -> list[Line]:
    """The lines of a text that holds several puzzles, one on each. Empty for any other text."""
    lines = [line for line in content_lines(text) if not comment_mark(line.text)]
    if any(_RECORD.match(line.text) and line.text.rstrip().endswith("}") for line in lines):
        return lines if len(lines) > 1 else []
    links = [link[0] for line in lines if (link := _LINK.search(line.text))]
    return lines if len(set(links)) > 1 and 2 * len(links) >= len(lines) else []


def is_a_title(line: Line) -> bool:
    """Whether this line of a batch is neither JSON nor a link."""
    return not re.search(r"\{|://|\w\.\w+/", line.text) and not _LINK.search(line.text)


def unwrapped(text: str) -> str:
    """The puzzle's own text, if this is one JSON record that holds it. Otherwise the same text."""
    if not _RECORD.match(text):
        return text
    record, end = parse_json(text, text.index("{"))
    if not isinstance(record.get("puzzle"), str):
        return text
    if second := next(iter(lines_outside(text, 0, end)), None):
        raise second.error("a second puzzle starts here, and only one can be taken")
    puzzle: str = record["puzzle"]
    return puzzle
