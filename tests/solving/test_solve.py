import csv
import time
from array import array

import pytest

import kakuro_cp
from kakuro_cp import dfs
from kakuro_cp.cpsat.encodings import rows
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.propagation import can_mask
from kakuro_cp.puzzle import digits_of
from tests.support import brute_force, cli, puzzles
from tests.support.contenders import CONTENDERS
from tests.support.paths import EXAMPLE, INSTANCES, SMALLEST


@pytest.mark.parametrize("contender", [*CONTENDERS, {}, {"cross_check": True}], ids=str)
def test_smallest_solution_of_the_example(example, contender):
    result = kakuro_cp.solve(example, smallest=True, **contender)
    assert answer_text(result.solution) + "\n" == SMALLEST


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


def test_the_dfs_joins_in_when_cpsat_is_slow(monkeypatch):
    monkeypatch.setattr("kakuro_cp.solving.solve.CPSAT_TURN", 0.001)
    result = kakuro_cp.solve(puzzles.loose(20, 0), encoding="plain")
    assert (result.status, result.engine) == ("solved", "dfs")
    assert "fallback" in result.notes[0]


def test_the_clock_does_not_choose_who_answers(monkeypatch):
    def answers():
        results = (kakuro_cp.solve(each) for each in grids)
        return [(each.engine, each.solution) for each in results]

    grids = [kakuro_cp.load(INSTANCES / "loose" / "15x15.txt"), puzzles.loose(17, 0)]
    usual = answers()
    assert usual[0][0] == "cpsat"
    # To the package, the machine now seems a thousand times slower.
    monkeypatch.setattr("kakuro_cp.limits.budget.monotonic", lambda: 1000 * time.monotonic())
    assert answers() == usual


def test_cpsat_answers_the_largest_published_puzzles_itself(published):
    largest = sorted(published.values(), key=lambda each: len(each.cells))[-20:]
    assert {kakuro_cp.solve(each).engine for each in largest} == {"cpsat"}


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
    assert "the DFS fallback took over" in done.stderr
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
    table = array("H", can_mask.can_mask_table())
    table[can_mask.table_index(2, 0, 17)] = 0
    caches = (can_mask.digit_sets, rows.all_tuples, rows.tuples_within, dfs.shared_tables)
    for module in (can_mask, dfs.lookups):
        monkeypatch.setattr(module, "can_mask_table", lambda: table)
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
    if engine == "cpsat":
        rows = [row for place, row in enumerate(rows) if place % 4 == 0 or "awkward" in row["file"]]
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


def test_the_dfs_goes_first_on_a_huge_grid(example):
    result = kakuro_cp.solve(puzzles.tiled([example], 120))
    assert (result.status, result.engine) == ("solved", "dfs")
    assert "too large for CP-SAT to go first" in result.notes[0]


@pytest.mark.parametrize(("engine", "shown"), [("auto", "cpsat"), ("dfs", "dfs")])
def test_a_cross_check_returns_the_chosen_engines_answer(example, engine, shown):
    assert kakuro_cp.solve(example, engine=engine, cross_check=True).engine == shown


def test_a_cross_check_that_one_engine_missed_says_so(example, monkeypatch):
    def late(_):
        raise kakuro_cp.TimeLimitError

    monkeypatch.setattr(dfs.Adaptive, "first", late)
    result = kakuro_cp.solve(example, engine="dfs", cross_check=True)
    assert (result.status, result.engine) == ("solved", "cpsat")
    assert result.notes == ("not cross-checked: the DFS had no verdict within the limit",)


@pytest.mark.parametrize("contender", CONTENDERS, ids=str)
def test_unique_and_smallest_agree_with_brute_force(contender):
    for puzzle, expected in map(puzzles.small, range(60)):
        result = kakuro_cp.solve(puzzle, smallest=True, **contender)
        assert result.unique == (len(expected) == 1 if expected else None)
        assert result.solution == [*expected, None][0]


def test_a_large_loose_grid_is_known_to_have_several_solutions():
    assert kakuro_cp.solve(puzzles.loose(60, 0)).unique is False
