"""The contest format of SGU 454 and Codeforces Gym 100503B, and its answer."""

import re
from functools import lru_cache

from kakuro_cp.cells import BLANK, WHITE, Grid, Square
from kakuro_cp.errors import InputError
from kakuro_cp.formats.sheet import Sheet
from kakuro_cp.formats.sized import read_sized, write_sized
from kakuro_cp.formats.text import Reading, clue_square, quoted
from kakuro_cp.formats.tokens import words
from kakuro_cp.puzzle import Puzzle

_TOKEN = re.compile(r"""[^\s,;"']+""")
_CLUE = re.compile(r"(?:([0-9]{1,2})|[xX]{0,2})[\\/](?:([0-9]{1,2})|[xX]{0,2})")
_HDU_TOKEN = re.compile(r"\.{7}|[xX]{7}|[0-9xX]{3}\\[0-9xX]{3}")
_BLACK = re.compile(r"[xX]{5}|[xX]{7}|[xX]{2,3}[\\/]\d+|\d+[\\/][xX]{2,3}")
_ANSWER_TOKENS: dict[int | None, str] = dict(zip([None, *range(10)], "_.123456789", strict=True))
_OTHER_WHITE = re.compile(r"[_0?-]+|\.")
_GRID_SIGNS = re.compile(r"[,;\t]{2}|[,;]$|\s[_0?.-]\s|__")


def recognise(sheet: Sheet) -> bool:
    if "|" in sheet.lines[0].text:
        return False
    first_rows = [line.text for line in sheet.lines[:4]]
    if sheet.size and first_rows[0].startswith("XXXXX ") and " ....." in "".join(first_rows):
        return True  # This quick test recognises nearly every contest file.
    tokens = {token for row in first_rows for token in words(row)}
    has_white = "....." in tokens or "......." in tokens
    sized = sheet.size is not None or sheet.lines[0].text.lstrip()[0].isdigit()
    if any(map(_BLACK.fullmatch, tokens)):
        return has_white or (sized and not _GRID_SIGNS.search(first_rows[-1]))
    # Some grids use five dots for a black cell, but those have no size line.
    return has_white and sized and not any(map(_OTHER_WHITE.fullmatch, tokens))


def read(sheet: Sheet) -> Reading:
    """Turn each token into a square. The `Puzzle` that is made of them then finds its runs."""
    return read_sized(sheet, _TOKEN, _square)


@lru_cache(maxsize=4096)
def _square(token: str) -> Square:
    if token == ".....":
        return WHITE
    if token.upper() == "XXXXX":
        return BLANK
    if match := _CLUE.fullmatch(token):
        return clue_square(match)
    if _HDU_TOKEN.fullmatch(token):
        raise InputError(
            f"{quoted(token)} has 7 characters, as in HDU 3338, a different puzzle whose digits "
            "may repeat in a run; Kakuro's cells are ....., XXXXX and DD\\RR"
        )
    hint = ""
    if len(token) == 1 and token in "123456789":
        hint = ": this format has no givens, but the grid format does (--from grid)"
    raise InputError(f"expected ....., XXXXX or a clue like 16\\07, not {quoted(token)}{hint}")


def write(puzzle: Puzzle, solution: Grid | None) -> str:
    return write_sized(puzzle, _token)


def _token(square: Square) -> str:
    if isinstance(square, int):
        return "....."
    if square == BLANK:
        return "XXXXX"
    return "\\".join(f"{half:02}" if half else "XX" for half in square)


def answer_text(grid: Grid) -> str:
    """A solution as a judge expects it; an empty white cell is a dot.

    An unsound encoding may have put any number into a cell, and that is shown as it is.
    """
    return "\n".join(
        [" ".join([_ANSWER_TOKENS.get(each) or str(each) for each in line]) for line in grid]
    )


def strict_digits(output: bytes, puzzle: Puzzle) -> list[int]:
    """Read an answer as a judge does: the tokens of `answer_text`, with any white space between."""
    wanted = puzzle.rows * puzzle.cols
    tokens = output.split(None, wanted)
    digits = []
    for place, token in enumerate(tokens[:wanted]):
        row, col = divmod(place, puzzle.cols)
        is_white = isinstance(puzzle.squares[row][col], int)
        if len(token) > 1 or token not in (b"123456789" if is_white else b"_"):
            expected = "a digit from 1 to 9" if is_white else "_"
            found = quoted(token[:99].decode(errors="backslashreplace"))
            raise InputError(f"expected {expected}, not {found}", cell=(row + 1, col + 1))
        if is_white:
            digits.append(int(token))
    if len(tokens) != wanted:
        found = "more" if len(tokens) > wanted else str(len(tokens))
        raise InputError(f"expected {wanted} tokens, one for each cell, but there are {found}")
    return digits
