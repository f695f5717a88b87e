"""All solutions: how many, and one after another."""

from collections.abc import Iterator
from dataclasses import dataclass

from kakuro_cp import dfs
from kakuro_cp.budget import Budget
from kakuro_cp.cells import Grid
from kakuro_cp.errors import TimeLimitError, require_choice, require_range
from kakuro_cp.parts import connected_parts, isolate
from kakuro_cp.puzzle import Puzzle, require_puzzle
from kakuro_cp.result import Engine
from kakuro_cp.rules import verified_grid
from kakuro_cp.solving.attempt import ENGINES, Settings, build_solver, load_engine


@dataclass(frozen=True, slots=True)
class Count:
    """The number of solutions if `exact`; otherwise there are at least this many."""

    count: int
    exact: bool
    engine: Engine


def solutions(
    puzzle: Puzzle,
    *,
    engine: str = "auto",
    encoding: str = "tables",
    search: str = "adaptive",
    time_limit: float | None = None,
    seed: int = 0,
) -> Iterator[Grid]:
    """Every solution once, verified. Raises `TimeLimitError` rather than end early.

    `auto` is the DFS here, which enumerates far faster and in constant memory.
    """
    chosen, settings = _prepare(puzzle, engine, Settings(encoding, search, seed=seed))
    solver = build_solver(puzzle, chosen, settings, Budget(time_limit))
    return (verified_grid(puzzle, digits, chosen) for digits in solver.solutions())


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    engine: str = "auto",
    encoding: str = "tables",
    search: str = "adaptive",
    time_limit: float | None = None,
    seed: int = 0,
) -> Count:
    """Count solutions, multiplying over independent parts, and stop on reaching `limit`."""
    if limit is not None:
        limit = require_range("the limit", limit, 1)
    chosen, settings = _prepare(puzzle, engine, Settings(encoding, search, seed=seed))
    budget = Budget(time_limit)
    if chosen == "dfs" and search == "adaptive":
        bounds = dfs.Adaptive(puzzle, budget, settings.seed).lower_bounds()
    else:
        bounds = _lower_bounds(puzzle, chosen, settings, budget)
    found = 0
    try:
        for found in bounds:
            if limit is not None and found >= limit:
                return Count(limit, False, chosen)
    except TimeLimitError:
        return Count(found, False, chosen)
    return Count(found, True, chosen)


def _prepare(puzzle: Puzzle, engine: str, settings: Settings) -> tuple[Engine, Settings]:
    require_puzzle(puzzle)
    require_choice("engine", engine, ENGINES)
    settings = settings.checked()
    chosen: Engine = "cpsat" if engine == "cpsat" else "dfs"
    load_engine(chosen)
    return chosen, settings


def _lower_bounds(
    puzzle: Puzzle, engine: Engine, settings: Settings, budget: Budget
) -> Iterator[int]:
    """As `Adaptive.lower_bounds`, for engines that do not split a puzzle themselves."""
    parts = [isolate(puzzle, runs) for runs in connected_parts(puzzle)]
    # One empty part makes the product 0, so no bound holds until each has a solution.
    for part in parts:
        if build_solver(part, engine, settings, budget).first() is None:
            return
    product = 1
    yield product
    for part in parts:
        others = product
        solver = build_solver(part, engine, settings, budget)
        for number, digits in enumerate(solver.solutions(), 1):
            verified_grid(part, digits, engine)
            product = others * number
            yield product
