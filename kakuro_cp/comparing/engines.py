"""Our own engines as contenders: CP-SAT with any encoding, and the DFS with any search."""

from dataclasses import replace
from typing import NamedTuple

from kakuro_cp.cells import BLANK, WHITE, Black
from kakuro_cp.comparing.measurements import Entry
from kakuro_cp.cpsat.encoding import TABLES
from kakuro_cp.dfs import PIECES
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import Attempt, Goal, attempt
from kakuro_cp.solving.confirm import confirmed
from kakuro_cp.solving.engines import CpSat, Dfs, Engine
from kakuro_cp.stats import Stats

# Propagation alone does not solve this puzzle, so a warm-up on it also runs an engine's search. It
# has several solutions.
TINY_PUZZLE = Puzzle(
    [
        [BLANK, Black(down=10), Black(down=10)],
        [Black(across=10), WHITE, WHITE],
        [Black(across=10), WHITE, WHITE],
    ]
)


class OurEngine(NamedTuple):
    engine: Engine

    def entry(self, stats: Stats) -> Entry:
        engine = self.engine
        if isinstance(engine, Dfs):
            return Entry("dfs", "engine", {each: "false" for each in PIECES if each in engine.off})
        settings = {"preset": engine.preset} | {name: str(v) for name, v in engine.params.items()}
        # The goal, and a model's search strategy, change these two. So they are read from the run.
        if stats.workers is not None:
            settings.pop("num_search_workers", None)
            settings["num_workers"] = str(stats.workers)
        if stats.branching:
            settings["search_branching"] = stats.branching
        return Entry("cpsat", "engine", settings)

    def inputs(self) -> list[str]:
        file = isinstance(self.engine, CpSat) and self.engine.encoding.file
        return [file] if file else []

    def warm_up(self, goal: Goal) -> None:
        engine = self.engine
        engine.load()
        if isinstance(engine, CpSat):
            # The user's encoding may be meant for one puzzle only, so it is not run on another.
            engine = CpSat(TABLES if engine.encoding.is_own else engine.encoding, workers=1)
        attempt(engine, TINY_PUZZLE, Budget(1), goal)

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, goal: Goal = "first") -> Attempt:
        engine, allowed = replace(self.engine, seed=seed), budget.remaining
        answer = attempt(engine, puzzle, budget, goal)
        return confirmed(answer, engine, puzzle, budget.renewed(allowed), goal)
