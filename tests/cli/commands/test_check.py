import random

import pytest

import kakuro_cp
from kakuro_cp.checking.slips import two_clue_cells
from kakuro_cp.puzzle import with_clues
from tests.support import cli, puzzles
from tests.support.paths import EXAMPLE, UNIQUE


def test_check(folder):
    assert cli.run("check", UNIQUE).exit_code == 0
    assert "[56]" in cli.run("check", EXAMPLE).stdout
    assert "r4c1 across: 18 could be 14" in cli.run("check", folder / "c.txt").stdout
    assert cli.run("check", folder).stdout.endswith(
        "3 puzzles: 1 multiple, 1 error, 1 unsolvable\n"
    )
    several, _, none = cli.records(cli.run("check", folder, "--json"))
    assert several["ambiguous"][0] == {"row": 2, "col": 3, "digits": [5, 6]}
    clue = {"row": 4, "col": 1, "direction": "across", "clue": 18}
    assert (none["conflict"], none["complete"]) == ([clue], True)
    assert none["repairs"] == [clue | {"should_be": 14, "unique": False}]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("published/janko/0257.txt", "two solutions; 7 cells vary"),
        ("awkward/garus/mini-typo.txt", "two solutions"),
        ("awkward/upc-prop/no-sol.csv", "not with the 9 in r9c7"),
    ],
)
def test_check_on_known_faulty_puzzles(shared, name, expected):
    assert expected in cli.run("check", shared / "puzzles" / name).stdout


def test_a_given_is_blamed_only_if_removing_it_helps():
    puzzle = "\\,4\\,{}\\\n\\3,{},\n\\7,,"
    assert "are wrong:\n  r2c2 = 2" in cli.run("check", stdin=puzzle.format(6, 2)).stdout
    printed = cli.run("check", stdin=puzzle.format(5, 2)).stdout
    assert ("these givens" in printed, "are wrong" in printed) == (False, False)


def test_swapped_halves_come_first():
    text = UNIQUE.read_text()
    puzzle = kakuro_cp.parse(text)
    for across, down in two_clue_cells(puzzle):
        one, other = puzzle.runs[across], puzzle.runs[down]
        typed = with_clues(puzzle, {one: other.clue, other: one.clue})
        if kakuro_cp.solve(typed, engine="dfs").status == "unsolvable":
            lines = cli.run("check", stdin=kakuro_cp.convert(typed)).stdout.splitlines()
            assert lines[0] == f"no solution: the two sums in r{one.row}c{one.col} may be swapped"
            assert lines[4].endswith(f"could be {other.clue}\\{one.clue} (unique)")
            return
    pytest.fail("no swap broke the puzzle")


def test_the_text_spares_a_conflict_that_json_has(monkeypatch, folder):
    assert "This cannot hold" in cli.run("check", folder / "c.txt").stdout
    monkeypatch.setattr("kakuro_cp.checking.diagnosis.READABLE_CLUES", 0)
    assert "cannot hold" not in cli.run("check", folder / "c.txt").stdout
    assert cli.records(cli.run("check", folder / "c.txt", "--json"))[0]["conflict"]


def test_the_text_and_the_json_list_the_same_changes():
    for text in ("\\,3\\,\\\n\\17,,\n\\4,,", "\\,9\\,11\\\n\\12,,\n\\9,,"):
        [record] = cli.records(cli.run("check", "--json", stdin=text))
        lines = cli.run("check", stdin=text).stdout.splitlines()
        singles = [line for line in lines if line.count("could be") == 1]
        assert len(singles) == len(record["repairs"]) > 1


def test_two_slips_accuse_no_clue_unless_a_pair_stands_out():
    named = unnamed = 0
    for seed in range(30):
        typed, runs = puzzles.twice_mistyped(puzzles.graded("15x15-easy"), random.Random(seed))
        report = kakuro_cp.check(typed)
        headline, size, *rest = cli.run("check", stdin=kakuro_cp.convert(typed)).stdout.splitlines()
        assert "15 rows and 15 columns" in size
        if "more than one slip" in headline:
            assert ("Proofread these clues first:" in rest, report.repairs) == (True, ())
            unnamed += 1
        elif report.pairs and not report.repairs and not report.wrong_colour:
            assert all(run.name in headline for run in runs)
            named += 1
    assert min(named, unnamed) > 0
