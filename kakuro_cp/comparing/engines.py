"""Our own engines as contenders: CP-SAT with any encoding, and the DFS with any search."""

from contextlib import suppress
from functools import cache
from typing import NamedTuple

from kakuro_cp import dfs
from kakuro_cp.cells import BLANK, WHITE, Black
from kakuro_cp.comparing.trial import Trial, judge_solutions
from kakuro_cp.cpsat.encoding import TABLES
from kakuro_cp.errors import TimeLimitError
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.solving.attempt import GAVE_UP, Settings, attempt, load_engine
from kakuro_cp.solving.portfolio import portfolio
from kakuro_cp.solving.result import Engine

# Propagation alone does not solve this puzzle, so a warm-up on it also runs an engine's search.
TINY_PUZZLE = Puzzle(
    [
        [BLANK, Black(down=10), Black(down=10)],
        [Black(across=10), WHITE, WHITE],
        [Black(across=10), WHITE, WHITE],
    ]
)


class OurEngine(NamedTuple):
    """CP-SAT or the DFS as a contender. `file` is the .py file of a user's encoding, if any."""

    engine: Engine
    chosen: Settings
    file: str | None = None

    def settings(self, unique: bool) -> dict[str, str]:
        if self.engine == "dfs":
            return {piece: "false" for piece in dfs.PIECES if piece in self.chosen.off}
        preset, params = self.chosen.preset, dict(self.chosen.params or {})
        usual = self.chosen.workers or (1 if preset == "lean" else 0)
        workers = params.pop("num_workers", params.pop("num_search_workers", usual))
        typed = {name: str(value) for name, value in params.items()}
        # CP-SAT lists solutions correctly only with one worker.
        return {"preset": preset, "num_workers": "1" if unique else str(workers)} | typed

    def inputs(self) -> list[str]:
        return [self.file] if self.file else []

    def warm_up(self, unique: bool) -> None:
        load_engine(self.engine, self.chosen)
        # The user's encoding may be meant for one puzzle only, so it is not run on another.
        encoding = TABLES if self.chosen.encoding.is_own else self.chosen.encoding
        settings = self.chosen._replace(encoding=encoding, model=None)
        _warm_up(self.engine, settings._replace(params=None))

    def run(self, puzzle: Puzzle, budget: Budget, seed: int = 0, unique: bool = False) -> Trial:
        judging_seconds = budget.remaining
        settings = self.chosen._replace(seed=seed)
        answer = attempt(puzzle, self.engine, settings, budget, "two" if unique else "first")
        trial = judge_solutions(puzzle, answer.solutions)
        if trial.status == "wrong":
            trial = trial._replace(output=_as_text(puzzle, answer.solutions[-1]))
        else:
            trial = trial._replace(status=answer.status, fault=GAVE_UP if answer.gave_up else None)
            is_own_encoding = self.chosen.encoding.is_own and not self.chosen.model
            if is_own_encoding and answer.finished and trial.found < (2 if unique else 1):
                trial = _with_lost_solutions(trial, puzzle, budget.renewed(judging_seconds))
        return trial._replace(stats=answer.stats(), cpu_seconds=answer.cpu_seconds)


@cache
def _warm_up(engine: Engine, settings: Settings) -> None:
    attempt(TINY_PUZZLE, engine, settings, Budget(1))


def _with_lost_solutions(trial: Trial, puzzle: Puzzle, budget: Budget) -> Trial:
    """Add a fault if the DFS finds more solutions than the user's encoding says there are."""
    with suppress(TimeLimitError):
        if portfolio(puzzle, budget).count_to_two() > trial.found:
            claim = "only one solution" if trial.found else "no solution"
            truth = "several" if trial.found else "one"
            fault = f"says that there is {claim}, but the DFS finds {truth}"
            return trial._replace(fault=fault, symptom="lost solution", output=claim)
    return trial


def _as_text(puzzle: Puzzle, digits: list[int]) -> str:
    """As `solve` prints a grid. An unsound encoding may have put any number into a cell."""
    held = dict(zip(puzzle.cells, digits, strict=True))
    cols = range(1, puzzle.cols + 1)
    rows = ([str(held.get((row, col), "_")) for col in cols] for row in range(1, puzzle.rows + 1))
    return "\n".join(map(" ".join, rows))
