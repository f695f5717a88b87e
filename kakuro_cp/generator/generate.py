"""New puzzles: proved unique, without givens, and of exactly the grade asked for."""

import random
from threading import Event

from kakuro_cp.cells import BLANK, WHITE, Black
from kakuro_cp.dfs import Adaptive, shared_tables
from kakuro_cp.errors import (
    InputError,
    OptionError,
    TimeLimitError,
    VerificationError,
    require_choice,
    require_range,
)
from kakuro_cp.generator.annealer import Annealer
from kakuro_cp.generator.experts import is_large, judged
from kakuro_cp.generator.graded_board import GradedBoard
from kakuro_cp.generator.layout import random_layout
from kakuro_cp.generator.loose import BLACK_SHARE, loose_fill, loose_layout, random_fill
from kakuro_cp.limits.budget import Budget
from kakuro_cp.logic.grade import grade_unique
from kakuro_cp.logic.ladder import DIFFICULTIES, Difficulty
from kakuro_cp.puzzle import MAX_SIDE, Puzzle, require_puzzle, with_sums

_SIDES, _LOOSE_SIDES = (5, 50), (2, MAX_SIDE)
GENERATE_SECONDS = 120.0

# The share of white cells for each grade, from easy to expert. More white cells make longer runs,
# which give less away.
_WHITE_SHARES = (0.69, 0.71, 0.73, 0.73)
# In a grid of at most this many cells, a random amount up to the bonus is added to the share of
# white cells. With one fixed share, a small grid would have too few different patterns.
_SMALL_GRID_CELLS, _SMALL_GRID_BONUS = 64, 0.15
# In a large grid the edge cuts fewer runs short, so every grade uses this share.
_LARGE_GRID_CELLS, _LARGE_GRID_SHARE = 350, 0.705
# For each grade, how much the annealer favours clues that have only one digit set. Easy published
# puzzles have many of those.
_ONE_SET_BONUSES = (900, 300, 100, 100)
# Each puzzle gets a random *gentleness* from 0 to 1, which says how near it should be to the grade
# below, so that the puzzles of one grade vary in score. After each failed attempt, the gentleness
# is multiplied by this factor.
_GENTLENESS_KEPT = 0.9
_TEMPERATURE = 150
_TEMPERATURE_PER_STALL = 15
_MAX_STALLS = 60
_FRUITLESS_VISITS = 300
_EASY, _MEDIUM, _HARD, _EXPERT = range(len(DIFFICULTIES))
_TOUGHENING_ROUNDS = 20
_TOUGHENING_MOVES = 100
# An expert puzzle is made harder by only this many random changes at a time, so that it ends up
# needing few what-if chains.
_EXPERT_MOVES = 20


def generate(
    rows: int | None = None,
    cols: int | None = None,
    *,
    difficulty: Difficulty = "medium",
    seed: int | None = None,
    layout: Puzzle | None = None,
    time_limit: float | None = GENERATE_SECONDS,
    loose: bool = False,
    cancel: Event | None = None,
) -> Puzzle:
    """A new puzzle of this size, or on the white cells of `layout`.

    The size includes the top row and left column of clues. With a `seed`, the same arguments give
    the same puzzle. Raises `TimeLimitError` if no unique one of this difficulty is found in time.

    A `loose` puzzle is test data, whose clues are the sums of random digits. It has a solution, but
    is seldom unique, and `difficulty` has no effect on it.
    """
    require_choice("difficulty", difficulty, DIFFICULTIES)
    if seed is not None:
        seed = require_range("the seed", seed, 0)
    if layout is not None:
        require_puzzle(layout)
        if (rows, cols) not in ((None, None), (layout.rows, layout.cols)):
            raise OptionError(f"the layout is {layout.rows}x{layout.cols}, not {rows}x{cols}")
        layout = _bare(layout)
        rows, cols = layout.rows, layout.cols
    elif rows is None or cols is None:
        raise OptionError("give a size, or a layout")
    else:
        sides = _LOOSE_SIDES if loose else _SIDES
        rows = require_range("the number of rows", rows, *sides)
        cols = require_range("the number of columns", cols, *sides)
    level = DIFFICULTIES.index(difficulty)
    budget, rng = Budget(time_limit, cancel), random.Random(seed)
    if loose:
        while layout is None or not layout.cells:
            layout = loose_layout(rows, cols, BLACK_SHARE, rng)
        return with_sums(layout, loose_fill(layout, rng, budget))
    # Each grade gets its own random numbers, or one seed would give nearly the same puzzle in all.
    rng = random.Random(f"{difficulty} {rng.getrandbits(64)}")
    gentleness = rng.random()
    try:
        while True:
            share = _WHITE_SHARES[level] if rows * cols < _LARGE_GRID_CELLS else _LARGE_GRID_SHARE
            if rows * cols <= _SMALL_GRID_CELLS:
                share += rng.random() * _SMALL_GRID_BONUS
            pattern = layout or random_layout(rows, cols, share, rng, budget)
            if puzzle := _fill(pattern, level, gentleness, rng, budget):
                break
            gentleness *= _GENTLENESS_KEPT
        if Adaptive(puzzle, budget).count_to_two() != 1:
            raise VerificationError("the logic solver finished a puzzle that is not unique")
    except TimeLimitError:
        if budget.is_cancelled:
            raise TimeLimitError("cancelled before a puzzle was found") from None
        advice = "a pattern with shorter runs" if layout else "another size"
        raise TimeLimitError(
            f"no {difficulty} {rows}x{cols} puzzle was found in {time_limit:g} s; "
            f"try a longer time limit, another difficulty or {advice}"
        ) from None
    return puzzle


def _bare(layout: Puzzle) -> Puzzle:
    if not layout.cells:
        raise InputError("the layout has no white cells")
    for run in layout.runs:
        if run.starts_at_edge:
            cause = "the layout needs a black top row and left column to hold its clues"
            raise InputError(cause, cell=run.cells[0])
    return Puzzle(
        [BLANK if isinstance(s, Black) else WHITE for s in line] for line in layout.squares
    )


def _fill(
    layout: Puzzle, level: int, gentleness: float, rng: random.Random, budget: Budget
) -> Puzzle | None:
    """One attempt to put digits into the layout so that their sums make a puzzle of this grade.

    It is limited by work and not by time, so a seed always gives the same result.
    """
    board = GradedBoard(layout, shared_tables())
    first_level, moves = level, _TOUGHENING_MOVES
    if level in (_MEDIUM, _HARD):
        # The higher the gentleness, the nearer the puzzle stays to the grade below: more of its
        # runs may use only that grade's techniques, and fewer moves are made to harden it.
        moves = 5 + int(moves * (1 - gentleness) ** 2)
        for run in range(len(layout.runs)):
            if rng.random() ** 3 < gentleness:
                board.hold_back(run, level - 1)
    elif level == _EXPERT:
        # What-if chains are too slow to anneal with, so an expert puzzle starts at a lower grade.
        # An easy start gives shorter hints, and so fewer rejections. But hardening changes little
        # of a large grid, which would then stay easy in most places.
        first_level = _HARD if is_large(layout) else _EASY
        moves = _EXPERT_MOVES
    annealer = Annealer(board, random_fill(layout, rng, budget), rng.getrandbits(30))
    annealer.one_set_bonus = _ONE_SET_BONUSES[level]
    if not _anneal(annealer, first_level, len(layout.cells), budget):
        return None
    for _ in range(_TOUGHENING_ROUNDS):
        budget.check()
        if level == _EASY or annealer.toughen(level, moves):
            puzzle = with_sums(layout, annealer.fill())
            if level == _EXPERT:
                verdict = judged(puzzle, budget)
                if verdict == "too easy":
                    continue
                if verdict == "inhumane":
                    return None
            graded = grade_unique(puzzle, budget)
            if graded.reason:
                return None
            if graded.grade == DIFFICULTIES[level]:
                return puzzle
    return None


def _anneal(annealer: Annealer, level: int, cells: int, budget: Budget) -> bool:
    """Anneal until the techniques of this level solve the grid.

    False if that stops making progress.

    The temperature rises while nothing changes, because the last unsolved cells often need their
    surroundings redone.
    """
    previous = fewest = cells
    stalls = fruitless = 0
    while fruitless < _FRUITLESS_VISITS:
        budget.check()
        unsolved = annealer.visit(level, _TEMPERATURE + _TEMPERATURE_PER_STALL * stalls)
        if unsolved == 0:
            return True
        stalls = min(stalls + 1, _MAX_STALLS) if unsolved == previous else 0
        fruitless = 0 if unsolved < fewest else fruitless + 1
        previous, fewest = unsolved, min(fewest, unsolved)
    return False
