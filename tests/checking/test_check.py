import kakuro_cp
from tests.support import brute_force, puzzles
from tests.support.paths import TEXT


def test_unique_puzzles_are_proved_so():
    for puzzle, (solution,) in puzzles.small_cases(lambda count: count == 1):
        report = kakuro_cp.check(puzzle)
        assert report == kakuro_cp.Check(puzzle, "unique", solution, notes=report.notes)


def test_varying_digits_are_exact_and_the_givens_settle_them():
    for puzzle, grids in puzzles.small_cases(lambda count: count > 1):
        report = kakuro_cp.check(puzzle)
        digits = {(r, c): sorted({grid[r - 1][c - 1] for grid in grids}) for r, c in puzzle.cells}
        expected = [(*cell, tuple(each)) for cell, each in digits.items() if len(each) > 1]
        assert (report.status, list(report.ambiguous), report.complete) == (
            "multiple",
            expected,
            True,
        )

        def matching(givens, grids=grids):
            return [g for g in grids if all(g[r - 1][c - 1] == digit for r, c, digit in givens)]

        assert matching(report.givens) == [report.solution]
        assert all(len(matching(set(report.givens) - {each})) > 1 for each in report.givens)


def test_a_time_out_proves_nothing(example):
    assert kakuro_cp.check(example, time_limit=0) == kakuro_cp.Check(
        example, "unknown", complete=False
    )


def test_what_was_found_in_time_is_marked_incomplete(monkeypatch, example):
    def too_slow(*_):
        raise kakuro_cp.TimeLimitError

    monkeypatch.setattr("kakuro_cp.dfs.probing.Prober.possible_digits", too_slow)
    monkeypatch.setattr("kakuro_cp.checking.stages._LEAST_SECONDS", 1000)
    report = kakuro_cp.check(example)
    assert (report.status, report.complete) == ("multiple", False)
    assert report.ambiguous


def test_one_solution_and_then_a_time_out_is_not_unique(monkeypatch, example):
    solutions = kakuro_cp.dfs.Adaptive.solutions

    def one_then_late(search):
        yield next(solutions(search))
        raise kakuro_cp.TimeLimitError

    monkeypatch.setattr(kakuro_cp.dfs.Adaptive, "solutions", one_then_late)
    report = kakuro_cp.check(example)
    assert (report.status, report.complete) == ("unknown", False)
    assert report.solution in brute_force.solutions(example)
    assert kakuro_cp.grade(example).status == "unknown"
    (measurement,) = kakuro_cp.compare(example, ["dfs"], unique=True).measurements
    assert (measurement.status, measurement.unique) == ("unknown", None)


def test_suspect_givens_and_exactly_two_solutions():
    for puzzle, grids in map(puzzles.small, range(400)):
        report = kakuro_cp.check(puzzle)
        assert report.exactly_two == (len(grids) == 2)
        givens = [(*cell, d) for cell, d in zip(puzzle.cells, puzzle.givens, strict=True) if d]
        assert list(report.suspect_givens) == [
            given
            for given in givens
            if not grids and brute_force.is_solvable(puzzle.with_givens({given[:2]: 0}))
        ]


def test_swapped_clues_are_noted():
    swapped = kakuro_cp.parse(TEXT.replace("16\\13", "13\\16"))
    assert "swapping down with across" in kakuro_cp.check(swapped).notes[0]


def test_one_cell_runs_and_separate_parts_are_noted(example):
    assert kakuro_cp.check(example).notes == ()
    short, parts = kakuro_cp.check(kakuro_cp.parse("\\,1\\,\\,2\\\n\\1,,\\2,")).notes
    assert short.startswith("4 one-cell runs")
    assert parts == "the grid is in 2 parts that share no run, from r2c2, r2c4"
