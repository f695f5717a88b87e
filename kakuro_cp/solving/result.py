"""What a solve proved, and what it cost."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakuro_cp.cells import Grid
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.verdicts import WarnsIfNegative
from kakuro_cp.wording.records import Record, grid_record

Status = Literal["solved", "unsolvable", "unknown"]
Engine = Literal["cpsat", "dfs"]


@dataclass(frozen=True, slots=True)
class Stats:
    """Times in seconds, without imports, and the counters of the engine that answered.

    `seconds` runs from puzzle to answer. It exceeds build plus search only when time also
    went to another engine: before a fallback, or in a cross-check.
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


class EngineAnswer(NamedTuple):
    """What one engine said in a cross-check. The DFS has no encoding."""

    engine: Engine
    encoding: str | None
    status: Status
    seconds: float
    solution: Grid | None


@dataclass(frozen=True, slots=True)
class Result(Drawable, WarnsIfNegative):
    """A verdict. `unknown` means that a limit ended the search, never that there is no solution.

    `solution` has been checked against the rules. `reason` says why there is none, where
    arithmetic alone shows it. `notes` reports a fallback or an unfinished cross-check.
    `cross_check` has each engine's answer, if one was asked for.
    """

    puzzle: Puzzle
    status: Status
    solution: Grid | None
    engine: Engine
    stats: Stats
    reason: str | None = None
    notes: tuple[str, ...] = ()
    cross_check: tuple[EngineAnswer, ...] | None = None

    def to_dict(self) -> Record:
        """The record that `solve --json` prints, without the file's name (`source`)."""
        checked = self.cross_check and [
            {name: getattr(each, name) for name in ("engine", "encoding", "status", "seconds")}
            for each in self.cross_check
        ]
        return {
            "status": self.status,
            "engine": self.engine,
            "grid": grid_record(self.solution),
            **{name: getattr(self.stats, name) for name in Stats.__slots__},
            "reason": self.reason,
            "cross_check": checked,
        }

    def _picture(self) -> Picture:
        captions = {"solved": "", "unsolvable": "No solution", "unknown": "No verdict in time"}
        return Picture(self.puzzle.squares, self.solution, caption=captions[self.status])
