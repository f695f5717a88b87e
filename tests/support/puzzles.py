"""Seeded random puzzles, for tests and benchmarks."""

import random
from functools import cache
from itertools import count, cycle

from kakuro_cp import Black, Puzzle, load, solve
from kakuro_cp.checking.slips import slip_rank
from kakuro_cp.generator.loose import loose_layout, random_fill
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import digits_of, grid_of, with_clues, with_sums
from tests.support import brute_force
from tests.support.paths import INSTANCES


def layout(rows, cols, black_share, rng, framed=True):
    if framed:
        return loose_layout(rows, cols, black_share, rng)
    return Puzzle(
        line[1:] for line in loose_layout(rows + 1, cols + 1, black_share, rng).squares[1:]
    )


def leaning_fill(puzzle, rng, lean):
    """Swap two digits along random chains. `lean` is the chance to refuse a rise in the total."""
    digit = {cell: sum(cell) % 9 + 1 for cell in puzzle.cells}
    peers = {cell: [] for cell in puzzle.cells}
    for run in puzzle.runs:
        for cell in run.cells:
            peers[cell] += run.cells
    for start in rng.choices(puzzle.cells, k=8 * len(puzzle.cells)):
        pair = {digit[start], rng.randint(1, 9)}
        chain = [start]
        for cell in chain:
            chain += {peer for peer in peers[cell] if digit[peer] in pair and peer not in chain}
        if lean and sum(sum(pair) - 2 * digit[cell] for cell in chain) > 0 and rng.random() < lean:
            continue
        for cell in chain if len(pair) == 2 else ():
            digit[cell] = sum(pair) - digit[cell]
    return list(digit.values())


def clued(pattern, rng, unclued=0.0, givens=0.0, fill=None):
    digit = dict(zip(pattern.cells, fill or random_fill(pattern, rng, Budget()), strict=True))
    rows = [list(line) for line in pattern.squares]
    for run in pattern.runs:
        if run.row and run.col and rng.random() >= unclued:
            total = sum(digit[cell] for cell in run.cells)
            holder = rows[run.row - 1][run.col - 1]
            rows[run.row - 1][run.col - 1] = holder._replace(**{run.direction: total})
    for row, col in pattern.cells:
        if rng.random() < givens:
            rows[row - 1][col - 1] = digit[row, col]
    return Puzzle(rows)


def loose(size, seed, black_share=0.15, unclued=0.0, givens=0.0):
    """As `generate --loose`, at any density, and with oddities."""
    rng = random.Random(seed)
    return clued(layout(size, size, black_share, rng), rng, unclued, givens)


def dense(size, seed):
    """Few black cells, a fill that leans to low digits, and often two clues moved apart."""
    rng = random.Random(seed)
    pattern = layout(size, size, rng.choice([0, 0.03, 0.06]), rng)
    puzzle = clued(pattern, rng, fill=leaning_fill(pattern, rng, rng.choice([0, 0.5, 1])))
    for _ in range(rng.choice([0, 1, 2, 4])):
        puzzle = shifted(puzzle, rng)
    return puzzle


def mistyped(puzzle, rng):
    """The puzzle with one clue changed, and that clue's run as it was."""
    run = rng.choice([run for run in puzzle.runs if run.clue])
    typed = rng.choice([n for n in range(max(1, run.clue - 9), run.clue + 10) if n != run.clue])
    return puzzle.with_clue(run, typed), run


def twice_mistyped(puzzle, rng, rank=0):
    """The puzzle with two slips of at most this rank, and those clues' runs as they were."""
    runs = rng.sample([run for run in puzzle.runs if run.clue], 2)
    slips = {
        run: rng.choice([n for n in range(1, 50) if slip_rank(n, run.clue) <= rank]) for run in runs
    }
    return with_clues(puzzle, slips), sorted(runs)


def blurred(puzzle, rng, changes):
    """A unique puzzle's answer with digits changed at random: the new sums, and the digits."""
    fill = digits_of(puzzle, solve(puzzle, engine="dfs").solution)
    for cell in rng.sample(range(len(fill)), len(fill)):
        held = {fill[index] for run in puzzle.runs if cell in run.indices for index in run.indices}
        if changes and (free := sorted({*range(1, 10)} - held)):
            fill[cell], changes = rng.choice(free), changes - 1
    return with_sums(puzzle, fill), grid_of(puzzle, fill)


def shifted(puzzle, rng):
    """One unit moved between two across clues: often unsolvable, but the totals still agree."""
    runs = [run for run in puzzle.runs if run.direction == "across" and (run.clue or 0) > 1]
    if len(runs) < 2:
        return puzzle
    one, other = rng.sample(runs, 2)
    return puzzle.with_clue(one, one.clue + 1).with_clue(other, other.clue - 1)


@cache
def small(seed):
    """A puzzle of any shape and oddity, solvable or not, with its solutions by brute force."""
    for attempt in count():
        rng = random.Random(f"{seed}/{attempt}")
        pattern = layout(rng.randint(2, 5), rng.randint(2, 5), 0.25, rng, rng.random() < 0.9)
        if not 1 <= len(pattern.cells) <= 9:
            continue
        puzzle = clued(pattern, rng, rng.choice([0, 0, 0.2]), rng.choice([0, 0, 0.2]))
        if any(run.clue for run in puzzle.runs):
            for _ in range(rng.choice([0, 0, 0, 1, 1, 2])):
                puzzle = rng.choice([shifted(puzzle, rng), mistyped(puzzle, rng)[0]])
        if rng.random() < 0.1:
            puzzle = puzzle.with_givens({rng.choice(puzzle.cells): rng.randint(1, 9)})
        if len(found := brute_force.solutions(puzzle, 300)) < 300:
            break
    return puzzle, found


def tiled(puzzles, side):
    """The puzzles side by side, over and over, in shelves that fill a square grid."""
    rows = [[Black()] * side for _ in range(side)]
    top = left = height = 0
    for puzzle in cycle([each for each in puzzles if max(each.rows, each.cols) <= side / 2]):
        if left + puzzle.cols > side:
            top, left, height = top + height, 0, 0
        if top + puzzle.rows > side:
            break
        for offset, line in enumerate(puzzle.squares):
            rows[top + offset][left : left + puzzle.cols] = line
        left, height = left + puzzle.cols, max(height, puzzle.rows)
    return Puzzle(rows)


def small_cases(wanted):
    """The small puzzles whose number of solutions is `wanted`."""
    found = [each for each in map(small, range(400)) if wanted(len(each[1]))]
    assert len(found) > 30
    return found


def graded(name):
    return load(INSTANCES / "graded" / f"{name}-seed1.txt")


def faulty_dense(seed):
    """A dense grid as a person may bring it: with unclued runs, a wrong clue or wrong givens."""
    rng = random.Random(f"faulty {seed}")
    puzzle = dense(rng.randint(6, 12), seed)
    if rng.random() < 0.3:
        puzzle, _ = mistyped(puzzle, rng)
    unclued = rng.sample(puzzle.runs, rng.choice([0, 1, 1, 2, 3]))
    cells = rng.sample(puzzle.cells, rng.choice([0, 0, 2, 6]))
    return with_clues(puzzle, dict.fromkeys(unclued)).with_givens(
        {c: rng.randint(1, 9) for c in cells}
    )
