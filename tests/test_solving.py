import csv
from array import array

import pytest

import kakuro_cp
from kakuro_cp import combinations, dfs, engines, solving
from kakuro_cp.cpsat import ENCODINGS, encodings
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import digits_of
from tests.support import brute_force, cli, puzzles
from tests.support.paths import EXAMPLE, SMALLEST

CONTENDERS = [{"engine": "cpsat", "encoding": name} for name in ENCODINGS]
CONTENDERS += [{"engine": "dfs", "search": name} for name in engines.SEARCHES]


@pytest.mark.parametrize("contender", [*CONTENDERS, {}, {"cross_check": True}], ids=str)
def test_smallest_solution_of_the_example(example, contender):
    result = kakuro_cp.solve(example, smallest=True, **contender)
    assert answer_text(result.solution) + "\n" == SMALLEST


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_cpsat_has_the_same_solutions_as_brute_force(encoding):
    for seed in range(150):
        puzzle, expected = puzzles.small(seed)
        options = {"engine": "cpsat", "encoding": encoding}
        assert sorted(kakuro_cp.solutions(puzzle, **options)) == expected
        assert kakuro_cp.solve(puzzle, **options).solution in (expected or [None])
        assert kakuro_cp.solve(puzzle, smallest=True, **options).solution == [*expected, None][0]


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_smallest_agrees_on_grids_with_long_runs(encoding):
    for seed in range(6):
        puzzle = puzzles.loose(9, seed, 0.2)
        expected = kakuro_cp.solve(puzzle, engine="dfs", smallest=True).solution
        result = kakuro_cp.solve(puzzle, engine="cpsat", encoding=encoding, smallest=True)
        assert result.solution == expected


@pytest.mark.parametrize("contender", CONTENDERS, ids=str)
def test_counts_match_brute_force(contender):
    for seed in range(80):
        puzzle, expected = puzzles.small(seed)
        counted = kakuro_cp.count(puzzle, **contender)
        assert (counted.count, counted.exact) == (len(expected), True)


@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_counts_multiply_over_parts_and_stop_at_a_limit(example, engine):
    puzzle = puzzles.tiled([example], 36)
    assert kakuro_cp.count(puzzle, engine=engine) == kakuro_cp.Count(6**36, True, engine)
    assert kakuro_cp.count(puzzle, engine=engine, limit=50) == kakuro_cp.Count(50, False, engine)
    assert kakuro_cp.count(puzzle, engine=engine, time_limit=0) == kakuro_cp.Count(0, False, engine)
    broken = puzzle.with_clue(puzzle.runs[-1], 11)
    assert kakuro_cp.count(broken, engine=engine, limit=2) == kakuro_cp.Count(0, True, engine)


@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_an_enumeration_cut_short_raises(engine):
    endless = kakuro_cp.Puzzle([[0] * 6] * 6)
    with pytest.raises(kakuro_cp.TimeLimitError):
        sum(1 for _ in kakuro_cp.solutions(endless, engine=engine, time_limit=0.1))


def test_a_half_read_enumeration_does_not_block_exit():
    done = cli.python(
        "import kakuro_cp as k; found = k.solutions(k.Puzzle([[0] * 5] * 5), engine='cpsat');"
        "print(len(next(found)))"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "5\n", "")


@pytest.mark.parametrize("length", range(1, 10))
def test_tables_stay_small_for_every_clue(length):
    for clue in range(1, 47):
        model = kakuro_cp.build_model(
            kakuro_cp.Puzzle([[kakuro_cp.Black(across=clue), *[0] * length]])
        )
        assert model.table_rows <= encodings.MAX_TUPLES


@pytest.mark.parametrize("contender", [*CONTENDERS, {}], ids=str)
def test_a_time_out_is_unknown_and_an_impossible_clue_is_named(example, contender):
    assert kakuro_cp.solve(example, time_limit=0, **contender).status == "unknown"
    result = kakuro_cp.solve(example.with_clue(example.runs[2], 18), **contender)
    assert result.status == "unsolvable"
    assert result.reason.startswith("r4c1 across: 18 is impossible in 2 cells")


@pytest.mark.parametrize("contender", CONTENDERS, ids=str)
def test_a_grid_without_white_cells_has_one_solution(contender):
    puzzle = kakuro_cp.Puzzle([[kakuro_cp.Black()]])
    assert kakuro_cp.solve(puzzle, smallest=True, **contender).solution == ((None,),)
    assert list(kakuro_cp.solutions(puzzle, **contender)) == [((None,),)]


@pytest.mark.parametrize(
    "options",
    [
        {"engine": "gecode"},
        {"encoding": "sat"},
        {"time_limit": -1},
        {"time_limit": float("nan")},
        {"workers": 0},
        {"seed": -1},
        {"params": {"no_such": 1}},
        {"params": {"num_workers": "1 random_seed: 2"}},
        {"params": {"num_workers": -1}},
        {"params": {"num_workers": 1}, "engine": "dfs"},
    ],
    ids=str,
)
def test_bad_options_are_refused(example, options):
    with pytest.raises(kakuro_cp.OptionError):
        kakuro_cp.solve(example, **options)


@pytest.mark.parametrize("search", ["reading", "shuffled"])
def test_a_classic_search_does_not_hang_before_an_impossible_clue(search):
    puzzle = puzzles.loose(30, 0)
    puzzle = puzzle.with_clue(puzzle.runs[-1], 46)
    assert kakuro_cp.solve(puzzle, engine="dfs", search=search).status == "unsolvable"
    assert kakuro_cp.count(puzzle, search=search) == kakuro_cp.Count(0, True, "dfs")


def test_parameters_do_not_disturb_the_smallest_solution(example):
    result = kakuro_cp.solve(example, smallest=True, params={"search_random_variable_pool_size": 5})
    assert answer_text(result.solution) + "\n" == SMALLEST


def test_parameters_reach_cpsat(example):
    lines = []
    kakuro_cp.solve(example, params={"cut_level": 0, "use_phase_saving": False}, log=lines.append)
    (parameters,) = [line for line in lines if line.startswith("Parameters")]
    assert "cut_level: 0" in parameters
    assert "use_phase_saving: false" in parameters


def test_the_dfs_joins_in_when_cpsat_is_slow(monkeypatch):
    monkeypatch.setattr(solving, "FALLBACK_SECONDS", 0.01)
    result = kakuro_cp.solve(puzzles.loose(35, 0), encoding="plain")
    assert (result.status, result.engine) == ("solved", "dfs")
    assert "fallback" in result.notes[0]


def test_cpsat_answers_by_default(example):
    result = kakuro_cp.solve(example)
    assert (result.engine, result.notes) == ("cpsat", ())


def run_without_ortools(*arguments):
    return cli.python(
        f"import sys; sys.modules['ortools'] = None; sys.argv[1:] = {[*arguments, str(EXAMPLE)]};"
        "from kakuro_cp.cli import main; main()"
    )


def test_the_dfs_takes_over_without_ortools():
    done = run_without_ortools("solve", "--smallest")
    assert (done.returncode, done.stdout) == (0, SMALLEST)
    assert "falling back on the DFS" in done.stderr
    done = run_without_ortools("solve", "--engine", "cpsat")
    assert done.returncode == 2
    assert done.stderr.startswith("error: OR-Tools cannot be loaded")


def test_the_dfs_imports_nothing_heavy():
    done = cli.python(
        f"import sys, atexit; sys.argv[1:] = ['solve', '--engine', 'dfs', {str(EXAMPLE)!r}];"
        "atexit.register(lambda: print(*sys.modules)); from kakuro_cp.cli import main; main()"
    )
    loaded = set(done.stdout.split())
    assert "kakuro_cp.dfs.board" in loaded
    assert not loaded & {"ortools", "matplotlib", "rich", "numpy"}


@pytest.fixture
def corrupted_table(monkeypatch):
    """`can_mask` forgets that two cells can make 17, in both engines."""
    table = array("H", combinations.can_mask_table())
    table[(2 * combinations.TOTALS + 17) * combinations.MASKS] = 0
    caches = (combinations.digit_sets, encodings._tuples, dfs.shared_tables)
    monkeypatch.setattr(combinations, "can_mask_table", lambda: table)
    for each in caches:
        each.cache_clear()
    yield
    for each in caches:
        each.cache_clear()


@pytest.mark.usefixtures("corrupted_table")
def test_the_cross_check_catches_a_corrupted_table(example):
    assert kakuro_cp.solve(example, engine="dfs").status == "unsolvable"
    assert kakuro_cp.solve(example, engine="cpsat").status == "unsolvable"
    with pytest.raises(kakuro_cp.VerificationError, match="plain CP-SAT says solved"):
        kakuro_cp.solve(example, cross_check=True)
    assert cli.run("solve", EXAMPLE, "--cross-check").exit_code == 4
    assert cli.run("compare", EXAMPLE, "--contenders", "cpsat:plain,dfs").exit_code == 4


def test_a_wrong_grid_is_never_returned(example, monkeypatch):
    monkeypatch.setattr(dfs.Adaptive, "first", lambda self: [1] * len(example.cells))
    with pytest.raises(kakuro_cp.VerificationError, match="1 is repeated"):
        kakuro_cp.solve(example, engine="dfs")


@pytest.mark.parametrize("engine", ["dfs", "cpsat"])
def test_published_and_awkward_puzzles_get_their_known_verdicts(shared, engine):
    with open(shared / "puzzles/index.tsv") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert len(rows) > 1500
    for row in rows:
        path = shared / "puzzles" / row["file"]
        puzzle = kakuro_cp.load(path)
        result = kakuro_cp.solve(puzzle, engine=engine)
        assert result.status == ("unsolvable" if row["solutions"] == "0" else "solved"), path
        if row["solutions"] == "1" and path.with_suffix(".out").exists():
            assert result.solution == kakuro_cp.load_answer(path.with_suffix(".out"), puzzle), path
        if engine == "dfs" or "awkward" in row["file"]:
            counted = kakuro_cp.count(puzzle, engine=engine, limit=2)
            assert counted.count == int(row["solutions"][0]), path


def test_the_cross_check_compares_smallest_solutions(example, monkeypatch):
    largest = digits_of(example, brute_force.solutions(example)[-1])
    monkeypatch.setattr(dfs.Adaptive, "smallest", lambda self: largest)
    with pytest.raises(kakuro_cp.VerificationError, match="which solution is the smallest"):
        kakuro_cp.solve(example, smallest=True, cross_check=True)
