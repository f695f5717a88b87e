"""What a solve proved, and what it cost."""

from dataclasses import dataclass
from typing import NamedTuple

from kakuro_cp.cells import Grid
from kakuro_cp.drawing.drawable import Drawable
from kakuro_cp.drawing.picture import Picture
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Status
from kakuro_cp.solving.engines import EngineName
from kakuro_cp.stats import Stats
from kakuro_cp.verdicts import YesOrNo
from kakuro_cp.wording.records import Record, grid_record


class EngineAnswer(NamedTuple):
    """What one engine said in a cross-check. The DFS has no encoding."""

    engine: EngineName
    encoding: str | None
    status: Status
    seconds: float
    solution: Grid | None


@dataclass(frozen=True, slots=True)
class Result(Drawable, YesOrNo):
    """A verdict. `unknown` means that a limit ended the search, never that there is no solution.

    `solution` has been checked against the rules. `unique` says whether it is the only one, if a
    short search has settled that, outside the times in `stats`. `reason` says why there is none,
    where arithmetic alone shows it. `notes` reports a fallback, or a verdict that only one engine
    has shown. `cross_check` has each engine's answer, if one was asked for. If it `gave_up`, CP-SAT
    was stopped by its parameters and not by the time limit.
    """

    puzzle: Puzzle
    status: Status
    solution: Grid | None
    unique: bool | None
    engine: EngineName
    stats: Stats
    reason: str | None = None
    notes: tuple[str, ...] = ()
    cross_check: tuple[EngineAnswer, ...] | None = None
    gave_up: bool = False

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
            **self.stats.to_dict(),
            "unique": self.unique,
            "reason": self.reason,
            "cross_check": checked,
        }

    def _picture(self) -> Picture:
        captions = {"solved": "", "unsolvable": "No solution", "unknown": "No verdict in time"}
        caption = "One of several solutions" if self.unique is False else captions[self.status]
        return Picture(self.puzzle.squares, self.solution, caption=caption)
