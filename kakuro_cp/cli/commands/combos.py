"""The `combos` command."""

import json
from typing import Annotated

import typer

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.console import show, show_line, tell
from kakuro_cp.errors import OptionError
from kakuro_cp.puzzle.rules import sum_range
from kakuro_cp.wording.words import counted


def combos(
    total: Annotated[int, typer.Argument(metavar="SUM", min=1, help="The clue.")],
    length: Annotated[int, typer.Argument(metavar="LENGTH", min=1, max=9, help="Its cells.")],
    including: Annotated[
        list[str] | None, typer.Option("--with", metavar="DIGITS", help="Digits it must have.")
    ] = None,
    excluding: Annotated[
        list[str] | None, typer.Option("--without", metavar="DIGITS", help="Digits it must lack.")
    ] = None,
    as_json: options.Json = False,
) -> int:
    """List the digit sets for a clue."""
    sets = kakuro_cp.combos(
        total, length, including=_digits(including), excluding=_digits(excluding)
    )
    if as_json:
        show_line(json.dumps({"source": None, "sum": total, "length": length, "sets": sets}))
    else:
        show("".join("+".join(map(str, digits)) + "\n" for digits in sets))
    if not sets:
        sums = sum_range(length)
        span = f": {counted(length, 'cell')} can make {sums[0]} to {sums[-1]}"
        tell("no digit set fits" + ("" if total in sums else span))
    return status.YES if sets else status.NO


def _digits(values: list[str] | None) -> tuple[int, ...]:
    text = "".join(values or []).replace(",", "").replace(" ", "")
    if not set(text) <= set("123456789"):
        raise OptionError(f"expected digits from 1 to 9, as in 9 or 1,2, not {text!r}")
    return tuple(map(int, text))
