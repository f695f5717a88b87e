"""What every engine reports about its work."""

from typing import NamedTuple


class Counters(NamedTuple):
    """An engine's work. CP-SAT has no nodes, and the DFS has no model."""

    nodes: int | None = None
    branches: int = 0
    conflicts: int = 0
    restarts: int = 0
    variables: int | None = None
    constraints: int | None = None
    table_rows: int | None = None
