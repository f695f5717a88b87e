"""Answers: rows of digits, JSON, a puzzle file with entries, or a list like `r2c7=9, r3c4=1`."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import product, takewhile

from kakuro_cp.cells import CELL_NAMES, Cell, Grid, Square, cell_named
from kakuro_cp.errors import InputError, NotAPuzzleError
from kakuro_cp.formats import registry, tokens
from kakuro_cp.formats.lines import (
    counts_up,
    has_clue,
    is_column_numbers,
    is_comment,
    is_mostly_cells,
    is_plainly_a_remark,
    is_ruler,
)
from kakuro_cp.formats.text import MAX_LINES, Line, Reading, content_lines, parse_json, quoted
from kakuro_cp.formats.tokens import has_word, words
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, grid_of
from kakuro_cp.wording.words import counted

_NO_DIGIT = re.compile(r"[_.0?#*xX\\-]*")
_DELIMITER = re.compile(r"[,;|\t]")
_MARKS = re.compile(r"[0-9_.?#*xX\\-]+")
# A solver's time, such as 0.45.
_DECIMAL = re.compile(r"^\s*+0\.\d\d")
_BARE_LABEL = re.compile(r"\A *+(\d{1,3})(?: *+[,;|\t]| )")
# A list of rows of numbers, in JSON or Python.
_MATRIX = re.compile(r"""\s*+\[(?:\s*+\[(?:[\s\d,"'._]|null|None|-1)*+\]\s*+,?)++\s*+\]\s*+""")
_BARE_NUMBER = re.compile(r"(?<![^\s,;|])[1-9]{2,9}(?![^\s,;|])")
_PADDING = " \t\"'"
_MAX_LINE = 20 * MAX_SIDE
_MAX_MARGIN = 100
_LINES_GLANCED_AT = 50


def read_answer(text: str, puzzle: Puzzle, has_pencil_marks: bool = False) -> Grid:
    """Read the digits of an answer to the puzzle, in whichever form they were written.

    With `has_pencil_marks`, a cell with several digits counts as empty.
    """
    if text.lstrip().startswith("{") and '"grid"' in text:
        return _from_rows(_json_rows(text), puzzle, has_pencil_marks=False)
    if _MATRIX.fullmatch(text):
        rows = re.findall(r"\[([^][]*+)\]", re.sub("null|None|-1", "0", text))
        lines = [Line(1, " ".join(row.replace(",", " ").split())) for row in rows]
        return _from_rows(lines, puzzle, has_pencil_marks)
    if _may_be_a_puzzle_file(text):
        try:
            clean = _without_pencil_marks(text) if has_pencil_marks else text
            return _from_puzzle_file(registry.read(clean, None, needs_clues=False), puzzle)
        except NotAPuzzleError:
            pass
        except InputError:
            # Rows of digits in brackets can be mistaken for a puzzle in the `lists` format, so try
            # them as plain rows before giving up.
            with suppress(InputError):
                return _from_rows(_answer_lines(text, puzzle), puzzle, has_pencil_marks)
            raise
    return _from_rows(_answer_lines(text, puzzle), puzzle, has_pencil_marks)


def _may_be_a_puzzle_file(text: str) -> bool:
    if registry.document_format(text):
        return True
    first_lines = text.split("\n", _LINES_GLANCED_AT)[:_LINES_GLANCED_AT]
    with_clues = (line for line in first_lines if has_clue(line) and not is_plainly_a_remark(line))
    return re.search(r"\d\\|\\\d|[#?&]p=", text) is not None or any(with_clues)


def _answer_lines(text: str, puzzle: Puzzle) -> list[Line]:
    if "\t" in text and text.count("\n") < MAX_LINES:
        # A row of empty cells is tabs alone, which would pass for a blank line.
        text = re.sub(r"(?m)^(?=\t++$)", '""', text)
    lines = [line for line in content_lines(text) if not is_comment(line.text)]
    lines = _trimmed(lines, lambda text: has_word(text) and not is_mostly_cells(text), 0) or lines
    if len(lines) > puzzle.rows:
        lines = [line for line in lines if not _is_a_ruler(line.text, puzzle.cols)]
    size = [str(puzzle.rows), str(puzzle.cols)]
    # Each test is bolder than the last, and is used only while there are too many lines.
    for is_decoration in (
        lambda text: not _could_be_a_row(text, puzzle.cols),
        lambda text: has_word(text) or words(text) == size or is_column_numbers(text),
        is_ruler,
    ):
        lines = _trimmed(lines, is_decoration, puzzle.rows)
    lines = _without_bare_row_numbers(lines, puzzle)
    return _without_margins(lines, puzzle) or lines


def _trimmed(lines: list[Line], is_decoration: Callable[[str], bool], least: int) -> list[Line]:
    """The lines without the decoration below and above the rows, but at `least` so many.

    A spreadsheet's empty rows may be the answer's own, so they stay.
    """
    with_text = [line for line in lines if words(line.text)]
    below = list(takewhile(lambda line: is_decoration(line.text), reversed(with_text)))
    above = takewhile(
        lambda line: is_decoration(line.text), with_text[: len(with_text) - len(below)]
    )
    dropped = set([*below, *above][: max(0, len(lines) - least)])
    return [line for line in lines if line not in dropped]


def _could_be_a_row(text: str, width: int) -> bool:
    """Whether most of the line is marks and digits, and enough to fill half a row."""
    marks = list(filter(_MARKS.fullmatch, found := words(text)))
    is_wide = 2 * max(len("".join(marks)), len(_DELIMITER.split(text[:_MAX_LINE]))) > width
    return is_wide and 2 * len(marks) > len(found) and not _DECIMAL.search(text)


def _is_a_ruler(text: str, width: int) -> bool:
    """Whether the line is a ruler, and cannot be a row of dashes for black cells."""
    found = words(text)
    fits_a_row = width in (len(found), len("".join(found))) and set("".join(found)) == {"-"}
    return is_ruler(text) and not fits_a_row


def _without_bare_row_numbers(lines: list[Line], puzzle: Puzzle) -> list[Line]:
    """The left column is black in a framed puzzle, so numbers that count up there are labels."""
    labels = [match for line in lines if (match := _BARE_LABEL.match(line.text))]
    is_labelled = len(labels) == len(lines) == puzzle.rows and counts_up([m[1] for m in labels])
    if not is_labelled or any(col == 1 for _, col in puzzle.cells):
        return lines
    return [
        Line(line.number, _BARE_LABEL.sub(lambda m: " " * len(m[0]), line.text)) for line in lines
    ]


def _without_margins(lines: list[Line], puzzle: Puzzle) -> list[Line] | None:
    """Cut a spreadsheet's empty margins off an answer, or return None if it has none.

    Black cells may be empty too, so the grid is placed where all digits fall on white cells.
    """
    if not puzzle.rows <= len(lines) <= puzzle.rows + _MAX_MARGIN:
        return None
    table = [_DELIMITER.split(line.text[:_MAX_LINE]) for line in lines]
    spare_rows, spare_cols = len(lines) - puzzle.rows, min(map(len, table)) - puzzle.cols
    if not 0 <= spare_cols <= _MAX_MARGIN or spare_rows == spare_cols == 0:
        return None
    white = set(puzzle.cells)
    filled = [
        (row, col)
        for row, cells in enumerate(table, 1)
        for col, cell in enumerate(cells, 1)
        if not _NO_DIGIT.fullmatch(cell.strip(_PADDING))
    ]
    offsets = product(range(spare_rows + 1), range(spare_cols + 1))
    fits = [(r, c) for r, c in offsets if all((row - r, col - c) in white for row, col in filled)]
    if len(fits) > 1 and filled:
        size = f"{puzzle.rows} rows of {puzzle.cols} cells"
        raise lines[0].error(
            f"the digits fit the puzzle in several places; trim the answer to {size}"
        )
    if not fits:
        return None
    top, left = fits[0]
    window = zip(lines[top:], table[top : top + puzzle.rows], strict=False)
    return [Line(line.number, ",".join(cells[left : left + puzzle.cols])) for line, cells in window]


def _json_rows(text: str) -> list[Line]:
    rows = parse_json(text, text.index("{"))[0].get("grid")
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and all(item is None or type(item) is int for item in row)
        for row in rows
    ):
        raise InputError("expected the JSON field 'grid' to hold rows of digits", line=1)
    return [Line(1, " ".join(str(item or "_") for item in row)) for row in rows]


def _from_puzzle_file(reading: Reading, puzzle: Puzzle) -> Grid:
    other = reading.puzzle
    if strays := set(other.cells) ^ set(puzzle.cells):
        raise InputError("the answer is for a puzzle with other white cells", cell=min(strays))
    pairs = zip(other.cells, other.givens, strict=True)
    return grid_of(puzzle, (other.entries.get(at, given) for at, given in pairs))


def _from_rows(lines: list[Line], puzzle: Puzzle, has_pencil_marks: bool) -> Grid:
    if _lacks_the_frame(lines, puzzle):
        inner = [line[1:] for line in puzzle.squares[1:]]
        return grid_of(puzzle, _digits(lines, inner, has_pencil_marks, first=2))
    if len(lines) != puzzle.rows:
        cause = f"the answer has {counted(len(lines), 'row')}, but the puzzle has {puzzle.rows}"
        raise lines[: puzzle.rows + 1][-1].error(cause) if lines else InputError(cause)
    return grid_of(puzzle, _digits(lines, puzzle.squares, has_pencil_marks, first=1))


def _lacks_the_frame(lines: list[Line], puzzle: Puzzle) -> bool:
    """Whether the answer leaves out the black top row and left column, as players often do."""
    if not lines or len(lines) != puzzle.rows - 1 or any(1 in cell for cell in puzzle.cells):
        return False
    width = puzzle.cols - 1
    first = lines[0]
    return len(tokens.split(first, _separator(first, width))) == width


def _digits(
    lines: list[Line], rows: Sequence[Sequence[Square]], has_pencil_marks: bool, first: int
) -> list[int]:
    """The digit of each white cell, or 0.

    `first` is the number of the first row and column given.
    """
    digits = []
    for row, (line, squares) in enumerate(zip(lines, rows, strict=True), first):
        width = len(squares)
        if len(words(line.text)) == width:
            # If no cell is empty, any mixture of separators and brackets can be read.
            line = line._replace(text=re.sub(r"[,;|\[\]()]", " ", line.text))
        separator = _separator(line, width)
        cells = tokens.split(line, separator)
        if len(cells) != width:
            raise line.error(f"row {row} has {len(cells)} cells, but the puzzle has {width}")
        for col, (token, square) in enumerate(zip(cells, squares, strict=True), first):
            is_white = isinstance(square, int)
            if _NO_DIGIT.fullmatch(token):
                if is_white:
                    digits.append(0)
            elif is_white and has_pencil_marks and _is_pencil_marks(token):
                digits.append(0)
            elif is_white and re.fullmatch(r"[1-9](\.0)?", token):
                digits.append(int(token[0]))
            else:
                expected = "a digit from 1 to 9, or . if empty" if is_white else "_ in a black cell"
                cause = f"expected {expected}, not {quoted(token)}"
                raise line.error(cause, tokens.offset(line, separator, col - first), (row, col))
    return digits


def _separator(line: Line, cols: int) -> str:
    """The likeliest way of splitting the line, unless another gives the puzzle's width."""
    likeliest = tokens.separator_of([line])
    others = [tokens.SPACES, ",", ";", "\t"]
    if len(words(line.text)) == 1:
        others.append(tokens.PACKED)
    fitting = (each for each in (likeliest, *others) if len(tokens.split(line, each)) == cols)
    return next(fitting, likeliest)


def is_entry_list(text: str) -> bool:
    name, equals, _ = text.partition("=")
    return bool(equals and cell_named(name))


def _is_pencil_marks(token: str) -> bool:
    """Several different digits in one cell, such as 89."""
    return re.fullmatch("[1-9]{2,9}", token) is not None and len(set(token)) == len(token)


def _without_pencil_marks(text: str) -> str:
    """Empty each cell that holds pencil marks. Only lines with a backslash are changed.

    In those, every clue has a backslash, so a bare number cannot be a clue.
    """

    def rubbed_out(number: re.Match[str]) -> str:
        return "0".ljust(len(number[0])) if _is_pencil_marks(number[0]) else number[0]

    lines = text.split("\n")
    return "\n".join(_BARE_NUMBER.sub(rubbed_out, each) if "\\" in each else each for each in lines)


def read_entries(text: str, puzzle: Puzzle, has_pencil_marks: bool) -> Grid:
    white = set(puzzle.cells)
    digits: dict[Cell, int] = {}
    closed_up = "=".join(piece.strip() for piece in text.split("="))
    for entry in re.findall(r"[^\s,;]+", closed_up):
        name, equals, value = entry.partition("=")
        if not equals or (cell := cell_named(name)) is None:
            raise InputError(f"expected an entry like r2c7=9, not {quoted(entry)}; {CELL_NAMES}")
        if cell not in white:
            raise InputError(f"this is not a white cell of the puzzle; {CELL_NAMES}", cell=cell)
        if value in ("0", ".") or (has_pencil_marks and _is_pencil_marks(value)):
            continue
        if not re.fullmatch("[1-9]", value):
            raise InputError(f"expected a digit from 1 to 9, not {quoted(value)}", cell=cell)
        if digits.setdefault(cell, int(value)) != int(value):
            raise InputError(f"it is entered as both {digits[cell]} and {value}", cell=cell)
    return grid_of(puzzle, (digits.get(cell, 0) for cell in puzzle.cells))
