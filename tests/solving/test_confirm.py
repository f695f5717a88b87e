"""What the rules cannot check is put to the DFS."""

import pytest

import kakuro_cp
from kakuro_cp import TimeLimitError, VerificationError
from kakuro_cp.cpsat.encodings import plain
from kakuro_cp.cpsat.search import CpSatSearch
from kakuro_cp.formats.contest import answer_text
from kakuro_cp.puzzle import digits_of
from kakuro_cp.solving import confirm
from tests.support import brute_force, cli, puzzles
from tests.support.paths import IMPOSSIBLE, SMALLEST, TEXT

FORBIDS, MISSED = "your encoding forbids this solution", "CP-SAT missed a solution that your model"
DOUBTED = {"engine": "cpsat", "smallest": True, "params": {"use_erwa_heuristic": True}}


def without(digit, cell=None):
    """An encoding that loses every solution with this digit, in one cell or in any."""

    def lossy(model, puzzle):
        cells = plain.encode(model, puzzle)
        for each in [cell] if cell else cells:
            model.add(cells[each] != digit)
        return cells

    return lossy


@pytest.fixture
def lying(monkeypatch):
    """CP-SAT finds no solution, unless the cells are fixed to one, as its presolve's fault does."""
    first = CpSatSearch.first

    def faulty(self):
        is_fixed = len(self._model.proto.constraints) >= self._model.encoded[1] + 18
        return first(self) if is_fixed else None

    monkeypatch.setattr(CpSatSearch, "first", faulty)


@pytest.fixture
def idle_dfs(monkeypatch):
    monkeypatch.setattr(confirm, "_LEAST_TURNS", -(10**6))


def test_an_encoding_that_loses_solutions_is_blamed_and_one_is_shown(example):
    for ask in (kakuro_cp.solve, kakuro_cp.count):
        with pytest.raises(VerificationError, match=FORBIDS) as caught:
            ask(example, encoding=without(9))
        assert kakuro_cp.verify(example, caught.value.missed)
    with pytest.raises(VerificationError, match=f"no smaller solution; {FORBIDS}") as caught:
        kakuro_cp.solve(example, encoding=without(5, (2, 3)), smallest=True)
    assert str(caught.value).endswith(SMALLEST.rstrip())
    with pytest.raises(VerificationError, match="no other solution"):
        list(kakuro_cp.solutions(example, encoding=without(5, (2, 3))))


def test_a_lost_solution_is_noticed_exactly_when_there_is_one():
    noticed = 0
    for puzzle, expected in map(puzzles.small, range(80)):
        if any(3 in row for grid in expected for row in grid):
            with pytest.raises(VerificationError, match=FORBIDS):
                kakuro_cp.count(puzzle, encoding=without(3))
            noticed += 1
        else:
            counted = kakuro_cp.count(puzzle, encoding=without(3))
            assert (counted.count, counted.notes) == (len(expected), ())
    assert 10 < noticed < 70


@pytest.mark.usefixtures("lying")
def test_a_fault_in_cpsat_is_mended_under_auto_and_an_error_otherwise(example):
    result = kakuro_cp.solve(example)
    assert (result.status, result.engine) == ("solved", "dfs")
    assert "CP-SAT wrongly said that there is no solution" in result.notes[0]
    for subject in (example, kakuro_cp.build_model(example)):
        with pytest.raises(VerificationError, match=MISSED):
            kakuro_cp.solve(subject, engine="cpsat")
    said = cli.run("solve", "--engine", "cpsat", stdin=TEXT)
    assert (said.exit_code, "\n_ _ _ _ _ _\n" in said.stderr, "check" in said.stderr) == (
        4,
        True,
        False,
    )


def test_extra_rules_may_forbid_every_solution(example):
    built = kakuro_cp.build_model(example, without(9))
    result = kakuro_cp.solve(built)
    assert (result.status, result.notes, kakuro_cp.count(built).count) == ("unsolvable", (), 0)


def test_the_presolve_fault_never_makes_a_puzzle_unsolvable(shared):
    race = shared / "cases/race"
    try:
        assert kakuro_cp.solve(kakuro_cp.load(race / "dual-5x3.txt"), encoding=race / "dual.py")
    except VerificationError as error:
        assert MISSED in str(error)  # noqa: PT017 - a later OR-Tools may be rid of the fault


@pytest.mark.usefixtures("idle_dfs")
def test_a_claim_that_the_dfs_does_not_reach_stands_with_a_note(example):
    result = kakuro_cp.solve(example, engine="cpsat", smallest=True)
    assert answer_text(result.solution) + "\n" == SMALLEST
    assert result.notes[0].startswith("only one engine has shown that there is no smaller solution")
    counted = cli.run("count", "--engine", "cpsat", stdin=TEXT)
    assert (counted.stdout, "only one engine" in counted.stderr) == ("6\n", True)
    assert kakuro_cp.solve(example).notes == ()
    assert kakuro_cp.solve(kakuro_cp.parse(IMPOSSIBLE)).notes == ()


@pytest.mark.usefixtures("idle_dfs")
def test_unusual_parameters_are_then_tried_without(example, monkeypatch):
    smallest, *_, largest = (digits_of(example, each) for each in brute_force.solutions(example))
    answers = [largest, smallest, largest]

    def next_answer(_):
        if not answers:
            raise TimeLimitError
        return answers.pop(0)

    monkeypatch.setattr(CpSatSearch, "smallest", next_answer)
    with pytest.raises(VerificationError, match="with this setting of use_erwa"):
        kakuro_cp.solve(example, **DOUBTED)
    assert kakuro_cp.solve(example, **DOUBTED).status == "unknown"


def test_a_claim_of_the_fallback_on_a_large_grid_is_said_to_rest_on_one_engine(
    example, monkeypatch
):
    monkeypatch.setattr("kakuro_cp.solving.solve._MOST_CANDIDATES_FOR_CPSAT_FIRST", 1)
    assert "only one engine" in kakuro_cp.solve(example, smallest=True).notes[-1]


def test_the_search_for_a_second_solution_never_costs_the_first(example, monkeypatch):
    def out_of_memory(_):
        raise MemoryError

    monkeypatch.setattr(confirm.Adaptive, "count_to_two", out_of_memory)
    result = kakuro_cp.solve(example, engine="dfs")
    assert (result.status, result.unique) == ("solved", None)


def test_a_models_extra_rules_may_leave_one_of_several_solutions(example):
    built = kakuro_cp.build_model(example)
    built.model.add(built.cells[3, 2] < built.cells[3, 3])
    assert (kakuro_cp.count(built).count, kakuro_cp.solve(built).unique) == (1, None)
    assert kakuro_cp.solve(kakuro_cp.build_model(puzzles.graded("8x8-easy"))).unique is True


def test_a_smaller_solution_is_noticed_behind_one_that_the_model_forbids(example, monkeypatch):
    least, second, *_, largest = brute_force.solutions(example)
    built = kakuro_cp.build_model(example)
    built.forbid(digits_of(example, least))
    assert kakuro_cp.solve(built, smallest=True).solution == second
    monkeypatch.setattr(CpSatSearch, "smallest", lambda _: list(digits_of(example, largest)))
    with pytest.raises(VerificationError, match=f"no smaller solution; {MISSED}"):
        kakuro_cp.solve(built, smallest=True)
