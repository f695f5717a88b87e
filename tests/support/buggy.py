"""A contest program with a choice of planted bugs: `python buggy.py BUG`."""

import sys
from itertools import combinations

bug = sys.argv[1]
rows, cols, *tokens = sys.stdin.read().split()
rows, cols = int(rows), int(cols)
grid = {divmod(place, cols): token for place, token in enumerate(tokens)}
runs = []
for (row, col), token in grid.items():
    for clue, (down, along) in zip(token.split("\\"), ((1, 0), (0, 1)), strict=False):
        cells = [(row + down, col + along)]
        while grid.get(cells[-1]) == ".....":
            cells.append((cells[-1][0] + down, cells[-1][1] + along))
        if clue.isdigit():
            runs.append((int(clue), cells[:-1]))


def sets(clue, length):
    digits = range(1, 9 if bug == "no nines in pairs" and length == 2 else 10)
    if bug == "crash on long runs" and length > 5:
        raise IndexError("the table is too short")
    return [set(each) for each in combinations(digits, length) if sum(each) == clue]


def solve(options):
    changed = True
    while changed:
        changed = False
        for choices, cells in runs:
            placed = [min(options[cell]) for cell in cells if len(options[cell]) == 1]
            fitting = [
                each
                for each in choices
                if each >= set(placed) and all(each & options[cell] for cell in cells)
            ]
            if not fitting or len(set(placed)) < len(placed):
                return None
            for cell in cells:
                kept = options[cell] & set().union(*fitting) - set(placed)
                if len(options[cell]) > 1 and kept != options[cell]:
                    options[cell], changed = kept, True
    undecided = [cell for cell in options if len(options[cell]) != 1]
    if not undecided:
        return options
    cell = min(undecided, key=lambda each: len(options[each]))
    return next(filter(None, (solve(options | {cell: {d}}) for d in options[cell])), None)


runs = [(sets(clue, len(cells)), cells) for clue, cells in runs]
found = solve({cell: set(range(1, 10)) for cell in grid if grid[cell] == "....."})
if found is None:
    sys.exit(print("no solution"))
for row in range(rows):
    line = [min(found.get((row, col), "_")) for col in range(cols)]
    if bug == "rows ending in a digit are swapped" and "_" not in line[-2:]:
        line[-2:] = line[-1], line[-2]
    print(*line)
