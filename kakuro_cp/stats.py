"""What a run of an engine cost."""

from dataclasses import dataclass

RECORDED = (
    *("seconds", "build_seconds", "search_seconds"),
    *("nodes", "branches", "conflicts", "restarts", "variables", "constraints", "table_rows"),
)
"""The fields of `Stats` that JSON and CSV hold."""


@dataclass(frozen=True, slots=True)
class Stats:
    """Times in seconds, without imports or checks, and the counters of the engine that answered.

    `seconds` runs from puzzle to answer. It exceeds build plus search by any time that went to
    another try or another engine. CP-SAT has no nodes, and the DFS has no model.

    The last five are CP-SAT's alone. `effort` is its deterministic time, which measures work
    whatever the machine's load. `workers` and `branching` are the parameters that it ran with, the
    second unless it was automatic. `integers` and `booleans` count the variables that it searched
    over, after presolve.
    """

    seconds: float = 0.0
    build_seconds: float = 0.0
    search_seconds: float = 0.0
    nodes: int | None = None
    branches: int = 0
    conflicts: int = 0
    restarts: int = 0
    variables: int | None = None
    constraints: int | None = None
    table_rows: int | None = None
    effort: float = 0.0
    workers: int | None = None
    branching: str | None = None
    integers: int | None = None
    booleans: int | None = None

    def to_dict(self) -> dict[str, float | None]:
        return {name: getattr(self, name) for name in RECORDED}
