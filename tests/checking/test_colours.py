import kakuro_cp
from kakuro_cp import Black, InputError, Puzzle, WrongColour
from tests.support import cli, puzzles


def flipped(puzzle, row, col):
    """The puzzle with one cell of the other colour, or None if that leaves a run without a clue."""
    squares = list(map(list, puzzle.squares))
    if squares[row - 1][col - 1] not in (0, Black()):
        return None
    squares[row - 1][col - 1] = Black() if squares[row - 1][col - 1] == 0 else 0
    try:
        changed = Puzzle(squares)
    except InputError:
        return None
    return changed if all(run.clue for run in changed.runs) else None


def flips(puzzle):
    places = [(r, c) for r in range(1, puzzle.rows + 1) for c in range(1, puzzle.cols + 1)]
    return {place: each for place in places if (each := flipped(puzzle, *place))}


def test_exactly_the_flips_that_help_are_listed():
    statuses = set()
    for grade in ("easy", "medium", "hard", "expert"):
        right = puzzles.graded(f"8x8-{grade}")
        for (row, col), typed in flips(right).items():
            report = kakuro_cp.check(typed)
            counts = {at: kakuro_cp.count(each, limit=2).count for at, each in flips(typed).items()}
            wanted = {"unsolvable": (1, 2), "multiple": (1,), "unique": ()}[report.status]
            helping = {at: count == 1 for at, count in counts.items() if count in wanted}
            assert {(each.row, each.col): each.unique for each in report.wrong_colour} == helping
            colour = "white" if (row, col) in right.cells else "black"
            assert report or WrongColour(row, col, colour, True) in report.wrong_colour
            statuses.add(report.status)
    assert statuses >= {"unsolvable", "multiple"}


def test_the_text_and_the_json_name_the_cell():
    text = "# 4\\ 6\\ #\n\\3 . . 5\\\n\\12 . . .\n# # . #"
    assert cli.run("check", stdin=text.replace("# # . #", "# . # #")).stdout.startswith(
        "no solution: r4c2 may be black"
    )
    (record,) = cli.records(cli.run("check", "--json", stdin=text))
    assert record["wrong_colour"] == [{"row": 4, "col": 3, "should_be": "black", "unique": True}]


def test_a_conflict_names_only_the_unclued_runs_that_it_needs():
    report = kakuro_cp.check(kakuro_cp.parse("# 5\\ 5\\ # # #\n# . . # . ."))
    assert [(run.name, run.clue) for run in report.conflict] == [
        *(("r1c2 down", 5), ("r1c3 down", 5)),
        ("r2c1 across", None),
    ]
    impossible = kakuro_cp.check(kakuro_cp.parse("# 50\\ 5\\\n# . ."))
    assert [run.name for run in impossible.conflict] == ["r1c2 down"]
