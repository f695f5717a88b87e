"""Random patterns, and random digits for them. The sums of those digits make a solvable puzzle."""

import random
from collections.abc import Callable

from kakuro_cp.cells import ALL_DIGITS, BLANK, DIGITS, MAX_RUN, WHITE, bit
from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import Puzzle
from kakuro_cp.puzzle.parts import crossing_runs

BLACK_SHARE = 0.2
# A fill that leans takes the least or the greatest of this many random digits for each cell.
_DRAWS = 12


def loose_layout(rows: int, cols: int, black_share: float, rng: random.Random) -> Puzzle:
    """An unclued, framed puzzle. Runs that would pass nine cells are cut at a random place."""
    white = [
        [0 not in (row, col) and rng.random() >= black_share for col in range(cols)]
        for row in range(rows)
    ]
    lines = [[(row, col) for col in range(cols)] for row in range(rows)]
    for line in (*lines, *zip(*lines, strict=True)):
        length = 0
        for position, (row, col) in enumerate(line):
            length = length + 1 if white[row][col] else 0
            if length > MAX_RUN:
                length = rng.randrange(MAX_RUN - 1)
                row, col = line[position - length]
                white[row][col] = False
    return Puzzle([WHITE if is_white else BLANK for is_white in line] for line in white)


def loose_fill(layout: Puzzle, rng: random.Random, budget: Budget) -> list[int]:
    """Digits for test data. For a share of the seeds, the sums lean to their least or greatest.

    Uniform digits nearly always make a middling sum, but a program's tables go wrong at their ends.
    """
    return random_fill(layout, rng, budget, rng.choice([min, max, None, None]))


def random_fill(
    layout: Puzzle,
    rng: random.Random,
    budget: Budget,
    lean: Callable[[list[int]], int] | None = None,
) -> list[int]:
    """A digit for each white cell, none repeated in a run.

    This is edge colouring of a bipartite graph: each cell is an edge between its across run and its
    down run. No run has more than nine cells, so by Kőnig's theorem nine digits always suffice.
    """
    crossing = crossing_runs(layout)
    digits = [0] * len(crossing)
    holders: list[dict[int, int]] = [{} for _ in layout.runs]

    def free(run: int) -> int:
        return ALL_DIGITS - sum(map(bit, holders[run]))

    def place(cell: int, digit: int) -> None:
        digits[cell] = digit
        for run in crossing[cell]:
            holders[run][digit] = cell

    for cell, (across, down) in enumerate(crossing):
        budget.check()
        open_digits = DIGITS[free(across) & free(down) or free(across)]
        wanted = lean(rng.choices(open_digits, k=_DRAWS)) if lean else rng.choice(open_digits)
        if wanted in holders[down]:
            # Swap two digits along their alternating path (a Kempe chain), which frees one of them
            # in both of the cell's runs.
            both = wanted + rng.choice(DIGITS[free(down)])
            path, run, digit = [], down, wanted
            while digit in holders[run]:
                path.append(holders[run][digit])
                run, digit = sum(crossing[path[-1]]) - run, both - digit
            for step in path:
                for run in crossing[step]:
                    del holders[run][digits[step]]
            for step in path:
                place(step, both - digits[step])
        place(cell, wanted)
    return digits
