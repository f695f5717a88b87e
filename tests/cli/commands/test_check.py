import pytest

from tests.support import cli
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
        ("awkward/upc-prop/no-sol.csv", "r9c6 across (8), the given r9c7 = 9"),
    ],
)
def test_check_on_known_faulty_puzzles(shared, name, expected):
    assert expected in cli.run("check", shared / "puzzles" / name).stdout


def test_a_given_is_blamed_only_if_removing_it_helps():
    puzzle = "\\,4\\,{}\\\n\\3,{},\n\\7,,"
    assert "are wrong:\n  r2c2 = 2" in cli.run("check", stdin=puzzle.format(6, 2)).stdout
    printed = cli.run("check", stdin=puzzle.format(5, 2)).stdout
    assert ("these givens" in printed, "are wrong" in printed) == (False, False)
