"""The one way to ask a question that may be hard: the DFS, with CP-SAT for where it stalls.

Whenever the DFS has spent its turns on one part, it hands that part's candidates to CP-SAT, and
goes on if that has no verdict either. Both get more each time. Their shares are measured in work,
so the same question has the same answer on any machine.
"""

from collections.abc import Mapping
from functools import partial

from kakuro_cp.budget import Budget, WorkLimitError
from kakuro_cp.cpsat.build import encode, has_memory_to_try, load_ortools
from kakuro_cp.dfs import Adaptive
from kakuro_cp.dfs.team import Stall
from kakuro_cp.errors import DependencyError, TimeLimitError
from kakuro_cp.parts import isolate
from kakuro_cp.puzzle import Puzzle, with_clues

# In CP-SAT's own measure of work, for its first go at a part.
_FIRST_EFFORT = 0.3
_FIRST_EFFORT_IN_TURNS = 600
# Up to here the Boolean model with the full LP is the strongest. Beyond, its LP is too slow.
# What the LP does not see, clause learning on the tables often does, so the two take turns.
_MOST_CELLS_FOR_THE_LP = 150
# Past this, CP-SAT gets nowhere in the time that a person will wait.
_MOST_CELLS = 3000


def portfolio(
    puzzle: Puzzle,
    budget: Budget,
    seed: int = 0,
    clues: Mapping[int, int | None] | None = None,
    givens: Mapping[int, int] | None = None,
) -> Adaptive:
    """As `Adaptive`. OR-Tools is imported only on a stall, and done without if it cannot be."""
    consultant = partial(_ask_cpsat, puzzle, clues or {})
    return Adaptive(puzzle, budget, seed, clues, givens, consultant=consultant)


def _ask_cpsat(
    puzzle: Puzzle, clues: Mapping[int, int | None], stall: Stall, budget: Budget
) -> dict[int, int] | None:
    """Digits for the stalled cells, or None if there are none. Else raises `WorkLimitError`."""
    if len(stall.cells) > _MOST_CELLS or not has_memory_to_try():
        raise WorkLimitError
    budget.spend(_FIRST_EFFORT_IN_TURNS * stall.scale)
    budget.check()
    try:
        load_ortools()
    except DependencyError:
        raise WorkLimitError from None
    from kakuro_cp.cpsat.engine import CpSat
    from kakuro_cp.cpsat.parameters import parameters

    changed = with_clues(puzzle, {puzzle.runs[index]: clue for index, clue in clues.items()})
    runs = [run for run in changed.runs if not stall.cells.isdisjoint(run.indices)]
    cells = sorted({cell for run in runs for cell in run.indices})
    has_lp = len(stall.cells) <= _MOST_CELLS_FOR_THE_LP and stall.number % 2 == 0
    domains = [stall.candidates[cell] for cell in cells]
    model = encode(isolate(changed, runs), "boolean" if has_lp else "tables", budget, domains)
    chosen = parameters("lean", None, stall.number, {})
    chosen.linearization_level = 2 if has_lp else 1
    if has_lp:
        # With all its rows from the start, the LP alone refutes most such parts.
        chosen.add_lp_constraints_lazily = False
        chosen.cut_level = 0
    chosen.max_deterministic_time = _FIRST_EFFORT * stall.scale
    try:
        digits = CpSat(model, budget, chosen).first()
    except TimeLimitError:
        # A turn of a `WorkBudget` is no time, so only the clock can have ended this.
        if not budget.remaining:
            raise
        raise WorkLimitError from None
    return None if digits is None else dict(zip(cells, digits, strict=True))
