from kakuro_cp.limits.budget import Budget
from kakuro_cp.puzzle import grid_of


def grids(puzzle, found):
    return sorted(grid_of(puzzle, digits) for digits in found)


def masks_of(puzzle, solutions):
    return [sum({1 << grid[r - 1][c - 1] - 1 for grid in solutions}) for r, c in puzzle.cells]


def possible_digits(dfs, puzzle):
    search, masks = dfs.Adaptive(puzzle, Budget()), [0] * len(puzzle.cells)
    search.prober(search.first()).possible_digits(masks, Budget())
    return masks


def run_alone(dfs, helper, puzzle):
    """One helper as the whole search: its digits or None, and the search."""
    kind, board_kind = dfs.helpers.team.HELPERS[helper]
    board = board_kind(puzzle, dfs.shared_tables())
    if not board.settle():
        return None, None
    search = kind(board, 0)
    for part in range(search.order.part_count):
        search.begin(part)
        search.return_to_guard()
        if not search.advance(10**9):
            return None, search
    return board.digits(), search
