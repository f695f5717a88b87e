"""The `propagate` command."""

from collections import Counter
from typing import Annotated

import kakuro_cp
from kakuro_cp.cli import options, status
from kakuro_cp.cli.batch import Batch, Report
from kakuro_cp.cli.console import show_line, terminal_width
from kakuro_cp.cli.pictures import in_terminal_characters
from kakuro_cp.cli.sources import Source, expand
from kakuro_cp.errors import OptionError
from kakuro_cp.limits.budget import DEFAULT_SECONDS
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.propagate import STRENGTHS, Propagation, Strength
from kakuro_cp.wording.tabulate import aligned
from kakuro_cp.wording.words import counted


def propagate(
    sources: options.Sources = None,
    strength: Annotated[
        str | None,
        options.choice(
            "--strength", (*STRENGTHS, "all"), "By default arc for one puzzle, and all for many."
        ),
    ] = None,
    output: options.Picture = None,
    time_limit: options.TimeLimit = DEFAULT_SECONDS,
    format: options.From = None,
    as_json: options.Json = False,
) -> int:
    """Show what pruning achieves with no search."""
    batch = Batch(expand(sources), format, as_json)
    strength = strength or ("all" if batch.is_many else "arc")
    tallies = {name: Counter[str]() for name in STRENGTHS if strength in (name, "all")}
    if output is not None and strength == "all":
        raise OptionError("-o draws one puzzle at one strength")

    def job(source: Source, puzzle: Puzzle) -> Report:
        results = [kakuro_cp.propagate(puzzle, name, time_limit=time_limit) for name in tallies]
        for each in results:
            tallies[each.strength].update(_tally(each))
        late = [each.strength for each in results if each.status == "unknown"]
        is_drawn = not batch.is_many and not as_json
        return Report(
            "pruned",
            text=in_terminal_characters("".join(map(_grid, results))) if is_drawn else "",
            records=[each.to_dict() for each in results if as_json],
            messages=[f"{source.label}: {name} was cut short by the time limit" for name in late],
            drawable=results[0],
            status=max(status.of_verdict(each.status) for each in results),
        )

    worst = batch.run("Pruning", job, picture=batch.picture_file(output), summary=None)
    if not as_json and any(tallies.values()):
        show_line("\n".join(_table(tallies, batch.is_many)))
    return worst


def _grid(result: Propagation) -> str:
    return (
        kakuro_cp.render(result, titles=[result.strength], width=terminal_width(), labels=True)
        + "\n"
    )


def _tally(result: Propagation) -> dict[str, int]:
    sizes = [len(digits) for line in result.candidates for digits in line if digits]
    sums = {"cells": len(sizes), "fixed": sizes.count(1), "candidates": sum(sizes)}
    return {"puzzles": 1, result.status: 1, **sums}


def _table(tallies: dict[Strength, Counter[str]], many: bool) -> list[str]:
    possible = ("solved", "open", "unsolvable", "unknown")
    seen = [name for name in possible if any(tally[name] for tally in tallies.values())]
    shown = ["solved", *(name for name in seen if name != "solved")]
    rows = [["strength", *(shown if many else ["status"]), "cells fixed", "candidates a cell"]]
    for name, tally in tallies.items():
        verdicts = [str(tally[each]) for each in shown] if many else [*filter(tally.get, seen)]
        figures = ["-", "-"]
        if cells := tally["cells"]:
            figures = [f"{tally['fixed']}/{cells}", f"{tally['candidates'] / cells:.2f}"]
        rows.append([name, *verdicts, *figures])
    return [counted(tally["puzzles"], "puzzle"), *aligned(rows)] if many else aligned(rows)
