"""Turns results into the plain data of the commands' JSON."""

from collections.abc import Iterable
from typing import Any

from kakuro_cp.cells import Cell, Grid, Run

Record = dict[str, Any]
"""It holds only dicts, lists, strings, numbers, booleans and None, as JSON does."""


def plain(value: Any) -> Any:
    """Named tuples become dicts, and other tuples become lists, at any depth."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, tuple | list) else value


def grid_record(grid: Grid | None) -> list[list[int | None]] | None:
    """The same as `plain` gives, but quick enough for a large batch."""
    return None if grid is None else list(map(list, grid))


def cell_records(cells: Iterable[Cell]) -> list[Record]:
    return [{"row": row, "col": col} for row, col in cells]


def run_records(runs: Iterable[Run]) -> list[Record]:
    return [
        {"row": run.row, "col": run.col, "direction": run.direction, "clue": run.clue}
        for run in runs
    ]
