import random
from itertools import product

import pytest

import kakuro_cp
from kakuro_cp.generator.nearest_unique import NearestUniqueSearch
from kakuro_cp.puzzle import digits_of, with_sums
from tests.support import brute_force, cli, puzzles
from tests.support.paths import EXAMPLE, IMPOSSIBLE, SMALLEST


def assert_tight(result, draft, digits=None):
    assert (result.status, len(result.puzzle.cells)) == ("unique", len(draft.cells))
    assert not any(result.puzzle.givens)
    found = kakuro_cp.solutions(result.puzzle, engine="cpsat", encoding="plain")
    assert list(found) == [result.solution]
    was = {change[:2]: change.was for change in result.changes}
    before = [was.get((r, c), result.solution[r - 1][c - 1]) for r, c in result.puzzle.cells]
    assert kakuro_cp.verify(draft, kakuro_cp.puzzle.grid_of(draft, before)).status == "valid"
    assert digits is None or before == digits_of(draft, digits)


@pytest.mark.parametrize("seed", range(6))
def test_four_random_changes_are_mended_in_four(seed):
    draft, digits = puzzles.blurred(puzzles.graded("8x8-hard"), random.Random(seed), 4)
    result = kakuro_cp.tighten(draft, digits)
    assert_tight(result, draft, digits)
    assert len(result.changes) <= 4
    assert result.grade == kakuro_cp.grade(result.puzzle)


def test_one_change_is_found_whenever_one_is_enough():
    ones = 0
    for seed in range(40):
        draft = puzzles.loose(4, seed, 0.2)
        digits = brute_force.solutions(draft, 1)[0]
        fill = digits_of(draft, digits)
        near = ([*fill[:i], d, *fill[i + 1 :]] for i, d in product(range(len(fill)), range(1, 10)))
        valid = (
            f
            for f in near
            if all(len({f[i] for i in r.indices}) == len(r.cells) for r in draft.runs)
        )
        if any(len(brute_force.solutions(with_sums(draft, f), 2)) == 1 for f in valid):
            changes = len(kakuro_cp.tighten(draft, digits).changes)
            assert changes == (len(brute_force.solutions(draft, 2)) > 1)
            ones += changes
    assert ones > 5


def test_a_very_loose_draft_is_annealed(monkeypatch):
    monkeypatch.setattr("kakuro_cp.generator.nearest_unique._IDLE_WORK_PER_CHANGE", 500)
    draft = puzzles.loose(7, 3, 0.25, unclued=0.05, givens=0.05)
    assert kakuro_cp.count(draft, limit=100).count == 100
    assert_tight(result := kakuro_cp.tighten(draft, time_limit=None), draft)
    assert result == kakuro_cp.tighten(draft, time_limit=None)


def test_the_command_keeps_a_setters_digits_and_reports_apart():
    result = cli.run("tighten", "--from", "filled", stdin=SMALLEST)
    tight = kakuro_cp.parse(result.stdout)
    assert (result.exit_code, kakuro_cp.check(tight).status) == (0, "unique")
    (record,) = cli.records(cli.run("tighten", "--from", "filled", "--json", stdin=SMALLEST))
    drafted = kakuro_cp.parse_answer(SMALLEST, tight)
    changed = [
        (r, c) for r, c in tight.cells if record["grid"][r - 1][c - 1] != drafted[r - 1][c - 1]
    ]
    assert changed == [(each["row"], each["col"]) for each in record["changes"]]
    assert "r{}c{}: ".format(*changed[0]) in result.stderr


def test_nothing_is_printed_without_a_proof(example):
    late = cli.run("tighten", EXAMPLE, "--time-limit", 0)
    none = cli.run("tighten", stdin=IMPOSSIBLE)
    assert (late.exit_code, late.stdout, none.exit_code, none.stdout) == (3, "", 1, "")
    with pytest.raises(kakuro_cp.InputError, match="grid of digits is not a solution"):
        kakuro_cp.tighten(example, kakuro_cp.parse_answer(SMALLEST.replace("5 8", "8 5"), example))


@pytest.mark.parametrize("size", ["9x9", "14x14"])
def test_the_drafts_need_one_change(shared, size):
    path = shared / f"cases/drafts/filled-{size}.txt"
    (record,) = cli.records(cli.run("tighten", path, "--from", "filled", "--json"))
    assert (record["status"], len(record["changes"])) == ("unique", 1)


def test_added_clues_are_reported():
    result = cli.run("tighten", stdin="# 4\\ #\n\\3 . .\n# . .")
    assert "clues were added to 2 unclued runs" in result.stderr


def test_a_longer_limit_buys_a_longer_search(monkeypatch):
    searches = []
    count_with = NearestUniqueSearch._search
    monkeypatch.setattr(
        NearestUniqueSearch, "_search", lambda *given: searches.append(1) or count_with(*given)
    )
    draft = kakuro_cp.parse("# # # #\n# 1 2 3\n# 4 5 6\n# 7 8 9", "filled")
    kakuro_cp.tighten(draft)
    by_default = len(searches)
    assert kakuro_cp.tighten(draft, time_limit=300).status == "unique"
    assert len(searches) - by_default > 2 * by_default
