"""The portfolio: the DFS, which asks CP-SAT for help with any part on which it stalls.

When the DFS has spent its turns on one part, it hands that part's candidates to CP-SAT. If that has
no verdict either, the DFS goes on, and both get more work the next time. Their shares are counted
in work, so a question has the same answer on any machine.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from kakuro_cp.cpsat.build import encode
from kakuro_cp.cpsat.encoding import Encoding
from kakuro_cp.cpsat.loading import load_ortools
from kakuro_cp.dfs import Adaptive
from kakuro_cp.dfs.helpers.team import Stall
from kakuro_cp.errors import DependencyError, TimeLimitError
from kakuro_cp.limits.budget import Budget, WorkLimitError
from kakuro_cp.puzzle import Puzzle, with_clues
from kakuro_cp.puzzle.parts import isolate


class _Try(NamedTuple):
    """One attempt by CP-SAT. `effort` is its limit in deterministic time, at the first stall."""

    model: str
    parameters: str
    effort: float


# One unit of CP-SAT's deterministic time takes about as long as this many turns of the DFS.
TURNS_PER_EFFORT = 3000
# All three models are tried, because each refutes at once some small parts on which the other two
# spend seconds.
_TRIES_IF_SMALL = (
    _Try("census", "", 0.02),
    # These parameters give CP-SAT the full LP relaxation, with all of its rows from the start.
    _Try("boolean", "linearization_level: 2 add_lp_constraints_lazily: false cut_level: 0", 0.03),
    _Try("tables", "cut_level: 0", 0.1),
)
_TRIES_IF_LARGE = (_Try("tables", "", 0.3),)
_MOST_CELLS_IF_SMALL = 150
# CP-SAT is not asked about a part with more cells than this, since it would take minutes.
_MOST_CELLS = 3000


def portfolio(
    puzzle: Puzzle,
    budget: Budget,
    seed: int = 0,
    clues: Mapping[int, int | None] | None = None,
    givens: Mapping[int, int] | None = None,
    near: list[int] | None = None,
) -> Adaptive:
    """An `Adaptive` search that consults CP-SAT.

    OR-Tools is imported only at the first stall. If it cannot be loaded, the DFS works alone.
    """
    consultant = partial(_ask_cpsat, puzzle, clues or {})
    return Adaptive(puzzle, budget, seed, clues, givens, consultant=consultant, near=near)


def solutions_of(puzzle: Puzzle, budget: Budget) -> Iterator[list[int]]:
    """Yield every solution. No work is done, and so no limit is met, until one is asked for."""
    yield from portfolio(puzzle, budget).solutions()


def _ask_cpsat(
    puzzle: Puzzle, clues: Mapping[int, int | None], stall: Stall, budget: Budget
) -> dict[int, int] | None:
    """Digits for the stalled cells, or None if they have no solution.

    Raises `WorkLimitError` if CP-SAT has no verdict within its share of the work.
    """
    if len(stall.cells) > _MOST_CELLS:
        raise WorkLimitError
    changed = with_clues(puzzle, {puzzle.runs[index]: clue for index, clue in clues.items()})
    runs = [run for run in changed.runs if not stall.cells.isdisjoint(run.indices)]
    cells = sorted({cell for run in runs for cell in run.indices})
    part, domains = isolate(changed, runs), [stall.candidates[cell] for cell in cells]
    for each in _TRIES_IF_SMALL if len(stall.cells) <= _MOST_CELLS_IF_SMALL else _TRIES_IF_LARGE:
        # The work is charged first, so a caller with a small budget stops here and does not wait
        # for CP-SAT.
        budget.spend(TURNS_PER_EFFORT * each.effort * stall.scale)
        budget.check()
        try:
            digits = _solve(part, domains, each, stall, budget)
        except (DependencyError, MemoryError):
            break
        except TimeLimitError:
            # This error means that either CP-SAT's effort or the caller's time has run out. Only
            # the second ends the search.
            budget.check()
            continue
        if digits is None:
            return None
        # The census is a relaxation without cells, so a solution of it gives no digits.
        if each.model != "census":
            return dict(zip(cells, digits, strict=True))
    raise WorkLimitError


def _solve(
    part: Puzzle, domains: list[int], how: _Try, stall: Stall, budget: Budget
) -> list[int] | None:
    load_ortools(is_optional=True)
    from kakuro_cp.cpsat.census import census
    from kakuro_cp.cpsat.parameters import limit_effort, parameters
    from kakuro_cp.cpsat.search import CpSatSearch

    if how.model == "census":
        model = census(part, domains)
    else:
        model = encode(part, Encoding(how.model), budget, domains)
    chosen = parameters("lean", None, stall.number, {})
    chosen.merge_text_format(how.parameters)
    limit_effort(chosen, how.effort * stall.scale)
    return CpSatSearch(model, budget, chosen).first()
