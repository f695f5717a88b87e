"""What to say about a text that is in no format."""

import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats import filled, grid
from kakuro_cp.formats.sheet import MAX_HEADER_LINES, Sheet
from kakuro_cp.formats.text import EXAMPLE, FOREIGN, content_lines, error_at, parse_json, quoted
from kakuro_cp.formats.tokens import GLANCE

# A clue in any spelling: two numbers, or one and a filler, with any sign between them.
_ANY_CLUE = re.compile(r"(?!-?[\d.]+$)(?=.*[1-9])(\w{0,3})[^\w\s.]{1,2}(\w{0,3})")
_JSON = re.compile(r'\s*+[{\[]\s*+["{\[]')
_TOKEN = re.compile(r"""[^\s,;"'\[\](){}]+""")
_LINES_EXAMINED = 1000
_MARKS = 4
_SHARE_OF_A_GRID = 0.8


def unrecognised(text: str, sheet: Sheet) -> InputError:
    if not (first := re.search(r"\S+", text)):
        return NotAPuzzleError("the input is empty")
    if other := re.match(r"\s*+https?://[^\s?]*+\?(\w++)/\d", text[:500]):
        return InputError(f"this links to a '{other[1]}' puzzle, not a Kakuro", line=1)
    if first[0].startswith(("http://", "https://")):
        return NotAPuzzleError(
            "this is not a full puzz.link or Penpa+ link; links are never fetched, so open a "
            "shortened one in a browser and copy the address that it leads to"
        )
    error = error_at(text, first.start(), f"{FOREIGN}: no puzzle found at {quoted(first[0])}")
    if _JSON.match(text):
        try:
            parse_json(text, first.start())
        except InputError as fault:
            return refusal(text, fault) if first[0].startswith("{") else foreign(text, error)
        return foreign(text, error)
    if not sheet.lines and text.count("\n") > MAX_HEADER_LINES:
        error = InputError(f"no puzzle starts within the limit of {MAX_HEADER_LINES:,} lines")
    elif sheet.lines:
        error = _without_clues(text, sheet)
    elif sheet.size_line:
        error = sheet.size_line.error(f"{FOREIGN}: no puzzle found below this size")
    return refusal(text, error)


def foreign(text: str, where: InputError) -> InputError:
    """The one refusal for a form that is not read. The nearest reader's complaint would mislead."""
    cause = FOREIGN
    if _JSON.match(text):
        with suppress(InputError):
            parse_json(text, len(text) - len(text.lstrip()))
            cause += ": it is JSON, but not a layout that is read"
    return refusal(text, InputError(cause, line=where.line))


def refusal(text: str, error: InputError) -> InputError:
    """The error for an unreadable text. It is a `NotAPuzzleError` unless the text has clues.

    A run over a folder skips files with that error, and must not skip a puzzle with a mistake.
    """
    kind = InputError if holds_clues(text) else NotAPuzzleError
    return kind(
        error.cause,
        line=error.line,
        column=error.column,
        cell=error.cell,
        text=error.text,
        advice=EXAMPLE,
    )


def holds_clues(text: str) -> bool:
    """Whether the text looks like a grid: lines of clues, and a few marks that repeat."""
    half_clues = cells = 0
    others: Counter[str] = Counter()
    for line in islice(content_lines(text), _LINES_EXAMINED):
        found = _TOKEN.findall(line.text, 0, GLANCE)
        clues = [clue for word in found if (clue := _ANY_CLUE.fullmatch(word))]
        if clues:
            cells += len(found)
            half_clues += sum(not all(map(_is_a_sum, clue.groups())) for clue in clues)
            others.update(word for word in found if not _ANY_CLUE.fullmatch(word))
    strays = others.total() - sum(count for _, count in others.most_common(_MARKS))
    return half_clues >= 2 and strays <= (1 - _SHARE_OF_A_GRID) * cells


def _is_a_sum(half: str) -> bool:
    return half.isdecimal() and int(half) > 0


def _without_clues(text: str, sheet: Sheet) -> InputError:
    first = sheet.lines[0]
    with suppress(InputError):
        filled.read(text)
        return first.error(
            "this grid has digits but no clues; to make their sums the clues, use --from filled"
        )
    try:
        grid.read(sheet)
    except InputError as error:
        # A grid with dots for white cells was typed as a puzzle, whose sums lack their dividers.
        if re.search(r"[._?]", sheet.lines[-1].text) and not isinstance(error, NotAPuzzleError):
            return error
        return first.error(f"{FOREIGN}: no cell holds a clue like 16\\7")
    return first.error("no puzzle found: this grid has no clues")
